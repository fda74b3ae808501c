/** Runs genes and agents with nothing sent: once at the export, and again in the exported tests. */
import { z } from "zod";
import { declarationOf } from "../../project/declared-access.ts";
import type { Gene } from "../../project/genes.ts";
import { JsonValue } from "../../project/json-values.ts";
import { LimitFields } from "../../project/limit-settings.ts";
import { currentUser } from "../../project/user.ts";
import { RecordedCall } from "../../runtime/capabilities/host-calls.ts";
import { placeholderFor } from "../../runtime/capabilities/redaction.ts";
import type { Replay } from "../../runtime/capabilities/replay-link.ts";
import { objectOf } from "../../runtime/json.ts";
import { DEFAULT_CASE_FUEL } from "../../runtime/limits.ts";
import {
  PINNED_CLOCK,
  pinnedConditions,
} from "../../runtime/sandbox/call-gene.ts";
import type { SandboxPool } from "../../runtime/sandbox/pool.ts";
import { runCase, type CaseResult } from "../../testing/run-case.ts";
import { sampleInput } from "../../testing/sample-input.ts";
import { TestCase } from "../../testing/suite.ts";
import { apiOf } from "./api-address.ts";
import type { ServedTool } from "./format.ts";
import type { Parts } from "./parts.ts";
import { runTool } from "./run-tool.ts";

export const CASES_FILE = "tests/cases.json";

export const GeneCase = z.object({
  gene: z.string(),
  name: z.string(),
  basis: z.enum(["shared", "own", "generated"]),
  seed: z.number(),
  fuel: LimitFields.fuel,
  case: TestCase,
  skip: z.string().optional(),
});
export type GeneCase = z.infer<typeof GeneCase>;

export const Ending = z.object({
  output: z.unknown().optional(),
  stop: z.object({ reason: z.string(), message: z.string() }).optional(),
});
export type Ending = z.infer<typeof Ending>;

export const ToolCase = z.object({
  toolName: z.string(),
  input: JsonValue,
  /** How each question to the user is answered. */
  answer: z.enum(["accept", "decline"]),
  /** Absent where it depends on scheduling: then the run need only succeed. */
  expected: Ending.optional(),
});
export type ToolCase = z.infer<typeof ToolCase>;

export const OfflineCases = z.object({
  toolNames: z.array(z.string()),
  genes: z.array(GeneCase),
  tools: z.array(ToolCase),
  recordings: z.array(
    z.object({
      gene: z.string(),
      input: JsonValue,
      calls: z.array(RecordedCall),
    }),
  ),
});
export type OfflineCases = z.infer<typeof OfflineCases>;

export interface Rehearsal {
  parts: Parts;
  pool: SandboxPool;
  signal: AbortSignal | undefined;
  callsFor(gene: string, input: unknown): RecordedCall[];
}

function replayOf(rehearsal: Rehearsal, gene: Gene, input: unknown): Replay {
  const place = { project: { root: "/" }, user: currentUser() };
  const calls = rehearsal.callsFor(gene.name, input);
  return { ...declarationOf(place, gene), calls };
}

/** Without a recording, a gene still gets as far as its first request: settings are unset, and secrets and logins have stand-ins. */
function withVariables(replay: Replay, { phenotype }: Gene): Replay {
  if (replay.calls.length > 0) return replay;
  const api = apiOf(phenotype);
  const capturedAt = new Date(PINNED_CLOCK).toISOString();
  const calls = replay.access.variables.map(
    ({ name, secret }): RecordedCall => ({
      request: { type: "env", name },
      reply: {
        value:
          secret || (api && name !== api.addressVariable)
            ? placeholderFor(name)
            : null,
      },
      capturedAt,
    }),
  );
  return { ...replay, calls };
}

export async function rehearseCase(
  rehearsal: Rehearsal,
  { gene: name, basis, seed, fuel, case: testCase }: GeneCase,
): Promise<CaseResult> {
  const served = rehearsal.parts.gene(name);
  const limits = { ...rehearsal.parts.index.limits, fuel };
  const { result } = await runCase(
    rehearsal,
    served,
    { basis, seed, limits, cases: [] },
    { ...testCase, name, key: "" },
    replayOf(rehearsal, served.gene, testCase.input),
  );
  return result;
}

/** Questions are answered with values made from their schemas. */
export async function rehearseTool(
  rehearsal: Rehearsal,
  tool: ServedTool,
  { input, answer }: ToolCase,
): Promise<Ending> {
  const { parts, pool, signal } = rehearsal;
  const { limits } = parts.index;
  const run = await runTool(parts, tool, input, {
    pool,
    signal,
    limits: { ...limits, fuel: Math.min(limits.fuel, DEFAULT_CASE_FUEL) },
    conditions: () => pinnedConditions(1),
    redact: (value) => value,
    worldOf:
      ({ gene }) =>
      (given) =>
        withVariables(replayOf(rehearsal, gene, given), gene),
    askUser({ schema }) {
      const sample = schema && sampleInput(schema, 1);
      const ticked = Object.entries(objectOf(sample)).map(
        ([key, value]): [string, unknown] => [key, value === false || value],
      );
      return Promise.resolve({
        action: answer,
        content: Object.fromEntries(ticked),
      });
    },
    askModel: ({ schema }) =>
      Promise.resolve(
        schema ? JSON.stringify(sampleInput(schema, 1)) : "The model's reply.",
      ),
  });
  if (run.ok) return { output: run.output };
  return { stop: { reason: run.error.reason, message: run.error.message } };
}
