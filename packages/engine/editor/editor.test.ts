import { Ajv } from "ajv";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { parse } from "jsonc-parser";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject, writeFiles } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";

const ENTRY = "genes/g/index.ts";

const importing = (...specifiers) =>
  specifiers.map((one) => `import "${one}";`).join("\n");

function packageFiles(folder, name, files, manifest = {}) {
  return Object.fromEntries(
    Object.entries({ "package.json": { name, ...manifest }, ...files }).map(
      ([path, text]) => [`${folder}/${path}`, text],
    ),
  );
}

const installed = (name, files, manifest?) =>
  packageFiles(`node_modules/${name}`, name, files, manifest);

async function typesOf(project, input = {}) {
  const { types } = await project.call("editor.imports", {
    paths: [ENTRY],
    ...input,
  });
  const file = (path) => types.files.find((one) => one.path === path);
  return {
    ...types,
    file,
    leads: (path = ENTRY) => Object.fromEntries(file(path).imports),
  };
}

test("imports lead to the declarations of packages, however they are installed", async () => {
  const project = testProject({
    ...geneFiles(
      "g",
      importing(
        "own/sub",
        "@a/plain",
        "hoisted",
        "linked",
        "dep",
        "untyped",
        "../../src/slug.js",
        "./table.json",
      ),
    ),
    "genes/g/table.json": { a: 1 },
    "src/slug.ts": '\ufeffexport * from "./more";\r\n',
    "src/more/index.js": "export const more = 1;",
    ...installed(
      "own",
      {
        "node.d.ts": "",
        "web.d.ts":
          '/// <reference types="node" />\n/// <reference path="./part.d.ts" />\nimport "dep";',
        "part.d.ts": "",
      },
      {
        exports: {
          "./sub": { worker: { types: "./web.d.ts" }, types: "./node.d.ts" },
        },
      },
    ),
    ...packageFiles("node_modules/own/node_modules/dep", "dep", {
      "index.d.ts": "// old",
    }),
    ...installed("dep", { "index.d.ts": "// new" }),
    ...installed("@a/plain", { "index.js": "" }),
    ...installed("@types/a__plain", { "index.d.ts": 'import "node";' }),
    ...installed("@types/node", { "index.d.ts": "" }),
    ...installed("untyped", { "index.js": "" }),
    ...packageFiles("../node_modules/hoisted", "hoisted", { "index.d.ts": "" }),
    ...packageFiles(
      "../elsewhere",
      "linked",
      { "main.ts": "" },
      { main: "main.ts" },
    ),
  });
  symlinkSync(
    join(project.root, "../elsewhere"),
    join(project.root, "node_modules/linked"),
    "junction",
  );

  const { leads, file, files, isPartial } = await typesOf(project);
  expect(leads()).toEqual({
    "own/sub": "node_modules/own/web.d.ts",
    "@a/plain": "node_modules/@types/a__plain/index.d.ts",
    hoisted: "node_modules/hoisted/index.d.ts",
    linked: "node_modules/linked/main.ts",
    dep: "node_modules/dep/index.d.ts",
    "../../src/slug.js": "src/slug.ts",
    "./table.json": "genes/g/table.json",
  });
  expect(leads("src/slug.ts")).toEqual({ "./more": "src/more/index.js" });
  expect(file(leads().dep).text).toBe("// new");
  expect(file(leads("node_modules/own/web.d.ts").dep).text).toBe("// old");
  expect(file("node_modules/own/part.d.ts")).toBeDefined();
  expect(files.filter(({ path }) => path.includes("@types/node"))).toEqual([]);
  expect(isPartial).toBe(false);

  const { names } = await project.call("editor.packages", { dir: "genes/g" });
  expect(names.slice(0, 6)).toEqual([
    "@a/plain",
    "dep",
    "linked",
    "own",
    "untyped",
    "hoisted",
  ]);
});

test("the editor reads nothing that a gene may not import", async () => {
  const project = testProject({
    ...geneFiles(
      "g",
      importing(
        "../../../outside.ts",
        "../../.hidden/a.ts",
        "./link/a.ts",
        "sly",
        "./testsuite.json",
        "loose/a.ts",
        "a\\0b",
        "x".repeat(5000),
      ),
    ),
    "genes/g/testsuite.json": {},
    "../outside.ts": "// private",
    "../folder/a.ts": "// private",
    ".hidden/a.ts": "// private",
    ...installed("sly", {}, { types: "../../../outside.ts" }),
  });
  for (const link of ["genes/g/link", "node_modules/loose"])
    symlinkSync(
      join(project.root, "../folder"),
      join(project.root, link),
      "junction",
    );
  const { files } = await typesOf(project, {
    paths: [ENTRY, ".hidden/a.ts", "../outside.ts"],
  });
  expect(files.map(({ path }) => path)).toEqual([ENTRY]);
});

test("types follow unsaved imports, new packages and saved files, within a limit", async () => {
  const project = testProject(geneFiles("g", ""));
  const edits = [{ path: ENTRY, text: importing("late", "./big.json") }];
  const first = await typesOf(project, { edits });
  expect(first.leads()).toEqual({});
  expect(
    await project.call("editor.imports", {
      paths: [ENTRY],
      edits,
      unless: first.version,
    }),
  ).toEqual({ types: null });

  for (const text of ["// one", "// another"]) {
    project.write(installed("late", { "index.d.ts": text }));
    const { file, leads } = await typesOf(project, { edits });
    expect(file(leads().late).text).toBe(text);
  }

  project.write({ "genes/g/big.json": " ".repeat(17 * 2 ** 20) });
  const { isPartial, leads } = await typesOf(project, { edits });
  expect([isPartial, Object.keys(leads())]).toEqual([true, ["late"]]);
});

async function schemasOf(phenotype) {
  const project = testProject(geneFiles("g", "", phenotype));
  const schemas = await project.call("editor.schemas", { gene: "g" });
  const accepts = (name, value) =>
    new Ajv({ strict: false }).validate(
      JSON.parse(JSON.stringify(schemas[name])),
      value,
    );
  return { ...schemas, accepts };
}

test("a suite's schema holds the gene's, except for a case that expects a refusal", async () => {
  const { accepts } = await schemasOf({
    inputSchema: {
      properties: { title: { $ref: "#/$defs/text" } },
      required: ["title"],
      $defs: { text: { type: "string" } },
    },
    outputSchema: { type: "number" },
  });
  const cases = [
    [{ input: { title: "a" }, expectedOutput: 1 }, true],
    [{ input: { title: 1 } }, false],
    [{ input: { title: "a" }, expectedOutput: "1" }, false],
    [{ input: { title: "a" }, expected: 1 }, false],
    [{ input: { title: "a" }, expectedSchema: { type: "text" } }, false],
    [{ input: {}, expectedRefusal: true }, true],
    [{ input: {}, expectedOutput: { __rotifer_error: "no" } }, true],
  ];
  expect(
    cases.map(([one]) => [one, accepts("suite", { testCases: [one] })]),
  ).toEqual(cases);
});

test("a broken gene has a phenotype's schema, which accepts the genes that ship", async () => {
  const { accepts } = await schemasOf({ version: "one" });
  const shipped = new URL("../assets/genes/", import.meta.url);
  const phenotypes = readdirSync(shipped, { recursive: true })
    .filter((path) => /genesis-.*phenotype\.json$/.test(path))
    .map((path) => parse(readFileSync(new URL(path, shipped), "utf8")));
  expect(phenotypes.filter((one) => !accepts("phenotype", one))).toEqual([]);
  for (const fidelity of ["native", "HYBRID"])
    expect(accepts("phenotype", { ...phenotypes[0], fidelity })).toBe(true);
  for (const fault of [
    { version: "one" },
    { fidelity: "natives" },
    { inputSchema: { required: "a" } },
  ])
    expect(accepts("phenotype", { ...phenotypes[0], ...fault })).toBe(false);
});

test("a hostile schema reaches the editor small, without patterns or references, and no stricter", async () => {
  const { url, requests } = await testServer();
  const self = { $ref: "#/$defs/bomb" };
  const { input, accepts } = await schemasOf({
    inputSchema: {
      $schema: `${url}/draft`,
      properties: {
        slow: {
          type: "string",
          pattern: "^(a+)+$",
          markdownDescription: "![](x)",
        },
        remote: { $ref: `${url}/schema.json` },
        bomb: self,
        either: { oneOf: [{ pattern: "^a" }, { pattern: "^b" }] },
        map: {
          patternProperties: { "^(x+)+$": {} },
          additionalProperties: false,
        },
      },
      $defs: {
        bomb: { description: "x".repeat(9000), anyOf: Array(50).fill(self) },
      },
    },
  });
  const text = JSON.stringify(input);
  expect(text).not.toMatch(/"(\$ref|\$schema|pattern\w*|markdown\w*)"|http:/);
  expect(requests).toEqual([]);
  expect(text.length).toBeLessThan(600_000);
  expect(input.properties.slow.description).toBe("Must match ^(a+)+$");
  expect(accepts("input", { either: "a", map: { x: 1 }, remote: 1 })).toBe(
    true,
  );
  expect(accepts("input", { slow: 1 })).toBe(false);
});

test("an artifact lists its parts, and its code by package", async () => {
  const project = testProject({
    ...geneFiles(
      "g",
      'import { text } from "big"; import { join } from "node:path"; export const express = () => join(text);',
    ),
    ...installed("big", {
      "index.js": `export const text = \`${"ab\n".repeat(20_000)}\`; export const unused = "${"x".repeat(9000)}";`,
    }),
  });
  const { size, sections, imports, exports, bundle, path } = await project.call(
    "gene.artifact",
    { gene: "g" },
  );
  const module = new WebAssembly.Module(readFileSync(path));
  expect(WebAssembly.Module.imports(module)).toMatchObject(imports);
  expect(WebAssembly.Module.exports(module)).toMatchObject(exports);
  const inSections = sections.reduce((sum, one) => sum + one.size, 0);
  expect(size - inSections).toBeGreaterThan(0);
  expect(size - inSections).toBeLessThan(300);
  expect(bundle.map(({ name }) => name).sort()).toEqual([
    "Node's modules",
    "big",
    ENTRY,
    "the bundler's glue",
  ]);
  expect(bundle[0]).toMatchObject({ name: "big", kind: "package" });
  expect(bundle[0].size / 60_000).toBeCloseTo(1, 2);
});

test("a skill's artifact can be listed too", async () => {
  const phenotype = "genes/g/phenotype.json";
  const { call } = testProject({
    [phenotype]: geneFiles("g", "")[phenotype],
    "genes/g/SKILL.md": "---\nname: g\ndescription: Greets.\n---\nSay hello.\n",
  });
  const { bundle } = await call("gene.artifact", { gene: "g" });
  expect(bundle.length).toBeGreaterThan(0);
});

test("a file is renamed, deleted and restored with its edits, and never over another", async () => {
  const { call, failureOf, root, write } = testProject({
    ...geneFiles("g", ""),
    "genes/g/a.ts": "a",
  });
  const drafted = async () =>
    (await call("draft.list")).drafts.map(({ path }) => path);
  const path = "genes/g/parts/b.ts";
  await call("draft.save", {
    path: "genes/g/a.ts",
    text: "b",
    baseVersion: null,
  });
  for (const [to, reason] of [
    [ENTRY, "already-exists"],
    [".git/a", "outside-project"],
    ["../a", "outside-project"],
  ])
    expect(
      await failureOf("file.rename", { path: "genes/g/a.ts", to }),
    ).toMatchObject({ reason });
  expect(await failureOf("file.delete", { path: "genes/g" })).toMatchObject({
    reason: "not-found",
  });
  await call("file.rename", { path: "genes/g/a.ts", to: path });
  expect(await drafted()).toEqual([path]);

  const { trashId } = await call("file.delete", { path });
  expect([existsSync(join(root, path)), await drafted()]).toEqual([false, []]);
  write({ [path]: "new" });
  expect(await failureOf("file.restore", { trashId, path })).toMatchObject({
    reason: "already-exists",
  });
  rmSync(join(root, path));
  await call("file.restore", { trashId, path });
  expect([readFileSync(join(root, path), "utf8"), await drafted()]).toEqual([
    "a",
    [path],
  ]);
});

test("a gene that is deleted under unsaved edits can be put back whole, until they are dropped", async () => {
  const bytes = Buffer.of(0, 255);
  const { call, root } = testProject({
    ...geneFiles("g", "saved"),
    "genes/g/data/a.bin": bytes,
  });
  const dir = "genes/g";
  const draft = { path: ENTRY, text: "edited", baseVersion: null };
  await call("draft.save", draft);
  rmSync(join(root, dir, "data/a.bin"));
  expect(await call("draft.recoverFolder", { dir })).toEqual({ paths: [] });

  rmSync(join(root, dir), { recursive: true });
  await call("draft.save", draft);
  mkdirSync(join(root, dir));
  writeFiles(root, { [ENTRY]: "newer" });
  expect(await call("draft.recoverFolder", { dir })).toEqual({
    paths: ["genes/g/data/a.bin", "genes/g/phenotype.json"],
  });
  expect(readFileSync(join(root, dir, "data/a.bin"))).toEqual(bytes);
  expect(readFileSync(join(root, ENTRY), "utf8")).toBe("newer");

  await call("draft.discard", { path: ENTRY });
  rmSync(join(root, dir), { recursive: true });
  expect(await call("draft.recoverFolder", { dir })).toEqual({ paths: [] });
});
