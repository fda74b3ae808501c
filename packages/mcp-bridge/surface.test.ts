import { expect, test } from "vitest";
import {
  loudGene,
  twoProjects,
} from "../engine/publishing/publishing.fixture.ts";
import { connect, testProject } from "./server.fixture.ts";
import { PRESETS } from "./settings.ts";

/** The tools of Rotifer's own server, version 0.17.0. */
const ROTIFER_TOOLS = `
  search_genes get_gene_detail get_arena_rankings compare_genes get_gene_stats
  get_leaderboard get_developer_profile get_gene_reputation list_gene_versions
  suggest_domain get_my_reputation get_mcp_stats list_local_genes
  list_local_agents create_agent install_gene rollback_gene init_gene scan_genes
  wrap_gene compile_gene test_gene run_gene agent_run doctor vg_scan publish_gene
  arena_submit auth_status login logout`
  .trim()
  .split(/\s+/);

test("all of Rotifer's 31 tools, 7 resources and 4 prompts are there, and its presets are whole", async () => {
  const project = testProject();
  const { client, tools, names } = await connect(project);
  expect(new Set(ROTIFER_TOOLS).size).toBe(31);
  expect(await names()).toEqual(expect.arrayContaining(ROTIFER_TOOLS));
  expect(tools.length).toBeLessThanOrEqual(40);
  // What a client puts into the model's context.
  const told = tools.map(({ name, description, inputSchema }) => [
    name,
    description,
    inputSchema,
  ]);
  expect(JSON.stringify(told).length / tools.length).toBeLessThan(1000);

  const { resourceTemplates } = await client.listResourceTemplates();
  expect(
    resourceTemplates.map(({ uriTemplate }) => uriTemplate).sort(),
  ).toEqual(
    [
      "developers/{username}",
      "genes/{gene_id}",
      "genes/{gene_id}/stats",
      "leaderboard",
      "local/agents",
      "local/genes",
      "version",
    ].map((path) => `rotifer://${path}`),
  );
  expect(
    (await client.listPrompts()).prompts.map(({ name }) => name).sort(),
  ).toEqual(
    ["architect", "challenge", "guide", "hello"].map(
      (name) => `rotifer-${name}`,
    ),
  );

  expect([PRESETS.evolve.length, PRESETS.readonly.length]).toEqual([10, 14]);
  expect(ROTIFER_TOOLS).toEqual(
    expect.arrayContaining([...PRESETS.evolve, ...PRESETS.readonly]),
  );
  const readers = tools
    .filter(({ annotations }) => annotations.readOnlyHint)
    .map(({ name }) => name);
  expect(readers).toEqual(expect.arrayContaining(PRESETS.readonly));
});

test("an assistant finds a published gene, reads of it in every way, and installs it by its id", async () => {
  const { author, reader } = twoProjects({
    ...loudGene(),
    "arena/test.json": { testCases: [{ input: "b", expectedOutput: "B" }] },
  });
  await author.call("publish.gene", { gene: "loud" });
  await author.call("suite.push", { domain: "test" });
  const { call, client } = await connect({
    root: reader.root,
    home: author.home,
  });
  const read = async (path) =>
    JSON.parse(
      (await client.readResource({ uri: `rotifer://${path}` })).contents[0]
        .text,
    );

  const [{ id, ...found }] = (await call("search_genes", { query: "loud" }))
    .genes;
  expect(found).toMatchObject({
    origin: "registry",
    owner: "local",
    downloads: 0,
  });
  expect(
    (await call("get_arena_rankings", { domain: "test" })).rankings,
  ).toMatchObject([
    {
      geneId: id,
      rank: 1,
      tier: "verified",
      verified: true,
      geneVersion: "1.0.0",
      evaluationMethod: "sandbox",
    },
  ]);
  const detail = await read(`genes/${encodeURIComponent("@local/loud")}`);
  expect(detail).toMatchObject({
    id,
    wasmHash: expect.any(String),
    ranking: { rank: 1 },
  });
  expect(
    (await call("get_gene_detail", { content_hash: detail.contentHash })).id,
  ).toBe(id);

  await call("install_gene", { gene_id: id });
  expect(await read(`genes/${id}/stats`)).toMatchObject({
    total: 1,
    last90d: 1,
  });
  expect(await read("leaderboard")).toMatchObject([
    { username: "local", arenaWins: 1 },
  ]);
  expect(await read("developers/local")).toMatchObject({
    reputation: { totalDownloads: 1 },
  });
  expect(
    (await call("get_gene_reputation", { gene_id: id })).score,
  ).toBeGreaterThan(0);
  expect(
    await call("install_gene", { gene_id: "shipped:hello-world" }),
  ).toMatchObject({ wasmDownloaded: false });
});
