import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

async function hintOf(files) {
  const { run } = testProject(files);
  return run("g", {}).then(
    ({ error }) => error.hint,
    ({ failure }) => failure.hint,
  );
}

test.each([
  "module.exports = function (o) { with (o) return 1; };",
  "module.exports = function () { for (i = 0; i < 2; i++); return i; };",
  "(function () { this.X = 1; })(); module.exports = () => X;",
])("a package that needs sloppy mode is said to: %s", async (code) => {
  const source = `import old from "old"; export const express = (x) => old(x);`;
  expect(
    await hintOf({
      ...geneFiles("g", source),
      "node_modules/old/index.js": code,
    }),
  ).toContain("strict mode, which this package was not written for");
});

test("a slip in the gene's own code is not blamed on a package", async () => {
  const files = geneFiles("g", "export const express = () => nope;");
  expect(await hintOf(files)).toMatch(/^fix the cause/);
});
