/** What a node that calls a gene or an agent can demand of the input, and keep of the output. */
import { fail } from "../failure.ts";
import { isJsonObject } from "../json.ts";
import { parsedOrNot } from "./first-json.ts";
import type { CallSettings } from "./model.ts";
import { applyMapping, mappedFields, type Task } from "./task.ts";
import { stepsNamedIn } from "./evaluate.ts";

/** Calls whoever serves the node. */
export type Serve = (task: Task, input: unknown) => Promise<unknown>;

const NAMED = /\b(params|steps)(?:\??\.([\w$]+)|\["([^"]*)"\])/g;

function readsWhatIsAbsent(task: Task, code: string): boolean {
  const { params, steps } = task.scope(stepsNamedIn(code));
  return [...code.matchAll(NAMED)].some(([, root, dotted, quoted = ""]) => {
    const given = root === "steps" ? steps : params;
    return !isJsonObject(given) || !Object.hasOwn(given, dotted ?? quoted);
  });
}

/** The node's input: what its mapping makes, or else `unmapped`. */
export async function inputFor(
  task: Task,
  { map, refuseEmpty }: CallSettings,
  unmapped: unknown,
): Promise<unknown> {
  const input = await applyMapping(task, map, unmapped);
  if (!refuseEmpty || !isJsonObject(input)) return input;
  for (const { path, text } of mappedFields(map)) {
    const [key, inner] = path;
    if (key === undefined || inner !== undefined) continue;
    const value = Object.hasOwn(input, key) ? input[key] : undefined;
    const isLiteral = parsedOrNot(text) !== undefined;
    if ((value ?? "") !== "" || isLiteral) continue;
    if (!readsWhatIsAbsent(task, text)) {
      fail("bad-expression", `the mapping of ${key} is empty: ${text}`, {
        hint: "check what it reads, or give it a default with ??",
      });
    }
    delete input[key];
  }
  return input;
}

export async function callFor(
  task: Task,
  { outputPath }: CallSettings,
  serve: Serve,
): Promise<unknown> {
  const output = await serve(task, task.step.input);
  return (outputPath ? outputPath.split(".") : []).reduce(
    (value, key) =>
      isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : null,
    output,
  );
}
