import { readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject, writeFiles } from "../project.fixture.ts";

const PHENOTYPE = "genes/g/phenotype.json";
const INDEX = "genes/g/index.ts";
const INFERRED = { inferred: true };

const echoing = (fields) =>
  `export const express = (input: ${fields}) => input;`;
const read = ({ root }, path = PHENOTYPE) =>
  readFileSync(join(root, path), "utf8");
const compile = (project) => project.call("gene.compile", { gene: "g" });

async function fieldsOf(project, name = "inputSchema") {
  const { phenotype } = await project.call("gene.inspect", { gene: "g" });
  return Object.keys(phenotype[name].properties);
}

test("a run is checked against the types as they are now, imported ones too", async () => {
  const project = testProject({
    [INDEX]: `import type { In } from "../../src/in.ts";\n${echoing("In")}`,
    [PHENOTYPE]: { domain: "test", version: "1.0.0", ...INFERRED },
    "src/in.ts": "export interface In { a: string }",
  });
  expect((await project.run("g", { a: "x" })).ok).toBe(true);
  project.write({ "src/in.ts": "export interface In { a: number }" });
  expect((await project.run("g", { a: "x" })).error.kind).toBe("invalid-input");

  const { ctimeMs } = statSync(join(project.root, PHENOTYPE));
  expect((await compile(project)).compileMs).toBeNull();
  project.write({ "src/in.ts": "export interface In { a: number; }" });
  expect((await project.run("g", { a: 1 })).output).toEqual({ a: 1 });
  expect(statSync(join(project.root, PHENOTYPE)).ctimeMs).toBe(ctimeMs);
});

test("the rest of the file, and comments inside a schema, stay as they were saved", async () => {
  const start = `\ufeff// Ours.\r\n{\r\n\t"domain": "test", // why\r\n\t"odd": [1,   2],\r\n\t"version": "1.0.0",\r\n`;
  const project = testProject({
    [INDEX]: echoing("{ a: 1 }"),
    [PHENOTYPE]: `${start}\t"inferred": true,\r\n}\r\n`,
  });
  await compile(project);
  project.write({
    [PHENOTYPE]: read(project).replace(`"a": {`, `"a": { // the first`),
    [INDEX]: echoing("{ a: 1; b: 2 }"),
  });
  await compile(project);
  expect(await fieldsOf(project)).toEqual(["a", "b"]);
  const text = read(project);
  expect(text.startsWith(start)).toBe(true);
  expect(text).toContain("// the first");
  expect(text).not.toMatch(/[^\r]\n/);
});

test("a phenotype that is not marked is never touched", async () => {
  const project = testProject(geneFiles("g", echoing("{ a: Date }")));
  const before = read(project);
  await compile(project);
  expect(read(project)).toBe(before);
});

test("a schema that a person edits is kept until they give it back, and the other goes on following", async () => {
  const project = testProject(geneFiles("g", echoing("{ a: 1 }"), INFERRED));
  await compile(project);
  const edited = JSON.parse(read(project));
  edited.inputSchema.maxProperties = 3;
  project.write({ [PHENOTYPE]: edited, [INDEX]: echoing("{ b: Date }") });
  expect((await compile(project)).notes).toEqual([
    expect.stringContaining("inputSchema has been edited"),
  ]);
  const kept = JSON.parse(read(project));
  expect(kept.inputSchema).toEqual(edited.inputSchema);
  expect(await fieldsOf(project, "outputSchema")).toEqual(["b"]);

  kept.inferred.inputSchema = true;
  project.write({ [PHENOTYPE]: kept, [INDEX]: echoing("{ c: 1 }") });
  expect((await compile(project)).notes).toEqual([]);
  expect(await fieldsOf(project)).toEqual(["c"]);
});

test("source that does not parse or cannot be described leaves the schemas alone, and a function that only throws compiles", async () => {
  const project = testProject(geneFiles("g", echoing("{ a: 1 }"), INFERRED));
  await compile(project);
  const before = read(project);
  for (const [fields, reason] of [
    ["{ b: ", "build-failed"],
    ["{ b: bigint }", "bad-type"],
  ]) {
    project.write({ [INDEX]: echoing(fields) });
    const failure = await project.failureOf("gene.compile", { gene: "g" });
    expect(failure.reason).toBe(reason);
    expect(read(project)).toBe(before);
  }
  project.write({ [INDEX]: "export function express() { throw Error(); }" });
  expect((await project.run("g")).error.kind).toBe("threw");
});

test("another checkout rewrites nothing, and gives the same artifact", async () => {
  const source = echoing(`{\n/** One,\n * two. */\na: "y" | "x" }`);
  const first = testProject(geneFiles("g", source, INFERRED));
  const { sha256 } = await compile(first);
  const text = read(first).replaceAll("\n", "\r\n");
  const second = testProject({
    [INDEX]: source.replaceAll("\n", "\r\n"),
    [PHENOTYPE]: text,
  });
  expect((await compile(second)).sha256).toBe(sha256);
  expect(read(second)).toBe(text);
});

test("a gene that returns its own phenotype settles", async () => {
  const source = `import own from "./phenotype.json"; export const express = () => ({ own });`;
  const project = testProject(geneFiles("g", source, INFERRED));
  await compile(project);
  await compile(project);
  expect((await compile(project)).compileMs).toBeNull();
});

test("a save in the window that changes the schemas keeps the grant", async () => {
  const phenotype = { ...INFERRED, env: [{ name: "PLACE", secret: false }] };
  const project = testProject(geneFiles("g", echoing("{ a: 1 }"), phenotype), {
    caller: "window",
  });
  await project.grant("g");
  const { version } = await project.call("file.read", { path: INDEX });
  await project.call("file.write", {
    path: INDEX,
    text: echoing("{ b: 1 }"),
    baseVersion: version,
  });
  expect(await fieldsOf(project)).toEqual(["b"]);
  const state = async () =>
    (await project.call("grant.status", { gene: "g" })).state;
  expect(await state()).toBe("granted");
  project.write({ [INDEX]: echoing("{ c: 1 }") });
  expect(await state()).toBe("code-changed");
});

test("a gene that is written with no schemas follows its types, and its revision stays usable", async () => {
  const project = testProject({}, { caller: "mcp" });
  const write = (fields, revision?) =>
    project.call("gene.write", {
      name: "g",
      source: echoing(fields),
      revision,
    });
  const { revision } = await write("{ a: string }");
  expect(await write("{ pair: [1, string | null] }", revision)).toMatchObject({
    changed: ["index.ts", "phenotype.json"],
    tests: { failed: 0 },
  });
  expect(await fieldsOf(project)).toEqual(["pair"]);
  await project.call("gene.rollback", { gene: "g" });
  expect(await fieldsOf(project)).toEqual(["a"]);
});

test("a schema that is written after a first compile failed is kept, and the other is inferred", async () => {
  const project = testProject({}, { caller: "mcp" });
  const write = (edit) => project.call("gene.write", { name: "g", ...edit });
  await write({ source: echoing("{ a: ") });
  const inputSchema = { type: "object", maxProperties: 1 };
  await write({ source: echoing("{ a: 1 }"), phenotype: { inputSchema } });
  expect(JSON.parse(read(project)).inputSchema).toEqual(inputSchema);
  expect(await fieldsOf(project, "outputSchema")).toEqual(["a"]);
});

test("a rival that takes inferred schemas is tested on inputs that fit them", async () => {
  const source = `export const express = ({ at }: { at: [string, number] }) => ({ size: at[0].length });`;
  const project = testProject({
    ...geneFiles("g", source, INFERRED),
    "src/size.ts": source,
  });
  await compile(project);
  const domain = "test";
  await project.call("gene.wrap", {
    name: "wrapped",
    from: "src/size.ts",
    domain,
  });
  await project.call("gene.write", {
    name: "written",
    source,
    phenotype: { domain },
  });
  await project.call("gene.create", { name: "started", domain });
  project.write({ "genes/started/index.ts": source });
  for (const gene of ["wrapped", "written", "started"])
    expect(await project.call("gene.test", { gene })).toMatchObject({
      success: true,
    });
});

test("a new gene's schemas are those of its types already", async () => {
  const project = testProject();
  await project.call("gene.create", { name: "g", domain: "test" });
  const before = read(project);
  await compile(project);
  expect(read(project)).toBe(before);
  project.write({ [INDEX]: echoing("{ b: 1 }") });
  await compile(project);
  expect(await fieldsOf(project)).toEqual(["b"]);
});

const PRIVATE = `export type Word = "sesame";`;

test.each([
  "../../.private/word.ts",
  "../../../outside.ts",
  "./link.ts",
  "./testsuite.json",
])("types are not read from %s, which the bundler refuses", async (path) => {
  const source = `import type { Word } from "${path}";\n${echoing(`{ all: typeof import("${path}"); word: Word }`)}`;
  const project = testProject({
    ...geneFiles("g", source, INFERRED),
    ".private/word.ts": PRIVATE,
    "genes/g/testsuite.json": { testCases: [{ input: { sesame: 1 } }] },
  });
  writeFiles(project.root, { "../outside.ts": PRIVATE });
  symlinkSync(
    join(project.root, "../outside.ts"),
    join(project.root, "genes/g/link.ts"),
  );
  const failure = await project.failureOf("gene.compile", { gene: "g" });
  expect(failure.message).toMatch(/Word, which cannot be found/);
  expect(JSON.stringify(failure) + read(project)).not.toContain("sesame");
});

test.each([
  ["t.ts", `import type { Word } from "../../src/word.ts";`],
  ["t.ts", `export type T = import("../../src/word.ts").Word;`],
  ["t.d.ts", `export type * from "../../src/word.ts";`],
  ["t.ts", `/// <reference path="../../src/word.ts" />`],
  ["t.js", `/** @import { Word } from "../../src/word.ts" */ export {};`],
  ["t.js", `/** @type {import("../../src/word.ts").Word} */ export let w;`],
])(
  "an assistant cannot reach the project's types: %s, %s",
  async (file, text) => {
    const project = testProject({ "src/word.ts": PRIVATE }, { caller: "mcp" });
    const edit = { name: "g", source: echoing("1"), files: { [file]: text } };
    expect((await project.failureOf("gene.write", edit)).reason).toBe(
      "import-denied",
    );
  },
);
