import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { onEachDatabase } from "./registry.fixture.ts";
import { NUMBER, published, TIME } from "./rotifer-clients.fixture.ts";

onEachDatabase((dialect) => {
  test("Rotifer's clients report use and scores, and read rankings and reputations", async () => {
    const { anyone, user, old, gene } = await published(dialect);
    const { id: gene_id, domain } = gene;
    const ofGene = { gene_id: `eq.${gene_id}` };
    await anyone.rpc("log_mcp_call", {
      p_tool_name: "run_gene",
      p_gene_id: gene_id,
      p_success: false,
      p_latency_ms: 12,
      p_caller: user.id,
    });
    await user.rpc("log_gene_invocation", {
      p_gene_id: gene_id,
      p_caller_agent_id: user.id,
    });
    await anyone.rpc("track_download", { p_gene_id: gene_id });
    expect(
      await user.table("mcp_call_log", {
        created_at: `gte.${gene.created_at.slice(0, 4)}-01-01T00:00:00.000Z`,
        select: "tool_name,gene_id,success,latency_ms",
        limit: 10000,
      }),
    ).toMatchObject([
      { tool_name: "run_gene", gene_id, success: false, latency_ms: 12 },
    ]);
    expect(
      await anyone.table("gene_contribution_metrics", {
        ...ofGene,
        select: "*",
      }),
    ).toEqual([
      {
        gene_id,
        total_invocations: 1,
        unique_callers: 1,
        invocations_last_30d: 1,
        derivation_count: 0,
        composition_count: 0,
        downstream_success_rate: null,
        updated_at: TIME,
      },
    ]);

    expect(
      await user.rpc("get_fitness_reference", {
        p_domain: domain,
        p_fidelity: "Wrapped",
      }),
    ).toEqual([]);
    const parts = {
      gene_id,
      success_rate: 1,
      latency_score: 0.9,
      resource_efficiency: 0.8,
    };
    const score = {
      ...parts,
      domain,
      fitness_value: 0.7,
      safety_score: 1,
      evaluation_n: 3,
    };
    const details = {
      evaluation_method: "sandbox",
      base_fitness: 1,
      fidelity_discount: 0.7,
      fitness_reference: "fixed",
      l_ref_ms: 1000,
      cost_ref: 10000,
    };
    expect(
      await user.insert(
        "arena_entries",
        { ...score, ...details },
        "return=representation,resolution=merge-duplicates",
      ),
    ).toMatchObject([{ ...score, total_calls: NUMBER, last_evaluated: TIME }]);
    const run = {
      gene_id,
      submission_id: randomUUID(),
      run_index: 0,
      sandbox_success: true,
      output_schema_valid: true,
      latency_ms: 1.5,
      resource_cost: 900,
      failure_kind: null,
    };
    const runs = await user.send(
      "POST",
      "/rest/v1/arena_evaluation_runs",
      [run],
      { Prefer: "return=minimal" },
    );
    expect([runs.status, await runs.text()]).toEqual([201, ""]);

    const board = await anyone.send(
      "POST",
      "/rest/v1/rpc/get_arena_leaderboard",
      { p_domain: null, p_limit: 20, p_offset: 0 },
      { Prefer: "count=exact" },
    );
    expect(board.headers.get("Content-Range")).toBe("0-0/1");
    expect(await board.json()).toMatchObject([
      {
        gene_id,
        gene_name: gene.name,
        gene_version: "0.2.0",
        owner_username: "first",
        tier: expect.not.stringMatching(/^verified/),
        tier_rank: null,
      },
    ]);
    expect(
      await anyone.table("arena_entries", {
        gene_id: `in.(${gene_id},${old.id})`,
        select: "gene_id,success_rate,latency_score,resource_efficiency",
      }),
    ).toMatchObject([parts]);
    expect(
      await anyone.table("arena_entries", {
        order: "gene_id.asc",
        limit: 200,
        offset: 0,
        select:
          "gene_id,domain,fitness_value,evaluation_method,invalidated_at,invalidation_reason,genes(name,version,fidelity,wasm_path,wasm_size)",
      }),
    ).toMatchObject([
      {
        gene_id,
        domain,
        invalidated_at: null,
        genes: { name: gene.name, wasm_path: gene.wasm_path },
      },
    ]);

    const reputation = await anyone.rpc("compute_gene_reputation", {
      p_gene_id: gene_id,
    });
    expect(reputation).toBeGreaterThan(0);
    expect(
      await anyone.table("gene_reputation", {
        ...ofGene,
        order: "computed_at.desc",
        limit: 1,
        select:
          "score,arena_score,usage_score,stability_score,epoch,computed_at,genes(name)",
      }),
    ).toMatchObject([
      {
        score: reputation,
        arena_score: 0,
        usage_score: NUMBER,
        stability_score: NUMBER,
        epoch: 1,
        computed_at: TIME,
        genes: { name: gene.name },
      },
    ]);
    const standing = {
      score: NUMBER,
      genes_published: 1,
      total_downloads: 1,
      arena_wins: 0,
    };
    expect(
      await anyone.rpc("get_reputation_leaderboard", { p_limit: 20 }),
    ).toMatchObject([{ ...standing, user_id: user.id, username: "first" }]);
    expect(
      await user.table("developer_reputation", { user_id: `eq.${user.id}` }),
    ).toMatchObject([{ ...standing, community_bonus: 0 }]);
    const select =
      "id,username,avatar_url,created_at,developer_reputation(score,genes_published,total_downloads,arena_wins)";
    expect(
      await anyone.table("profiles", { username: "eq.first", select }),
    ).toEqual([
      {
        id: user.id,
        username: "first",
        avatar_url: null,
        created_at: TIME,
        developer_reputation: standing,
      },
    ]);
    // The log stays empty until enough downloads change the weights.
    expect(
      await anyone.table("reputation_compute_log", {
        select: "*",
        order: "started_at.desc",
        limit: 5,
      }),
    ).toEqual([]);
  });
});
