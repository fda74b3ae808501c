import { expect, test } from "vitest";
import { onEachDatabase, testRegistry } from "../registry.fixture.ts";
import { MOST_TOOL_CALLS } from "./tool-calls.ts";

const TODAY = Date.UTC(2026, 5, 1, 12);

async function withClock(dialect) {
  const clock = { daysAgo: 0 };
  const registry = await testRegistry(dialect, {
    now: () => new Date(TODAY - clock.daysAgo * 86_400_000),
  });
  const [first, second] = [
    await registry.user("first"),
    await registry.user("second"),
  ];
  return { registry, clock, first, second, gene: await first.publish() };
}

onEachDatabase((dialect) => {
  test("downloads are counted by day, over all of a gene's versions", async () => {
    const { registry, clock, first, gene } = await withClock(dialect);
    const next = await first.publish({ version: "2.0.0" });
    for (const [daysAgo, p_gene_id] of [
      [90, gene.id],
      [89, gene.content_hash],
      [30, "slug"],
      [29, "@First/slug"],
      [7, gene.id],
      [6, next.id],
      [0, next.id],
      [0, "unknown"],
    ]) {
      clock.daysAgo = daysAgo;
      await registry.rpc("track_download", { p_gene_id });
    }
    expect(
      await registry.rpc("get_gene_stats", { p_gene_id: next.id }),
    ).toEqual({ total: 7, last_7d: 2, last_30d: 4, last_90d: 6 });
    expect(
      (await registry.get("genes?order=created_at.asc")).map(
        ({ downloads }) => downloads,
      ),
    ).toEqual([3, 4]);
  });

  test("no download is lost among replicas and publishes", async () => {
    const { registry, first, gene } = await withClock(dialect);
    const other = dialect === "postgres" ? await registry.replica() : registry;
    await Promise.all(
      Array.from({ length: 12 }, (_, at) => [
        (at % 2 ? registry : other).rpc("track_download", {
          p_gene_id: gene.id,
        }),
        first.publish({ version: `2.0.${at}`, artifact: null }),
      ]).flat(),
    );
    expect(await registry.rpc("search_genes")).toMatchObject([
      { version: "2.0.11", downloads: 12, total_count: 1 },
    ]);
  });

  test("a run counts for the holder of the token, and not without one", async () => {
    const { registry, clock, first, second, gene } = await withClock(dialect);
    await first.publish({ version: "2.0.0" });
    for (const [daysAgo, caller] of [
      [30, second],
      [0, second],
      [0, second],
      [0, first],
      [0, registry],
    ]) {
      clock.daysAgo = daysAgo;
      await caller.rpc("log_gene_invocation", {
        p_gene_id: gene.id,
        p_caller_agent_id: first.id,
      });
    }
    expect(
      await registry.get(`gene_contribution_metrics?gene_id=eq.${gene.id}`),
    ).toMatchObject([
      {
        total_invocations: 4,
        unique_callers: 2,
        invocations_last_30d: 3,
        derivation_count: 1,
      },
    ]);
  });

  test("a user reads only their own tool calls, and only the latest are kept", async () => {
    const { registry, clock, first, second } = await withClock(dialect);
    const report = (by, p_tool_name, p_caller) =>
      by.rpc("log_mcp_call", { p_tool_name, p_success: true, p_caller });
    const tools = async (user, query = "") =>
      (await user.get(`mcp_call_log?${query}`)).map(
        ({ tool_name }) => tool_name,
      );
    clock.daysAgo = 8;
    await report(registry, "old", first.id);
    clock.daysAgo = 0;
    await report(registry, "new", first.id);
    await report(second, "own", first.id);
    await report(registry, "nobody's", "unknown");
    expect(await tools(first)).toEqual(["new", "old"]);
    expect(
      await tools(first, "created_at=gte.2026-05-25T12:00:00.000Z"),
    ).toEqual(["new"]);
    expect((await registry.send("GET", "mcp_call_log")).status).toBe(401);

    const row = {
      user_id: first.id,
      tool_name: "filler",
      success: 1,
      created_at: new Date(TODAY).toISOString(),
    };
    const { db } = registry.service;
    for (const size of [MOST_TOOL_CALLS / 2, MOST_TOOL_CALLS / 2 - 2])
      await db.insertInto("tool_calls").values(Array(size).fill(row)).execute();
    await report(first, "last", null);
    expect(await tools(first, `offset=${MOST_TOOL_CALLS - 1}`)).toEqual([
      "new",
    ]);
    expect(await tools(second)).toEqual(["own"]);
  });
});
