/** Plays the requests of Rotifer's own command and MCP server, as they send them, over HTTP. */
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import {
  onEachDatabase,
  sha256,
  testRegistry,
  tinyArtifact,
} from "./registry.fixture.ts";
import { s256, startProvider } from "./sign-in/provider.fixture.ts";
import { providersIn } from "./sign-in/settings.ts";

const CALLBACK = "http://localhost:9876/callback";
const WHOLE = "*, profiles(username)";
const UUID = expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT/);
const NUMBER = expect.any(Number);

/** Both clients send the content type on a GET too, and an empty key. */
function rotiferClient(endpoint, token?) {
  async function send(method, path, body?, headers = {}) {
    const response = await fetch(endpoint + path, {
      method,
      body: body instanceof Uint8Array ? body : JSON.stringify(body),
      headers: {
        "Content-Type": "application/json",
        apikey: "",
        ...(token && { Authorization: `Bearer ${token}` }),
        ...headers,
      },
    });
    if (!response.ok)
      throw new Error(`${response.status} ${(await response.json()).message}`);
    return response;
  }
  const json = async (...request) =>
    JSON.parse((await (await send(...request)).text()) || "null");
  return {
    send,
    json,
    table: (name, query) =>
      json("GET", `/rest/v1/${name}?${new URLSearchParams(query)}`),
    insert: (name, body, Prefer) =>
      json("POST", `/rest/v1/${name}`, body, { Prefer }),
    rpc: (name, body) => json("POST", `/rest/v1/rpc/${name}`, body),
  };
}

/** They send no state. The last redirect is read, not followed. */
async function logIn(endpoint) {
  const code_verifier = randomBytes(32).toString("base64url");
  let address = `${endpoint}/auth/v1/authorize?provider=github&redirect_to=${CALLBACK}&code_challenge=${s256(code_verifier)}&code_challenge_method=S256`;
  while (!address.startsWith(CALLBACK))
    address = (await fetch(address, { redirect: "manual" })).headers.get(
      "location",
    );
  const auth_code = new URL(address).searchParams.get("code");
  const anyone = rotiferClient(endpoint);
  const { refresh_token } = await anyone.json(
    "POST",
    "/auth/v1/token?grant_type=pkce",
    { auth_code, code_verifier },
  );
  const { access_token } = await anyone.json(
    "POST",
    "/auth/v1/token?grant_type=refresh_token",
    { refresh_token },
  );
  const client = rotiferClient(endpoint, access_token);
  return { ...client, ...(await client.json("GET", "/auth/v1/user")) };
}

async function publish(user, version, artifact) {
  const own = { owner_id: `eq.${user.id}`, name: "eq.web-search" };
  expect(
    await user.table("genes", {
      ...own,
      version: `eq.${version}`,
      select: "id,published",
    }),
  ).toEqual([]);
  const wasm_path = artifact && `${user.id}/web-search/${version}/gene.ir.wasm`;
  if (artifact) {
    await user.send(
      "POST",
      `/storage/v1/object/gene-wasm/${wasm_path}`,
      artifact,
      {
        "Content-Type": "application/wasm",
        "x-upsert": "true",
      },
    );
  }
  const [previous] = await user.table("genes", {
    ...own,
    select: "id",
    order: "created_at.desc",
    limit: 1,
  });
  const sorted = `{"domain":"search.web","fidelity":"Wrapped","inputSchema":{"required":["q","a"],"type":"object"},"sourceLanguage":"typescript","synthesisMethod":"MANUAL","version":"${version}"}`;
  const sent = {
    owner_id: user.id,
    name: "web-search",
    domain: "search.web",
    version,
    fidelity: "Wrapped",
    description: "Finds pages",
    phenotype: Object.fromEntries(Object.entries(JSON.parse(sorted)).reverse()),
    wasm_path,
    wasm_size: artifact?.length ?? 0,
    wasm_hash: artifact && sha256(artifact),
    content_hash: createHash("sha256").update(sorted).digest("hex"),
    published: true,
    ...(previous && {
      readme: "# Search",
      changelog: "Faster",
      previous_version_id: previous.id,
    }),
  };
  const rows = await user.insert("genes", sent, "return=representation");
  expect(rows).toMatchObject([
    {
      ...sent,
      id: UUID,
      downloads: 0,
      created_at: TIME,
      updated_at: TIME,
      profiles: { username: "first" },
    },
  ]);
  return rows[0];
}

/** Signed in, with a version that has no artifact and a later one that has. */
async function published(dialect) {
  const provider = await startProvider();
  onTestFinished(provider.close);
  const registry = await testRegistry(dialect, {
    providers: providersIn({ ...provider.env, ROTIFER_GITHUB_ALLOW: "*" }),
  });
  const endpoint = await registry.listen();
  const user = await logIn(endpoint);
  expect(user).toMatchObject({
    id: UUID,
    user_metadata: { user_name: "first" },
  });
  const old = await publish(user, "0.1.0", null);
  const gene = await publish(user, "0.2.0", tinyArtifact());
  return { endpoint, anyone: rotiferClient(endpoint), user, old, gene };
}

onEachDatabase((dialect) => {
  test("they sign in, publish, find, install and unpublish", async () => {
    const { endpoint, anyone, user, old, gene } = await published(dialect);
    const {
      id,
      name,
      version,
      domain,
      fidelity,
      description,
      wasm_size,
      created_at,
      updated_at,
    } = gene;
    for (const p_sort of ["relevance", "newest", "downloads", "reputation"]) {
      const search = {
        p_query: "web search",
        p_domain: null,
        p_fidelity: null,
        p_sort,
        p_limit: 20,
        p_offset: 0,
      };
      expect(await anyone.rpc("search_genes", search)).toMatchObject([
        {
          id,
          name,
          version,
          domain,
          fidelity,
          description,
          wasm_size,
          created_at,
          updated_at,
          owner_username: "first",
          downloads: 0,
          rank: NUMBER,
          total_count: 1,
        },
      ]);
    }

    const newest = { order: "created_at.desc", limit: 1, select: WHOLE };
    const ownedBy = (owner) => ({
      ...newest,
      name: `eq.${name}`,
      "profiles.username": `eq.${owner}`,
      select: "*, profiles!inner(username)",
    });
    for (const [client, filter] of [
      [user, {}],
      [anyone, { published: "eq.true" }],
    ]) {
      for (const query of [
        { id: `eq.${id}`, select: WHOLE },
        { ...newest, name: `eq.${name}` },
        { ...newest, content_hash: `eq.${gene.content_hash}` },
        ownedBy("first"),
      ])
        expect(await client.table("genes", { ...query, ...filter })).toEqual([
          { ...gene, reputation_score: expect.toBeOneOf([null, NUMBER]) },
        ]);
      const select =
        "id,version,changelog,previous_version_id,created_at,published,owner_id,profiles(username)";
      expect(
        await client.table("genes", {
          name: `eq.${name}`,
          order: "created_at.asc",
          select,
          ...filter,
        }),
      ).toMatchObject([
        { id: old.id, changelog: null, previous_version_id: null },
        {
          id,
          version,
          changelog: "Faster",
          previous_version_id: old.id,
          published: true,
          owner_id: user.id,
          profiles: gene.profiles,
        },
      ]);
    }
    expect(await anyone.table("genes", ownedBy("second"))).toEqual([]);

    const artifact = await fetch(
      `${endpoint}/storage/v1/object/public/gene-wasm/${gene.wasm_path}`,
    );
    expect(sha256(Buffer.from(await artifact.arrayBuffer()))).toBe(
      gene.wasm_hash,
    );
    await anyone.rpc("track_download", { p_gene_id: name });
    await anyone.rpc("track_download", { p_gene_id: id, p_source: "cli" });
    expect(await anyone.rpc("get_gene_stats", { p_gene_id: id })).toEqual({
      total: 2,
      last_7d: 2,
      last_30d: 2,
      last_90d: 2,
    });
    expect(
      await anyone.rpc("get_gene_stats", { p_gene_id: randomUUID() }),
    ).toEqual({ error: expect.any(String) });

    const domains = [{ domain, description, gene_count: 1 }];
    expect(
      await anyone.rpc("suggest_domain", { p_description: "find a page" }),
    ).toEqual(domains);
    expect(
      await anyone.table("domain_registry", {
        select: "domain,description,gene_count",
        order: "gene_count.desc",
        limit: 500,
      }),
    ).toEqual(domains);

    for (const [change, isPublished] of [
      ["unpublish_gene", false],
      ["republish_gene", true],
    ]) {
      expect(
        await user.rpc(change, {
          p_gene_id: id,
          p_reason: isPublished ? null : "Broken",
        }),
      ).toEqual([{ id, name, version }]);
      expect(
        await user.table("genes", {
          owner_id: `eq.${user.id}`,
          name: `eq.${name}`,
          select: "id,name,version,published,created_at",
          order: "created_at.desc",
        }),
      ).toMatchObject([
        { id, name, version, published: isPublished, created_at },
        { id: old.id },
      ]);
    }
  });

  test("they report use and scores, and read rankings and reputations", async () => {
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
