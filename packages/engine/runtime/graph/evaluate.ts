/** Expressions and templates, evaluated in the sandbox like any gene. */
import { z } from "zod";
import { RotiferError } from "../failure.ts";
import { GLOBAL_SCRIPTS, globalScriptsFor } from "../guest/global-scripts.ts";
import type { JsonObject } from "../json.ts";
import { DEFAULT_LIMITS, type Limits } from "../limits.ts";
import {
  callGene,
  pinnedConditions,
  toArtifact,
  type CallResult,
} from "../sandbox/call-gene.ts";
import type { Artifact, RunConditions } from "../sandbox/jobs.ts";
import type { SandboxPool } from "../sandbox/pool.ts";
import { EVALUATOR_SCRIPT } from "./evaluator-script.ts";

/** A scope holds several values, each of which may be as large as the limit. */
const SCOPE_VALUES = 4;
const SCOPE_DEPTH = 3;

export interface Piece {
  text: string;
  /** A "mapping" is a template if it has a placeholder, and else an expression. */
  as: "expression" | "test" | "template" | "mapping";
}

export interface Scope {
  params: unknown;
  steps: JsonObject;
  errors: JsonObject;
  input: unknown;
  item?: unknown;
  index?: number;
}

/** The code under evaluation shares a sandbox with what reports on it. */
export const Evaluated = z.array(
  z.object({ value: z.unknown().optional(), complaint: z.string().optional() }),
);

const evaluators = new Map<string, Promise<Artifact>>();

/** As with a gene, only the globals that the code mentions are installed. */
function evaluatorFor(pool: SandboxPool, code: string): Promise<Artifact> {
  const words = globalScriptsFor(code)
    .flatMap((script) => {
      const { names, methods, shares } = GLOBAL_SCRIPTS[script] ?? {};
      return [names ?? [], methods ?? [], shares ?? []].flat();
    })
    .join();
  let evaluator = evaluators.get(words);
  if (!evaluator) {
    evaluator = pool
      .submit({
        type: "snapshot",
        bundle: `/*${words}*/${EVALUATOR_SCRIPT}`,
        sourceMap: '{"version":3,"sources":[],"names":[],"mappings":""}',
        declared: { variables: [], credentials: [] },
        limits: DEFAULT_LIMITS,
      })
      .then(toArtifact);
    evaluators.set(words, evaluator);
    evaluator.catch(() => evaluators.delete(words));
  }
  return evaluator;
}

const TAKES_ALL_STEPS = /\bsteps\b(?!\??\.\w+\b(?!\())/;

/** Undefined if the code could read any step, or any error. */
export function stepsNamedIn(code: string): string[] | undefined {
  if (TAKES_ALL_STEPS.test(code) || code.includes("errors")) return undefined;
  return Array.from(code.matchAll(/(?<=\bsteps\??\.)[\w$]+/g), ([id]) => id);
}

/** Leaves out what the code cannot name, which would cost fuel to read. */
function narrow(scope: Scope, code: string): Partial<Scope> {
  const takesAll = TAKES_ALL_STEPS.test(code);
  const steps = Object.entries(scope.steps).filter(
    ([id]) => takesAll || code.includes(id),
  );
  return {
    ...scope,
    steps: Object.fromEntries(steps),
    params: code.includes("params") ? scope.params : undefined,
    input: code.includes("input") ? scope.input : undefined,
  };
}

export interface Evaluation {
  pieces: Piece[];
  scope?: Scope;
  limits: Limits;
  conditions: RunConditions;
  signal: AbortSignal | undefined;
}

/** The output, if there is one, is to be read with `Evaluated`. */
export async function evaluate(
  pool: SandboxPool,
  { pieces, scope, limits, conditions, signal }: Evaluation,
): Promise<CallResult> {
  const code = pieces.map(({ text }) => text).join("\n");
  return callGene(
    pool,
    {
      ...conditions,
      artifact: await evaluatorFor(pool, scope ? code : ""),
      input: { pieces, scope: scope && narrow(scope, code) },
      limits: {
        ...limits,
        inputMiB: limits.inputMiB * SCOPE_VALUES,
        jsonDepth: limits.jsonDepth + SCOPE_DEPTH,
      },
      waits: false,
    },
    { signal },
  );
}

/** For each piece, why it does not compile. */
export async function findSyntaxErrors(
  pool: SandboxPool,
  pieces: Piece[],
  signal: AbortSignal | undefined,
): Promise<(string | undefined)[]> {
  if (pieces.length === 0) return [];
  const result = await evaluate(pool, {
    pieces,
    limits: DEFAULT_LIMITS,
    conditions: pinnedConditions(0),
    signal,
  });
  if (!result.ok) throw new RotiferError(result.error);
  return Evaluated.parse(result.output).map(({ complaint }) => complaint);
}
