import { z } from "zod";
import { fail } from "../runtime/failure.ts";
import {
  addEntry,
  entryById,
  latestEntries,
  renameEntries,
  type Entry,
} from "./history.ts";
import { RunSummary } from "./runs.ts";
import type { Store } from "./store.ts";

export const AgentRunSummary = RunSummary.omit({ geneName: true }).extend({
  agentName: z.string().describe("Empty for a graph that had no name."),
});
export type AgentRunSummary = z.infer<typeof AgentRunSummary>;

export function recordAgentRun(
  store: Store,
  summary: AgentRunSummary,
  detail: string,
): void {
  addEntry(store, "agent", summary.agentName, summary, detail);
}

function toSummary({ name, summary }: Entry): AgentRunSummary {
  return { ...AgentRunSummary.parse(JSON.parse(summary)), agentName: name };
}

/** The latest runs of one agent or of all, latest first. */
export function listAgentRuns(
  store: Store,
  agent: string | undefined,
  limit: number,
): AgentRunSummary[] {
  return latestEntries(store, "agent", agent, limit).map(toSummary);
}

export function findAgentRun(
  store: Store,
  runId: string,
): { summary: AgentRunSummary; detail: unknown } {
  const entry = entryById(store, runId);
  if (entry?.kind === "agent")
    return { summary: toSummary(entry), detail: JSON.parse(entry.detail) };
  return fail("not-found", `there is no run ${runId} of an agent`, {
    hint: "only the latest runs of this project are kept",
  });
}

export function renameAgentRuns(
  store: Store,
  agent: string,
  newName: string,
): void {
  renameEntries(store, "agent", agent, newName);
}
