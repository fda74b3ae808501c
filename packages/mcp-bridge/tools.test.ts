import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect, geneFiles, objectOf, testProject } from "./server.fixture.ts";

const TEXT = objectOf({ text: { type: "string" } });
const SHOUT = {
  domain: "text.shout",
  description: "Makes text loud.",
  inputSchema: TEXT,
  outputSchema: TEXT,
};
const shouting = (expression) =>
  `export const express = ({ text }) => ({ text: ${expression} });`;
const says = (text, answer) => ({
  input: { text },
  expectedOutput: { text: answer },
});

const RIVALS = {
  ...geneFiles("loud", shouting("text.toUpperCase()"), SHOUT),
  ...geneFiles("quiet", shouting("text"), SHOUT),
  "arena/text.shout.json": { testCases: [says("A", "A"), says("b", "B")] },
  "api.json": {
    openapi: "3.1.0",
    servers: [{ url: "https://notes.example" }],
    paths: { "/notes": { get: { operationId: "listNotes", summary: "List" } } },
  },
};

/** A call of each tool, in an order that works, and part of what it must give. */
const CALLS = {
  list_local_genes: [
    { domain: "text" },
    { total: 2, genes: [{ name: "loud" }, { name: "quiet" }] },
  ],
  compile_gene: [{ gene_name: "loud" }, { success: true, geneName: "loud" }],
  run_gene: [
    { gene_name: "loud", input: { text: "a" } },
    { output: { text: "A" } },
  ],
  list_runs: [
    {},
    {
      runs: [{ geneName: "loud", caller: "mcp", outcome: "ok" }],
      has_more: false,
    },
  ],
  test_gene: [
    { gene_name: "quiet", compliance: true },
    {
      success: false,
      failed: 1,
      results: [{ outcome: "wrong" }],
      checks: expect.arrayContaining([
        expect.objectContaining({ id: "C4", status: "failed" }),
      ]),
    },
  ],
  doctor: [{}, { success: true }],
  auth_status: [{}, { is_logged_in: false, registry: "embedded" }],
  login: [{}, { success: true, message: expect.stringContaining("embedded") }],
  logout: [{}, { success: true, revoked: false }],
  arena_submit: [
    { gene_name: "quiet" },
    { standing: { rank: 2, summary: "1 case behind loud" } },
  ],
  get_arena_rankings: [
    { per_page: 1 },
    { rankings: [{ geneName: "loud", rank: 1 }], has_more: true },
  ],
  search_genes: [
    { query: "shouting", sort: "fitness" },
    { genes: [{ id: "loud", champion: true }, { id: "quiet" }] },
  ],
  get_gene_detail: [{ gene_id: "quiet" }, { rank: 2, phenotype: SHOUT }],
  compare_genes: [
    { gene_ids: ["quiet", "loud"] },
    {
      comparison: [{ passed: 1 }, { passed: 2 }],
      recommendation: expect.stringMatching(/^Use loud/),
    },
  ],
  suggest_domain: [
    { description: "something loud" },
    { suggestions: [{ domain: "text.shout", geneCount: 2 }] },
  ],
  vg_scan: [{ path: "genes" }, { grade: "A", stats: { files_scanned: 2 } }],
  find_disagreements: [
    { domain: "text.shout", inputs: 150 },
    {
      disagreements: expect.arrayContaining([
        expect.objectContaining({
          input: { text: "a" },
          outputs: { loud: { text: "A" }, quiet: { text: "a" } },
        }),
      ]),
      next: expect.stringContaining("add_test_case"),
    },
  ],
  add_test_case: [
    { gene_name: "loud", case: says("c", "C") },
    { path: "arena/text.shout.json", index: 2 },
  ],
  read_gene: [
    { gene_name: "quiet", file: "index.ts" },
    { files: [{ text: shouting("text") }] },
  ],
  write_gene: [
    { gene_name: "quiet", source: shouting("text.toUpperCase()") },
    { success: true, changed: ["index.ts"] },
  ],
  rollback_gene: [
    { gene_name: "quiet" },
    { restored: { name: "quiet" }, available: [] },
  ],
  get_mcp_stats: [
    {},
    {
      period: "7d",
      topGenes: [
        { geneId: "quiet", count: 6 },
        { geneId: "loud", count: 3 },
      ],
    },
  ],
  create_agent: [
    { agent_name: "best", domain: "text.shout", top: 1 },
    { success: true, genome: ["loud"], composition: { type: "Single" } },
  ],
  list_local_agents: [
    { state: "active" },
    { agents: [{ name: "best" }], total: 1 },
  ],
  agent_run: [
    { agent_name: "best", input: '{"text":"a"}' },
    { output: { text: "A" } },
  ],
  scan_genes: [
    { path: "genes/loud" },
    { functions: [{ name: "express", file: "genes/loud/index.ts" }], total: 1 },
  ],
  wrap_gene: [
    { gene_name: "again", from: "genes/loud/index.ts#express" },
    { success: true, kind: "function", schemasFrom: "types" },
  ],
  publish_gene: [
    { gene_name: "loud" },
    { success: true, genes: [{ status: "published", registry: "embedded" }] },
  ],
  install_gene: [
    { gene_id: "@local/loud", name: "theirs" },
    { installedTo: "genes/theirs", source: "verified", snapshot: null },
  ],
  get_capability_guide: [
    { openapi: "api.json" },
    { guide: "## api\nList → listNotes" },
  ],
  get_endpoint_schemas: [
    { openapi: ["api.json"], operationIds: ["listNotes"] },
    { endpoints: { listNotes: { method: "GET", path: "/notes" } } },
  ],
  get_gene_stats: [{ gene_id: "loud" }, { total: 1, last7d: 1 }],
  get_gene_reputation: [
    { gene_id: "loud" },
    { geneName: "loud", arenaScore: 0 },
  ],
  list_gene_versions: [
    { owner: "LOCAL", gene_name: "loud" },
    { versions: [{ version: "1.0.0" }], count: 1 },
  ],
  get_leaderboard: [{}, { developers: [{ username: "local" }], count: 1 }],
  get_developer_profile: [
    { username: "local" },
    { reputation: { genesPublished: 1 } },
  ],
  get_my_reputation: [{}, { username: "local", totalDownloads: 1 }],
  generate: [
    { dsl: "help" },
    { guide: expect.stringContaining("STEP draft : sampling") },
  ],
  init_gene: [{ gene_name: "second", no_genesis: true }, { genes: ["second"] }],
};

test("every tool works, and gives what its output schema says", async () => {
  const { tools, call } = await connect(testProject(RIVALS));
  expect(tools.map(({ name }) => name).sort()).toEqual(
    Object.keys(CALLS).sort(),
  );
  for (const [name, [args, expected]] of Object.entries(CALLS))
    expect(await call(name, args), name).toMatchObject(expected);
});

test("every tool is strict, and those that say they only read change nothing", async () => {
  const project = testProject(RIVALS);
  const { tools, call, send, refusal } = await connect(project);
  for (const { name, inputSchema, annotations } of tools) {
    expect(inputSchema.additionalProperties).toBe(false);
    const [args] = CALLS[name];
    expect((await refusal(name, { ...args, fitness: 1 })).error.message).toBe(
      "fitness is not a known key",
    );
    // Nothing has been published, so some of those that ask the registry find nothing.
    if (annotations.readOnlyHint)
      await (annotations.openWorldHint ? send : call)(name, args);
  }
  expect(
    tools.filter(({ annotations }) => annotations.readOnlyHint).length,
  ).toBeGreaterThan(7);
  expect(existsSync(join(project.root, "genes/loud/gene.ir.wasm"))).toBe(false);
  expect(
    tools.find(({ name }) => name === "run_gene").annotations.openWorldHint,
  ).toBe(true);
});

test("an assistant writes a wrong gene, reads its failures, fixes it, wins, and calls the champion", async () => {
  const project = testProject({
    ...RIVALS,
    "rotifer.json": { tools: { champions: ["text.shout"] } },
  });
  const { call } = await connect(project);
  expect(await call("champion_text_shout", { text: " hi " })).toEqual({
    text: " HI ",
  });
  await call("add_test_case", { gene_name: "loud", case: says(" hi ", "HI") });

  const write = (source) =>
    call("write_gene", {
      gene_name: "tidy",
      source,
      phenotype: { domain: "text.shout" },
    });
  expect(await write("export const express = (;")).toMatchObject({
    success: false,
    created: true,
    diagnostics: [
      { kind: "compile", location: { file: "genes/tidy/index.ts", line: 1 } },
    ],
  });
  const wrong = await write(shouting("text.trim()"));
  expect(wrong.tests.results.map(({ message }) => message)).toEqual([
    expect.stringContaining('expected "B", got "b"'),
    expect.stringContaining('expected "HI", got "hi"'),
  ]);
  expect(wrong.standing).toMatchObject({
    champion: false,
    domainChampion: "loud",
  });
  expect(await write(shouting("text.trim().toUpperCase()"))).toMatchObject({
    success: true,
    standing: { rank: 1, champion: true, summary: "1 case ahead of loud" },
  });

  expect(await call("champion_text_shout", { text: " hi " })).toEqual({
    text: "HI",
  });
  expect(
    await call("run_gene", { domain: "text.shout", input: { text: "x" } }),
  ).toMatchObject({ geneName: "tidy" });
});

test("a failed run says where, with its log, and what to do next", async () => {
  const source =
    'export function express() {\n  console.log("here");\n  throw new Error("boom");\n}';
  const { refusal, client } = await connect(
    testProject(geneFiles("bad", source, { inputSchema: TEXT })),
  );
  expect(
    await refusal("run_gene", { gene_name: "bad", input: { text: "" } }),
  ).toMatchObject({
    error: { kind: "threw", location: { line: 3 } },
    logs: ["here"],
    next: expect.stringContaining("write_gene"),
  });
  expect((await refusal("run_gene", { gene_name: "bad" })).next).toContain(
    "get_gene_detail",
  );
  expect(
    (await client.callTool({ name: "test_gene" })).content[0].text,
  ).toContain("gene_name is missing");
  await expect(client.callTool({ name: "nope" })).rejects.toMatchObject({
    code: -32602,
  });
});

test("the resources and the prompts can be read", async () => {
  const { client, tools } = await connect(testProject(RIVALS));
  const read = async (uri) =>
    JSON.parse((await client.readResource({ uri })).contents[0].text);
  for (const { uri } of (await client.listResources()).resources)
    await read(uri);
  expect(await read("rotifer://local/genes")).toMatchObject({ total: 2 });
  expect(await read("rotifer://genes/loud")).toMatchObject({
    name: "loud",
    phenotype: SHOUT,
  });
  await expect(read("rotifer://genes/nope")).rejects.toMatchObject({
    code: -32002,
  });

  const { prompts } = await client.listPrompts();
  expect(prompts).toHaveLength(4);
  const texts = [
    readFileSync(join(import.meta.dirname, "../../SKILL.md"), "utf8"),
  ];
  for (const { name } of prompts)
    texts.push((await client.getPrompt({ name })).messages[0].content.text);
  const words = tools.flatMap(({ name, inputSchema }) => [
    name,
    ...Object.keys(inputSchema.properties),
  ]);
  const named = texts.join(" ").match(/\b[a-z]+(_[a-z]+)+\b/g);
  expect(
    named.filter(
      (word) => ![...words, "has_more", "next_offset"].includes(word),
    ),
  ).toEqual([]);
  const { messages } = await client.getPrompt({
    name: "rotifer-challenge",
    arguments: { gene: "loud" },
  });
  expect(messages[0].content.text).toContain("loud");
});
