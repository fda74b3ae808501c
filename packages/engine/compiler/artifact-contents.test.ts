import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

test("an artifact lists its parts, and its code by package", async () => {
  const project = testProject({
    ...geneFiles(
      "g",
      'import { text } from "big"; import { join } from "node:path"; export const express = () => join(text);',
    ),
    "node_modules/big/package.json": { name: "big" },
    "node_modules/big/index.js": `export const text = \`${"ab\n".repeat(20_000)}\`; export const unused = "${"x".repeat(9000)}";`,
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
    "genes/g/index.ts",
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
