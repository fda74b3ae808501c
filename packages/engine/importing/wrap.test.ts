import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

const read = ({ root }, path) => readFileSync(join(root, path), "utf8");
const wrap = (project, name, more = {}) =>
  project.call("gene.wrap", { name, ...more });
const objectOf = (key, type = "string") => ({
  type: "object",
  properties: { [key]: { type } },
  required: [key],
});

function withPackages() {
  const project = testProject();
  const packages = fileURLToPath(
    new URL("../../../node_modules", import.meta.url),
  );
  symlinkSync(packages, join(project.root, "../node_modules"), "junction");
  return project;
}

const LIBRARY = `
export async function joinUp(first: string, gap = "-", ...more: string[]) { return [first, ...more].join(gap); }
export const total = ({ prices }: { prices: number[] }) => ({ sum: prices.reduce((a, b) => a + b, 0) });
export function count(a: number, b?: number) { return arguments.length; }
export function pair(n: number, ...rest: [string, boolean]) { return [n, ...rest]; }
export function pick(test: () => boolean): string;
export function pick(text: string, at?: number): string;
export function pick(when: Date): string;
export function pick(one: any, at = 0) { return one[at]; }
export function find(key: string): { key: string } | undefined { return key ? { key } : undefined; }
export default function answer() { return 42; }`;

test("functions of every shape become genes that run, pass their tests and type-check", async () => {
  const project = testProject({ "my code/é.ts": LIBRARY });
  const runs = [
    ["join-up", { first: "a", more: ["b"] }, { result: "a-b" }],
    ["total", { prices: [1, 2] }, { sum: 3 }],
    ["count", { a: 1 }, { result: 1 }],
    ["pair", { n: 1, rest: ["a", true] }, { result: [1, "a", true] }],
    ["find", { key: "" }, {}],
    ["answer", {}, { result: 42 }],
    ["pick", { text: "abc", at: 1 }, { result: "b" }],
  ];
  for (const [name, input, output] of runs) {
    expect((await wrap(project, name)).firstCase.expectedOutput).toBeDefined();
    expect((await project.run(name, input)).output, name).toEqual(output);
  }
  expect(await project.call("gene.test", { gene: "pair" })).toMatchObject({
    passed: 2,
    failed: 0,
  });
  const program = ts.createProgram(
    runs.map(([name]) => join(project.root, `genes/${name}/index.ts`)),
    {
      strict: true,
      noEmit: true,
      allowImportingTsExtensions: true,
      types: [],
      lib: ["lib.es2022.d.ts"],
      skipLibCheck: true,
    },
  );
  expect(
    ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText),
  ).toEqual([]);
});

test("the function is imported, so its code, types and JSDoc are followed", async () => {
  const source = (type, body) => `/** Scales.
 * @param {${type}} value What to scale.
 * @param {number} [by=2] */
exports.scale = function (value, by = 2) { return this.unit + ${body}; };
exports.unit = "m";`;
  const project = testProject({ "lib.cjs": source("number", "value * by") });
  const { inputSchema, files } = await wrap(project, "scale");
  expect(inputSchema.properties).toEqual({
    value: { type: "number", description: "What to scale." },
    by: { type: "number", default: 2 },
  });
  expect(JSON.parse(files["phenotype.json"]).description).toBe("Scales.");
  project.write({ "lib.cjs": source("string", "value.repeat(by)") });
  expect((await project.run("scale", { value: "a" })).output).toEqual({
    result: "maa",
  });
});

test.each([
  [
    "semver#satisfies",
    { version: "1.4.0", range: "^1.2" },
    true,
    { version: 1, range: "1" },
  ],
  [
    "lodash#kebabCase",
    { string: "Crème Brûlée" },
    "creme-brulee",
    { string: 1 },
  ],
  ["lodash#chunk", { array: [1, 2, 3], size: 2 }, [[1, 2], [3]], { array: 1 }],
  ["marked#marked", { src: "*a*" }, "<p><em>a</em></p>\n", {}],
  [
    "csv-parse/sync#parse",
    { input: "a;b", options: { delimiter: ";" } },
    [["a", "b"]],
    { input: [] },
  ],
  [
    "diff#diffWords",
    { oldStr: "a", newStr: "A", options: { ignoreCase: true } },
    [{ value: "A", count: 1, added: false, removed: false }],
    { oldStr: "a", newStr: "A", options: { ignoreCase: "yes" } },
  ],
])(
  "%s is wrapped from its types, and runs unedited",
  async (from, input, result, bad) => {
    const project = withPackages();
    const wrapped = await wrap(project, "g", { from });
    expect(wrapped.firstCase.expectedOutput).toBeDefined();
    expect(await project.run("g", input)).toMatchObject({
      ok: true,
      output: { result },
    });
    expect((await project.run("g", bad)).error.kind).toBe("invalid-input");
  },
);

test("a package's functions are listed, and one with no types takes a list of arguments", async () => {
  const project = withPackages();
  const { functions } = await project.call("code.exports", { module: "uuid" });
  expect(functions.find(({ name }) => name === "version")).toMatchObject({
    parameters: ["uuid: string"],
    returns: "number",
  });
  project.write({
    "node_modules/bare/index.js": "exports.add = (a, b) => a + b;",
  });
  const { firstCase, notes } = await wrap(project, "add", {
    from: "bare#add",
    input: { args: [1, 2] },
  });
  expect(firstCase.expectedOutput).toEqual({ result: 3 });
  expect(notes[0]).toMatch(/bare has no types/);
});

test("a gene that joins rivals takes their schemas, and is told what does not fit", async () => {
  const schemas = {
    inputSchema: objectOf("title"),
    outputSchema: objectOf("slug"),
  };
  const project = testProject({
    ...geneFiles(
      "old",
      "export const express = () => ({ slug: '' });",
      schemas,
    ),
    "arena/test.json": {
      testCases: [{ input: { title: "Ab" }, expectedOutput: { slug: "ab" } }],
    },
    "lib.ts": `export const lower = (text: string, trim = false) => text.toLowerCase();
export const cut = (text: string, at: number) => at;`,
  });
  expect(await wrap(project, "lower", { domain: "test" })).toMatchObject({
    ...schemas,
    rival: "old",
    adapt: [],
    firstCase: { input: { title: "Ab" }, expectedOutput: { slug: "ab" } },
  });
  const { rankings } = await project.call("arena.run", { domain: "test" });
  expect(rankings[0].geneName).toBe("lower");
  expect(await wrap(project, "cut", { domain: "test" })).toMatchObject({
    firstCase: null,
    adapt: expect.arrayContaining([
      "in the function's input, at is required, but nothing gives it",
      "in the gene's output, slug is required, but nothing gives it",
    ]),
  });
  const own = {
    name: "own",
    from: "lib.ts#cut",
    domain: "test",
    ownSchemas: true,
  };
  expect((await project.call("gene.previewWrap", own)).schemasFrom).toBe(
    "types",
  );
  expect(existsSync(join(project.root, "genes/own"))).toBe(false);
});

test("the first case is never one that failed, or that would not pass again", async () => {
  const project = testProject({
    "lib.ts": `export const roll = () => Math.random();
export function picky(word: string) { if (word !== "ok") throw new Error("not ok"); return 1; }`,
  });
  expect((await wrap(project, "roll")).firstCase).toEqual({ input: {} });
  expect(await wrap(project, "picky")).toMatchObject({
    firstCase: null,
    notes: [expect.stringContaining("not ok")],
  });
});

test("what a folder has is kept", async () => {
  const phenotype = `{ // mine\n  "domain": "a",\n  "version": "2.0.0", "inputSchema": {}, "outputSchema": {}\n}`;
  const source = "export const express = (i: { n: number }) => ({ n: -i.n });";
  const project = testProject({
    "genes/whole/index.ts": source,
    "genes/whole/phenotype.json": phenotype,
    "genes/bare/index.ts": source,
    "genes/odd/index.ts": "export const express = (i: { at: Date }) => i;",
    "lib.ts": "export const bare = () => 1;",
  });
  expect((await wrap(project, "whole")).files).toEqual({});
  await wrap(project, "whole", { domain: "b" });
  expect(read(project, "genes/whole/phenotype.json")).toBe(
    phenotype.replace('"a"', '"b"'),
  );
  expect(await wrap(project, "bare")).toMatchObject({
    kind: "existing",
    inputSchema: objectOf("n", "number"),
    firstCase: { input: { n: 2 }, expectedOutput: { n: -2 } },
  });
  const again = { name: "bare", from: "lib.ts#bare" };
  expect((await project.failureOf("gene.wrap", again)).reason).toBe(
    "already-exists",
  );
  expect(read(project, "genes/bare/index.ts")).toBe(source);
  expect(await wrap(project, "odd")).toMatchObject({
    schemasFrom: "nothing",
    notes: [expect.stringContaining("input.at has the type Date")],
  });
  expect((await wrap(project, "fresh")).kind).toBe("scaffold");
  expect((await project.run("fresh", { text: " a" })).output).toEqual({
    text: "a",
  });
});

test.each([
  [{ name: "twin" }, /2 functions are named like twin/],
  [{ from: "a.ts#gone" }, /exports no function named gone/],
  [{ from: "a.ts" }, /exports several functions/],
  [{ from: "a.ts#age" }, /input.born has the type Date/],
  [{ from: "a.ts#twin", input: { n: "1" } }, /must be number/],
  [{ from: "loads.ts" }, /at load/],
  [{ from: "src/none.ts#f" }, /no file src\/none.ts/],
  [{ from: "no-such-package#f" }, /no-such-package is not installed/],
  [{ from: ".hidden/a.ts#f" }, /dot-file/],
  [{ from: "../outside.ts#f" }, /outside the project/],
  [{ name: "begun", from: "loads.ts" }, /at load/],
])("a wrap that fails leaves nothing: %j", async (request, message) => {
  const project = testProject({
    "a.ts": "export const twin = (n: number) => n, age = (born: Date) => 1;",
    "b.ts": "export const twin = (n: number) => -n;",
    "loads.ts": `export const f = () => 1; throw new Error("at load");`,
    ".hidden/a.ts": "export const f = () => 1;",
    "../outside.ts": "export const f = () => 1;",
    "genes/begun/notes.md": "Mine.",
  });
  const failure = await project.failureOf("gene.wrap", {
    name: "g",
    ...request,
  });
  expect(failure.message).toMatch(message);
  expect(readdirSync(join(project.root, "genes"), { recursive: true })).toEqual(
    ["begun", join("begun", "notes.md")],
  );
});

test("an assistant's wrap opens one function to it, and not the rest of the file", async () => {
  const project = testProject(
    { "lib.ts": `export const KEY = "sesame", one = () => 1;` },
    { caller: "mcp" },
  );
  const { files } = await wrap(project, "one");
  const shim = `export { KEY } from "../../lib.ts";`;
  for (const text of [shim, files["shim.ts"] + shim]) {
    const edit = { name: "one", files: { "shim.ts": text } };
    expect((await project.failureOf("gene.write", edit)).reason).toBe(
      "import-denied",
    );
  }
  const source = `// Mine.\n${files["index.ts"]}`;
  const { tests } = await project.call("gene.write", { name: "one", source });
  expect(tests.failed).toBe(0);
});
