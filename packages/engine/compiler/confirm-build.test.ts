import { expect, test } from "vitest";
import { doubling, SUITE } from "../arena/arena.fixture.ts";
import { geneFiles, testProject } from "../project.fixture.ts";
import { loudGene, twoProjects } from "../publishing/publishing.fixture.ts";

const isRanked = async ({ call }) =>
  (await call("arena.list")).rankings[0].rank === 1;

test("a gene keeps its rank until a change around it alters its code", async () => {
  const project = testProject({
    ...geneFiles(
      "g",
      `import two from "../../lib/two"; import one from "one"; export const express = (n: number) => n * two * one;`,
      { inferred: true },
    ),
    "lib/two.js": "export default 2;",
    "node_modules/one/index.js": "module.exports = 1;",
    "package.json": {},
    [SUITE]: { testCases: doubling(2) },
  });
  await project.call("arena.run");
  for (const files of [
    { "genes/g/LICENSE": "", "genes/g/.DS_Store": "", "genes/g/in.json": {} },
    { "lib/other.ts": "" },
    { "package.json": { dependencies: { other: "1" } } },
    { "node_modules/one/index.js": "module.exports = 1;" },
  ]) {
    project.write(files);
    expect(await isRanked(project), Object.keys(files)[0]).toBe(true);
  }

  for (const files of [
    { "lib/two.ts": "export default 1 + 1;" },
    { "node_modules/one/index.js": "module.exports = 3 - 2;" },
  ]) {
    project.write(files);
    expect(await isRanked(project), Object.keys(files)[0]).toBe(false);
    await project.call("arena.run");
    expect(await isRanked(project)).toBe(true);
  }
});

test("publishing costs no rank, and nor does a file beside an installed gene", async () => {
  const { author, reader } = twoProjects(loudGene());
  await author.call("arena.run");
  await author.call("publish.gene", { gene: "loud" });
  expect(await isRanked(author)).toBe(true);

  await reader.call("install.gene", { reference: "loud" });
  await reader.call("arena.run");
  reader.write({ "genes/loud/notes.json": {} });
  expect(await isRanked(reader)).toBe(true);
  reader.write({ "genes/loud/index.js": "export const express = () => 1;" });
  expect(await isRanked(reader)).toBe(false);
});
