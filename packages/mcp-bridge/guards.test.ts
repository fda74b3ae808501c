/** What an assistant may not do, and what it must ask for. */
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  FETCHER,
  networkOf,
  testServer,
} from "../engine/web-server.fixture.ts";
import { connect, ECHO, geneFiles, testProject } from "./server.fixture.ts";
import { PRESETS } from "./settings.ts";

const ALLOW = { action: "accept", content: { allow: true } };
const OFFERING = {
  ...geneFiles("echo", ECHO),
  "rotifer.json": { tools: { genes: ["echo"] } },
};

async function webProject() {
  const web = await testServer();
  const project = testProject(geneFiles("web", FETCHER, networkOf([web.host])));
  return {
    web,
    project,
    post: { gene_name: "web", input: { url: web.url, method: "POST" } },
  };
}

test("a preset holds only its own tools, and gates resources and offered tools alike", async () => {
  const project = testProject(OFFERING);
  const preset = await connect(project, {
    env: { ROTIFER_MCP_TOOLS: " ReadOnly, " },
  });
  expect(PRESETS.readonly).toEqual(
    expect.arrayContaining(await preset.names()),
  );
  expect(await preset.names()).toContain("search_genes");
  for (const name of ["run_gene", "gene_echo"])
    expect(
      (await preset.refusal(name, { gene_name: "echo" })).error.reason,
    ).toBe("not-allowed");

  const narrow = await connect(project, {
    args: ["--tools=run_gene,offered", "--tools=write_gene"],
    env: { ROTIFER_MCP_TOOLS: "readonly" },
  });
  expect(await narrow.names()).toEqual(["run_gene", "gene_echo"]);
  expect(
    (await narrow.client.listResources()).resources.map(({ uri }) => uri),
  ).toEqual(["rotifer://version"]);
  await expect(
    narrow.client.readResource({ uri: "rotifer://local/genes" }),
  ).rejects.toThrow("no resource");
});

test("the sandbox is left only with --allow, and only by a true boolean", async () => {
  const project = testProject(geneFiles("echo", ECHO));
  const run = { gene_name: "echo", input: 1 };
  const closed = await connect(project);
  expect(
    (await closed.refusal("run_gene", { ...run, no_sandbox: true })).error
      .reason,
  ).toBe("not-allowed");
  expect(
    (await closed.call("run_gene", { ...run, no_sandbox: false })).fuel,
  ).toBeGreaterThan(0);

  const open = await connect(project, {
    env: { ROTIFER_MCP_ALLOW: "no_sandbox" },
  });
  expect(
    await open.call("run_gene", { ...run, no_sandbox: true }),
  ).toMatchObject({ output: 1, fuel: null });
  expect(
    (await open.refusal("run_gene", { ...run, trust_unsigned: true })).error
      .reason,
  ).toBe("not-allowed");
  for (const { refusal } of [closed, open])
    expect(
      (await refusal("run_gene", { ...run, no_sandbox: "true" })).error.reason,
    ).toBe("bad-argument");
});

test("paths stay within the project and the client's roots", async () => {
  const [project, shared, other] = [
    testProject({ ".env": "A=1" }),
    testProject(),
    testProject(geneFiles("echo", ECHO)),
  ];
  project.addGene("echo", ECHO);
  symlinkSync(other.root, join(project.root, "link"), "junction");
  const { call, refusal } = await connect(project, { roots: [shared.root] });
  expect(
    (await call("list_local_genes", { project_root: shared.root })).projectRoot,
  ).toBe(shared.root);
  for (const [name, args] of [
    ["list_local_genes", { project_root: other.root }],
    ["list_local_genes", { project_root: "link" }],
    ["init_gene", { gene_name: "new", project_root: ".." }],
    ["vg_scan", { path: "link/genes" }],
    ["vg_scan", { path: ".env" }],
    ["init_gene", { gene_name: "new", project_root: ".git" }],
    ["compile_gene", { gene_name: "echo", wasm_path: "../x.wasm" }],
  ]) {
    expect((await refusal(name, args)).error.reason, JSON.stringify(args)).toBe(
      "outside-project",
    );
  }
  expect(
    (await refusal("list_local_genes", { project_root: "absent" })).error
      .reason,
  ).toBe("no-project");
  expect(
    (await refusal("rollback_gene", { gene_name: "../genes/echo" })).error
      .reason,
  ).toBe("not-found");
  expect(existsSync(join(project.root, "../new"))).toBe(false);
});

test("the person is asked for a missing grant, the request goes out once, and a write asks again", async () => {
  const { web, project, post } = await webProject();
  const questions = [];
  const answers = [
    ALLOW,
    { action: "decline" },
    { action: "accept", content: { allow: false } },
  ];
  const { call, refusal } = await connect(project, {
    answer: ({ message }) => answers[questions.push(message) - 1],
  });
  expect((await call("run_gene", post)).output.body).toBe("hello");
  expect(questions).toEqual([
    expect.stringContaining(`Send requests to ${web.host}`),
  ]);
  expect(web.requests).toHaveLength(1);

  await call("write_gene", {
    gene_name: "web",
    source: FETCHER.replace("status:", "code:"),
  });
  expect((await refusal("run_gene", post)).next).toContain("declined");
  expect((await refusal("run_gene", post)).next).toContain("declined");
  expect(questions[1]).toContain("code has changed");
  expect(web.requests).toHaveLength(1);
});

test("code that changes while the person is being asked is not granted", async () => {
  const { web, project, post } = await webProject();
  const answer = () => {
    project.write({
      "genes/web/index.ts": FETCHER.replace("status:", "code:"),
    });
    return ALLOW;
  };
  const { refusal } = await connect(project, { answer });
  expect((await refusal("run_gene", post)).error.reason).toBe(
    "changed-on-disk",
  );
  expect(web.requests).toEqual([]);
});

test("a run that loses its grant after it has sent something is not repeated", async () => {
  const project = testProject();
  const web = await testServer(async (_request, response) => {
    await project.call("grant.revoke", { gene: "web" });
    response.end();
  });
  const twice =
    'export async function express(url) { for (const _ of "ab") await fetch(url, { method: "POST" }); return 1; }';
  project.addGene("web", twice, networkOf([web.host]));
  await project.grant("web");
  const { refusal } = await connect(project, { answer: () => ALLOW });
  expect(
    (await refusal("run_gene", { gene_name: "web", input: web.url })).next,
  ).toContain("already sent 1");
  expect(web.requests).toHaveLength(1);
});

test("with nobody to ask, the request waits for the window; --recorded then sends nothing", async () => {
  const { web, project, post } = await webProject();
  const { call, refusal } = await connect(project);
  expect((await refusal("run_gene", post)).next).toContain("rotifer grant web");
  expect((await project.call("grant.waiting")).requests).toMatchObject([
    { geneName: "web", client: "test-ide" },
  ]);
  await project.grant("web");
  expect((await project.call("grant.waiting")).requests).toEqual([]);

  const { runId, output } = await call("run_gene", post);
  await call("add_test_case", {
    gene_name: "web",
    case: { input: post.input, expectedOutput: output },
    run_id: runId,
  });
  const replaying = await connect(project, { args: ["--recorded"] });
  expect(await replaying.call("run_gene", post)).toMatchObject({
    output,
    source: "recorded",
  });
  expect(web.requests).toHaveLength(1);
});

test("scanning and wrapping stay out of other folders and dot-folders, apart from those of skills", async () => {
  const code = "export const f = () => 1;";
  const { call, refusal } = await connect(
    testProject({
      "../beside/a.ts": code,
      ".private/a.ts": code,
      ".cursor/skills/tidy/SKILL.md": "Tidy it.",
    }),
  );
  for (const path of [
    "../beside",
    ".private",
    ".cursor/skills/../../.private",
  ]) {
    for (const [tool, args] of [
      ["scan_genes", { path }],
      ["scan_genes", { skills_path: path }],
      ["wrap_gene", { gene_name: "g", from: `${path}/a.ts#f` }],
    ])
      expect((await refusal(tool, args)).error.code).toBe("E0107");
  }
  expect(
    await call("scan_genes", { skills_path: ".cursor/skills" }),
  ).toMatchObject({
    skills: [{ name: "tidy", file: ".cursor/skills/tidy/SKILL.md" }],
  });
});
