import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doubling, SUITE } from "../../arena/arena.fixture.ts";
import { testProject } from "../../project.fixture.ts";
import { treeOf, twoProjects } from "../../publishing/publishing.fixture.ts";
import { networkOf, testServer } from "../../web-server.fixture.ts";
import { doubler, UP_TO_TWO } from "./browse.fixture.ts";

test("a try ranks a gene as the Arena would after installing it, and writes nothing", async () => {
  const { author, reader } = twoProjects(
    doubler("stranger", "return n === 1 || n > 2 ? 2 * n : 0;"),
  );
  await author.call("publish.gene", { gene: "stranger" });
  await expect(
    reader.call("gene.try", { gene: "stranger" }),
  ).rejects.toMatchObject({ failure: { reason: "no-suite" } });
  reader.write({
    ...doubler("mine", UP_TO_TWO),
    ...doubler("broken", "return ("),
    [SUITE]: { testCases: doubling(5) },
  });
  const before = treeOf(reader.root);
  const tried = await reader.call("gene.try", { gene: "stranger" });
  expect(treeOf(reader.root)).toEqual(before);
  expect(existsSync(join(reader.root, ".rotifer"))).toBe(false);
  expect(tried).toMatchObject({
    summary: "It would rank 1 of 3: 2 cases ahead of mine.",
    failed: { count: 1, first: [{ inputPreview: "2" }] },
    gained: { count: 3 },
  });
  expect(
    (await reader.call("registry.downloads", { gene: "stranger" })).total,
  ).toBe(0);

  await reader.call("install.gene", { reference: "stranger" });
  const scores = ({ rankings }) =>
    rankings.map(({ rank, passed, meanFuel, status }) => [
      rank,
      passed,
      meanFuel,
      status,
    ]);
  expect(scores(await reader.call("arena.run"))).toEqual(scores(tried));
  expect(
    (await reader.call("gene.try", { gene: "stranger" })).summary,
  ).toContain("level with stranger");
});

test("a gene on trial reaches nothing, even where a gene of its name has a grant", async () => {
  const site = await testServer();
  const body = `return n === 1 ? 2 : fetch("${site.url}").then(() => 2 * n);`;
  const files = {
    ...doubler("caller", body, networkOf([site.host])),
    [SUITE]: { testCases: doubling(3) },
  };
  const project = testProject(files);
  await project.call("publish.gene", { gene: "caller" });
  await project.grant("caller");
  expect(
    (await project.call("gene.try", { gene: "caller" })).standing,
  ).toMatchObject({ status: "unrecorded", rank: null });
  expect(site.requests).toEqual([]);
});

test("a shipped gene is tried too, in any of the project's domains", async () => {
  const cases = [
    { input: { title: "Crème" }, expectedOutput: { slug: "creme" } },
  ];
  const { call, failureOf } = testProject({
    "arena/urls.json": { testCases: cases },
  });
  expect(
    (await call("gene.try", { gene: "slug-latin", domain: "urls" })).standing,
  ).toMatchObject({
    geneName: "shipped:slug-latin",
    passed: 1,
    safety: 1,
  });
  expect(
    (await failureOf("gene.try", { gene: "slug-latin", domain: "../rotifer" }))
      .reason,
  ).toBe("bad-argument");
});
