/** The history in numbers. */
import { z } from "zod";
import { ownerOf, RunKind } from "./history.ts";
import { Caller } from "./runs.ts";
import type { Store } from "./store.ts";

const MOST_LISTED = 10;

export const Tally = z.object({
  kind: RunKind,
  name: z.string(),
  caller: Caller,
  client: z.string().nullable(),
  runs: z.int(),
  failed: z.int(),
  steps: z.int().describe("How many of the runs were steps of an agent."),
});
export type Tally = z.infer<typeof Tally>;

/** The runs since a time, by what ran and by who called it. */
export function tallyRuns(store: Store, since = 0): Tally[] {
  return store
    .sql<Tally>(
      `SELECT kind, name, caller, client, count(*) AS runs, sum(failed) AS failed, sum(is_step) AS steps
       FROM workbench_history INDEXED BY workbench_history_traits
       WHERE owner = ? AND started_at >= ? GROUP BY kind, name, caller, client`,
    )
    .all(ownerOf(store), since);
}

/** How many runs of each gene the history holds. */
export function countRuns(store: Store): Map<string, number> {
  const rows = store
    .sql<{ name: string; runs: number }>(
      `SELECT name, count(*) AS runs FROM workbench_history INDEXED BY workbench_history_traits
       WHERE kind = 'gene' AND owner = ? GROUP BY name`,
    )
    .all(ownerOf(store));
  return new Map(rows.map(({ name, runs }) => [name, runs]));
}

const Counts = z.array(
  z.object({ name: z.string(), runs: z.int(), failed: z.int() }),
);

export const AssistantRuns = z
  .object({ genes: Counts, agents: Counts, clients: Counts })
  .describe("What ran for MCP clients, champions and agents' steps included.");

function busiest(
  tallies: Tally[],
  nameOf: (tally: Tally) => string | false,
): z.infer<typeof Counts> {
  const sums = new Map<string, z.infer<typeof Counts>[number]>();
  for (const tally of tallies) {
    const name = nameOf(tally);
    if (name === false) continue;
    const { runs = 0, failed = 0 } = sums.get(name) ?? {};
    sums.set(name, {
      name,
      runs: runs + tally.runs,
      failed: failed + tally.failed,
    });
  }
  return [...sums.values()]
    .sort((one, other) => other.runs - one.runs)
    .slice(0, MOST_LISTED);
}

export function assistantRuns(
  store: Store,
  since: number,
): z.infer<typeof AssistantRuns> {
  const tallies = tallyRuns(store, since).filter(
    ({ caller }) => caller === "mcp" || caller === "api",
  );
  return {
    genes: busiest(tallies, ({ kind, name }) => kind === "gene" && name),
    agents: busiest(tallies, ({ kind, name }) => kind === "agent" && name),
    clients: busiest(tallies, ({ client }) => client ?? "unknown"),
  };
}
