import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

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
