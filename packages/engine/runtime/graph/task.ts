/** One step under way, and the means to evaluate its code. */
import { isOfStorage, fail, RotiferError, toFailure } from "../failure.ts";
import { isNestedDeeperThan, objectOf, type JsonObject } from "../json.ts";
import { MIB, tooDeep, tooLarge } from "../limits.ts";
import {
  evaluate,
  Evaluated,
  stepsNamedIn,
  type Piece,
  type Scope,
} from "./evaluate.ts";
import type { Mapping, Port } from "./model.ts";
import type { RunState } from "./run-state.ts";
import type { Step } from "./steps.ts";

export interface Task {
  run: RunState;
  step: Step;
  /** The steps of its items, or of the agent that it calls. */
  inner: Step[];
  signal: AbortSignal;
  /** Made only if the node has code. It may lack the steps that are not `wanted`. */
  scope(wanted?: string[]): Scope;
}

export interface Product {
  output: unknown;
  port?: Port;
}

export function newStep(
  place: Pick<Step, "node" | "kind" | "within" | "item">,
): Step {
  return { ...place, status: "running", fuel: 0, durationMs: 0, logs: [] };
}

/** Does the work of a step, and leaves in the step how it went. Never throws. */
export async function track(
  { run, step, signal }: Task,
  work: () => Promise<Product>,
): Promise<void> {
  const started = performance.now();
  try {
    signal.throwIfAborted();
    if (step.kind !== "input") run.countStep(step.node);
    run.setting.onStep?.({ ...step });
    const { output, port = "out" } = await work();
    Object.assign(step, { status: "ok", output, port } satisfies Partial<Step>);
  } catch (thrown) {
    const error = toFailure(thrown);
    // A fault of ours must not pass for a failure that a fallback can mend.
    if (error.reason === "internal" || isOfStorage(error))
      run.stop(error, step.node);
    step.status = error.reason === "cancelled" ? "cancelled" : "failed";
    if (step.status === "failed") step.error = error;
  }
  step.durationMs = performance.now() - started;
  run.setting.onStep?.({ ...step });
}

/** What the host puts together is held to the limits of a gene's output. */
export function withinLimits<T>(
  { setting: { limits } }: RunState,
  value: T,
): T {
  if (isNestedDeeperThan(value, limits.jsonDepth))
    throw new RotiferError(tooDeep("output", limits));
  if (Buffer.byteLength(JSON.stringify(value)) > limits.outputMiB * MIB)
    throw new RotiferError(tooLarge("output", limits));
  return value;
}

/** `name` is what to call the piece in a message. */
type NamedPiece = Piece & { name: string };

export function badExpression(name: string, complaint: string): never {
  return fail("bad-expression", `${name} failed: ${complaint}`, {
    hint: "correct it; it sees params, input, steps.<id> and errors.<id>, and ?? gives a value that may be absent a default",
  });
}

async function evaluateAll(
  task: Task,
  pieces: NamedPiece[],
): Promise<unknown[]> {
  const { run, signal } = task;
  const result = await run.meter(task.step, (limits) =>
    evaluate(run.setting.pool, {
      pieces,
      scope: task.scope(
        stepsNamedIn(pieces.map(({ text }) => text).join("\n")),
      ),
      limits,
      conditions: run.setting.conditions(),
      signal,
    }),
  );
  if (!result.ok) {
    const message = result.error.message.replace(/^the gene/, "its code");
    throw new RotiferError({ ...result.error, message });
  }
  const results = Evaluated.safeParse(result.output).data ?? [];
  return pieces.map(({ name }, place) => {
    const { value, complaint } = results[place] ?? { complaint: "no result" };
    return complaint === undefined ? value : badExpression(name, complaint);
  });
}

export async function valueOf(task: Task, piece: NamedPiece): Promise<unknown> {
  const [value] = await evaluateAll(task, [piece]);
  return value === undefined
    ? badExpression(piece.name, "it gave undefined")
    : value;
}

/** On a lenient node, code that fails gives `fallback`, and the step's log says why. */
export async function leniently<T>(
  { step }: Task,
  { lenient }: { lenient?: boolean },
  fallback: T,
  value: Promise<T>,
): Promise<T> {
  try {
    return await value;
  } catch (thrown) {
    const { reason, message } = toFailure(thrown);
    if (!lenient || reason !== "bad-expression") throw thrown;
    step.logs = [
      ...step.logs,
      `${message}; it counts as ${JSON.stringify(fallback)}`,
    ];
    return fallback;
  }
}

function setPath(target: JsonObject, path: string[], value: unknown): void {
  const [key = "", ...rest] = path;
  const old = Object.hasOwn(target, key) ? target[key] : undefined;
  const inner = objectOf(old);
  if (rest.length > 0) setPath(inner, rest, value);
  // Plain assignment would treat a key named __proto__ as no key.
  Object.defineProperty(target, key, {
    value: rest.length > 0 ? inner : value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
}

/** The parts of a mapping that are filled in. The whole input has an empty path. */
export function mappedFields(
  map: Mapping | undefined,
): { path: string[]; text: string }[] {
  const fields =
    typeof map === "string"
      ? [{ path: [], text: map }]
      : Object.entries(map ?? {}).map(([key, text]) => ({
          path: key.split("."),
          text,
        }));
  return fields.filter(({ text }) => text.trim() !== "");
}

/** The input that a mapping makes, or else `unmapped`. */
export async function applyMapping(
  task: Task,
  map: Mapping | undefined,
  unmapped: unknown,
): Promise<unknown> {
  const fields = mappedFields(map);
  if (fields.length === 0) return unmapped;
  if (typeof map === "string")
    return valueOf(task, { name: "the mapping", text: map, as: "mapping" });
  const values = await evaluateAll(
    task,
    fields.map(({ path, text }) => ({
      name: `the mapping of ${path.join(".")}`,
      text,
      as: "mapping",
    })),
  );
  const input: JsonObject = {};
  for (const [place, { path }] of fields.entries())
    if (values[place] !== undefined) setPath(input, path, values[place]);
  return input;
}
