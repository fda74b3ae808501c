/** Which MCP tools were called, and how that went. No argument is kept but the gene. */
import { z } from "zod";
import { assistantRuns, AssistantRuns } from "./run-counts.ts";
import type { Store } from "./store.ts";

const MOST_CALLS = 100_000;
const DAY_MS = 86_400_000;

export const ToolCall = z.object({
  toolName: z.string(),
  geneName: z.string().nullable(),
  calledAt: z.number(),
  succeeded: z.boolean(),
  latencyMs: z.number(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const ToolStats = z.object({
  period: z.string(),
  totalCalls: z.int(),
  successRate: z.number(),
  avgLatencyMs: z.number(),
  topTools: z.array(z.object({ toolName: z.string(), count: z.int() })),
  topGenes: z.array(z.object({ geneId: z.string(), count: z.int() })),
  runs: AssistantRuns,
});
export type ToolStats = z.infer<typeof ToolStats>;

export function recordToolCalls(store: Store, calls: ToolCall[]): void {
  store.exclusively(() => {
    for (const call of calls) {
      store
        .sql(
          `INSERT INTO workbench_tool_calls (tool, gene, called_at, succeeded, latency_ms)
           VALUES (@toolName, @geneName, @calledAt, @succeeded, @latencyMs)`,
        )
        .run({ ...call, succeeded: Number(call.succeeded) });
    }
    store
      .sql(
        "DELETE FROM workbench_tool_calls WHERE position <= (SELECT max(position) FROM workbench_tool_calls) - ?",
      )
      .run(MOST_CALLS);
  });
}

export function toolStats(store: Store, days: number): ToolStats {
  const since = Date.now() - days * DAY_MS;
  const recent = "FROM workbench_tool_calls WHERE called_at >= ?";
  const topTen = "GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10";
  const totals = store
    .sql<object>(
      `SELECT count(*) AS totalCalls, ifnull(round(avg(succeeded), 4), 0) AS successRate,
       ifnull(round(avg(latency_ms)), 0) AS avgLatencyMs ${recent}`,
    )
    .get(since);
  return ToolStats.parse({
    period: `${days}d`,
    ...totals,
    runs: assistantRuns(store, since),
    topTools: store
      .sql(`SELECT tool AS toolName, count(*) AS count ${recent} ${topTen}`)
      .all(since),
    topGenes: store
      .sql(
        `SELECT gene AS geneId, count(*) AS count ${recent} AND gene NOT NULL ${topTen}`,
      )
      .all(since),
  });
}
