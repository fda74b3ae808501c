import { z } from "zod";
import { LimitFields } from "../project/limit-settings.ts";
import { RecordedCall } from "../runtime/capabilities/host-calls.ts";
import { Provenance } from "../runtime/capabilities/provenance.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { fail } from "../runtime/failure.ts";
import {
  addEntry,
  entryById,
  latestEntries,
  renameEntries,
  type Entry,
} from "./history.ts";
import type { Store } from "./store.ts";

export const Caller = z.enum(["window", "cli", "mcp", "api"]);
export type Caller = z.infer<typeof Caller>;

export const RunSummary = z.object({
  runId: z.string(),
  geneName: z.string(),
  caller: Caller,
  client: z.string().optional().describe("What an MCP client calls itself."),
  stepOf: z
    .object({ runId: z.string(), agentName: z.string() })
    .optional()
    .describe("The run of an agent that it was a step of."),
  replayOf: z.string().optional().describe("The run that it repeated."),
  versionId: z.string().optional().describe("The exact version that ran."),
  startedAt: z.number().describe("Epoch milliseconds."),
  outcome: z.string().describe('"ok", or the kind of the error.'),
  inputPreview: z.string(),
  sandboxed: z.boolean().default(true),
  fuel: z.number().nullable(),
  memoryBytes: z.number().nullable(),
  durationMs: z.number(),
  ...Provenance.shape,
});
export type RunSummary = z.infer<typeof RunSummary>;

export const RunDetail = z.object({
  input: z.unknown(),
  output: z.unknown().optional(),
  error: Failure.optional(),
  logs: z.array(z.string()),
  calls: z
    .array(RecordedCall)
    .describe("What it asked of the host, with no secret in it."),
  artifactHash: z.string(),
  seed: z.string(),
  clock: z.int(),
  limits: z.object(LimitFields).optional().describe("Those that the run had."),
  validate: z.boolean().optional(),
});
export type RunDetail = z.infer<typeof RunDetail>;

export type PastRun = RunSummary & RunDetail;

export function recordRun(
  store: Store,
  summary: RunSummary,
  detail: RunDetail,
): void {
  addEntry(store, "gene", summary.geneName, summary, JSON.stringify(detail));
}

function toRunSummary({ name, summary }: Entry): RunSummary {
  return { ...RunSummary.parse(JSON.parse(summary)), geneName: name };
}

/** The latest runs of a gene, latest first. */
export function listRuns(
  store: Store,
  gene: string,
  limit: number,
): RunSummary[] {
  return latestEntries(store, "gene", gene, limit).map(toRunSummary);
}

export function findRun(store: Store, runId: string): PastRun {
  const entry = entryById(store, runId);
  if (entry?.kind !== "gene") {
    fail("not-found", `there is no run ${runId}`, {
      hint: "only the latest runs of this project are kept",
    });
  }
  return {
    ...toRunSummary(entry),
    ...RunDetail.parse(JSON.parse(entry.detail)),
  };
}

export function renameRuns(store: Store, gene: string, newName: string): void {
  renameEntries(store, "gene", gene, newName);
}
