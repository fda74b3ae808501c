import { expect, test } from "vitest";
import {
  LOUD,
  loudGene,
  twoProjects,
} from "../publishing/publishing.fixture.ts";
import { layOut } from "../registry/source-layout.ts";
import { networkOf } from "../web-server.fixture.ts";

test("nothing is written that the user's editor, test runner or assistant would pick up", () => {
  const kept = ["index.ts", "app.config.ts", "latest.ts", "testsuite.json"];
  const files = new Map(
    [
      ...kept,
      ...["prettier.config.js", "a/eslint.config.mjs", "package.json"],
      ...["test/a.js", "a_test.js", "test-a.mjs", "a.spec.ts", "conftest.py"],
      ...["AGENTS.md", "CLAUDE.local.md"],
    ].map((path) => [`g/${path}`, Buffer.of()]),
  );
  expect([...layOut({ dir: "g", files, packages: [] }).keys()]).toEqual(kept);
});

test("a rollback does not hand a fork's grant to the published artifact", async () => {
  const { author } = twoProjects(loudGene(LOUD, networkOf(["example.com"])));
  await author.call("publish.gene", { gene: "loud" });
  await author.call("install.gene", { reference: "loud", name: "theirs" });
  await author.call("install.fork", { gene: "theirs" });
  await author.grant("theirs", { trustEdits: true });
  await author.call("gene.rollback", { gene: "theirs" });
  expect(await author.call("grant.status", { gene: "theirs" })).toMatchObject({
    state: "not-granted",
  });
});

test("an install tells of the rivals that it may displace, and of own work that leaves the snapshot", async () => {
  const { author } = twoProjects(loudGene());
  await author.call("publish.gene", { gene: "loud" });
  const install = async (name) =>
    (
      await author.call("install.gene", {
        reference: "loud",
        force: true,
        name,
      })
    ).notes;
  expect(await install()).toEqual([]);
  expect(await install()).toEqual([
    "The snapshot of your own earlier loud has moved to .rotifer/trash/.",
  ]);
  expect(await install()).toEqual([]);
  expect(await install("other")).toEqual([
    expect.stringContaining("champion will run it"),
  ]);
});
