import MarkdownIt from "markdown-it";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { gene, graphOf } from "../agents/agent.fixture.ts";
import {
  geneFiles,
  temporaryFolder,
  testProject,
  writeFiles,
} from "../project.fixture.ts";
import { FETCHER, networkOf, testServer } from "../web-server.fixture.ts";

const ECHO = "export const express = (input) => input;";
const AWKWARD =
  '"a" \'b\' `c` ${d} | <img src=x> [e](f) *g* &amp; \\\n```\n# h\r\n%%{init: {}}%% "] --> x';

function filesIn(root) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [relative(root, path), readFileSync(path, "latin1")]),
  );
}

const requestFor = (kind, name, more = {}) => ({
  out: join(temporaryFolder(), "server"),
  tools: [{ kind, name }],
  ...more,
});

test("an export is the same from any folder, and has nothing of the exporter's", async () => {
  const web = await testServer((_request, response) =>
    response.end("a private reply"),
  );
  const files = {
    ...geneFiles(
      "web",
      `import { pad } from "padding";
      export const express = async () => pad(await (await fetch("${web.url}", { headers: { key: process.env.KEY } })).text());`,
      {
        ...networkOf([web.host]),
        externalDependencies: [{ credentials: ["KEY"] }],
        origin: "a private path",
      },
    ),
    "genes/web/testsuite.json": {
      testCases: [{ input: {}, expectedSchema: { type: "string" } }],
    },
    "node_modules/padding/package.json": {
      name: "padding",
      version: "1.0.0",
      license: "MIT",
    },
    "node_modules/padding/index.js": "exports.pad = (text) => ` ${text} `;",
    "node_modules/padding/LICENSE": "Padding's terms",
    "agents/relay.json": graphOf(
      { call: gene("web", { pinned: { output: "a private pin" } }) },
      "input>call",
    ),
  };
  const [used, fresh] = [testProject(files), testProject(files)];
  await used.call("secret.set", { name: "KEY", value: "a private secret" });
  await used.grant("web");
  await used.call("recording.make", { gene: "web" });
  expect(readdirSync(join(used.root, ".rotifer/recordings/web"))).toHaveLength(
    1,
  );

  const one = await used.call("export.server", requestFor("agent", "relay"));
  const other = await fresh.call("export.server", requestFor("agent", "relay"));
  const written = filesIn(one.path);
  expect(filesIn(other.path)).toEqual(written);
  const traces = [
    /a private (reply|path|pin|secret)/,
    used.root,
    used.home,
    process.cwd(),
  ];
  const telling = Object.keys(written).filter((path) =>
    traces.some((trace) =>
      trace instanceof RegExp
        ? trace.test(written[path])
        : written[path].includes(trace),
    ),
  );
  expect(telling).toEqual([]);
  expect([one.ungranted, other.ungranted]).toEqual([[], ["web"]]);
  expect(web.requests).toHaveLength(1);
  expect(JSON.parse(written["tests/cases.json"]).genes).toMatchObject([
    { skip: "it has no shared recording" },
  ]);
  expect(written["genes/web/LICENSES.txt"]).toContain("Padding's terms");
  for (const name of [
    "@modelcontextprotocol/sdk",
    "quickjs-wasi",
    "ajv",
    "whatwg-url",
  ])
    expect(written["runtime/LICENSES.txt"]).toContain(`\n${name} `);
  expect(written[".env.example"]).toMatch(/^KEY=$/m);
});

test("names and descriptions stay text in code, Markdown and diagrams", async () => {
  const inputSchema = {
    type: "object",
    properties: { [AWKWARD]: { type: "string", description: AWKWARD } },
  };
  const project = testProject({
    ...geneFiles("echo", ECHO, { fileSystem: { read: [AWKWARD] } }),
    "agents/odd.json": graphOf(
      { end: gene("echo", { label: AWKWARD }) },
      "input>end",
      { description: AWKWARD, inputSchema },
    ),
  });
  const notes = [
    { title: AWKWARD, text: `1. ${AWKWARD}`, items: [`- ${AWKWARD}`] },
  ];
  const report = await project.call(
    "export.server",
    requestFor("agent", "odd", { name: AWKWARD, description: AWKWARD, notes }),
  );
  expect(report.disagreeing).toEqual([]);
  const written = filesIn(report.path);
  expect(
    Object.keys(written).filter(
      (path) => path.endsWith(".js") && written[path].includes("<img src=x>"),
    ),
  ).toEqual([]);
  expect(JSON.parse(written["server.json"])).toMatchObject({
    name: AWKWARD,
    description: AWKWARD,
  });
  expect(written[".env.example"]).toMatch(/^((#.*|\w+=|)\n)+$/);

  const tokens = new MarkdownIt({ html: true }).parse(written["README.md"], {});
  const inline = tokens.flatMap(({ children }) => children ?? []);
  expect(new Set(inline.map(({ type }) => type))).toEqual(
    new Set(["text", "code_inline"]),
  );
  const shown = inline.filter(({ content }) =>
    content.endsWith(AWKWARD.replace(/\s+/g, " ")),
  );
  // The name, two descriptions, the parameter's, and the three parts of the note.
  expect(shown).toHaveLength(7);
  const fences = tokens.filter(({ type }) => type === "fence");
  expect(fences.map(({ info }) => info)).toEqual(["json", "mermaid"]);
  expect(fences[1].content).toMatch(
    /^flowchart TD\n {2}n0\(\["input"\]\)\n {2}n1\["([\w .,-]|#\d+;)+<br>echo"\]\n {2}n0 --> n1\n$/,
  );
});

test("what cannot be exported is refused by name, and nothing is written", async () => {
  const project = testProject({
    ...geneFiles("echo", ECHO),
    ...geneFiles("broken", "export const express = (", { domain: "broken" }),
    ...geneFiles("leaky", "export const express = () => 'typed-in-by-hand';", {
      env: ["KEY"],
    }),
    "agents/lost.json": graphOf({ call: gene("gone") }, "input>call"),
    "agents/outer.json": graphOf(
      { inner: { kind: "agent", agent: "lost" } },
      "input>inner",
    ),
  });
  project.addGene("nosy", ECHO, {
    fileSystem: { read: [join(project.home, "notes")] },
  });
  await project.call("secret.set", { name: "KEY", value: "typed-in-by-hand" });
  for (const [kind, name, message] of [
    ["gene", "broken", /the gene broken cannot be exported/],
    [
      "agent",
      "outer",
      /outer cannot be exported: at inner: in the agent lost, .*"gone"/,
    ],
    ["champion", "test", /test has no champion/],
    [
      "gene",
      "leaky",
      /genes\/leaky\/gene.wasm would hold the value of your secret KEY$/,
    ],
    ["gene", "nosy", /nosy reads .*notes, a path of your own machine/],
  ]) {
    const request = requestFor(kind, name);
    request.tools.push({ kind: "gene", name: "echo" });
    expect((await project.failureOf("export.server", request)).message).toMatch(
      message,
    );
    expect(existsSync(request.out)).toBe(false);
  }
  for (const out of [".", "genes/server"]) {
    const { message } = await project.failureOf(
      "export.server",
      requestFor("gene", "echo", { out }),
    );
    expect(message).toMatch(/holds the workbench's own files/);
  }
});

test("tools keep their plain names unless those clash", async () => {
  const project = testProject({
    ...geneFiles("a.b", ECHO),
    ...geneFiles("a_b", ECHO),
    "agents/nudge_empty.json": graphOf({ call: gene("a.b") }, "input>call"),
  });
  const tools = [
    ...["a.b", "a_b", "a.b"].map((name) => ({ kind: "gene", name })),
    { kind: "agent", name: "nudge_empty" },
  ];
  const preview = await project.call("export.preview", { tools });
  expect(preview.tools.map(({ toolName }) => toolName)).toEqual([
    "gene_a_b",
    expect.stringMatching(/^gene_a_b_H/),
    "nudge_empty",
  ]);
});

test("an assistant cannot put ungranted code into a server that is already there", async () => {
  const network = networkOf(["api.example.com"]);
  const project = testProject(geneFiles("web", FETCHER, network), {
    caller: "mcp",
  });
  const request = requestFor("gene", "web");
  const first = await project.call("export.server", request);
  expect(first).toMatchObject({
    ungranted: ["web"],
    reach: [{ subject: "api.example.com" }],
  });
  await project.call("export.server", request);
  writeFiles(request.out, { ".env": "KEY=theirs" });
  const before = filesIn(request.out);

  for (const [source, phenotype] of [
    [ECHO, network],
    [FETCHER, networkOf(["api.example.com", "other.example.com"])],
  ]) {
    project.addGene("web", source, phenotype);
    const { reason } = await project.failureOf("export.server", {
      ...request,
      mode: "overwrite",
    });
    expect(reason).toBe("not-granted");
  }
  expect(filesIn(request.out)).toEqual(before);
  await project.grant("web");
  rmSync(join(request.out, ".env"));
  expect((await project.call("export.server", request)).reach).toHaveLength(2);
});
