import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { arenaOf, doubling, RIGHT, source, SUITE } from "./arena.fixture.ts";

const FILE = "arena-baseline.json";

async function guarded(bodies = { a: RIGHT }) {
  const project = arenaOf(bodies);
  const baselineOf = (name) => async (input?) =>
    (await project.call(name, input)).baseline;
  const update = baselineOf("arena.updateBaseline");
  await update();
  return {
    ...project,
    update,
    check: baselineOf("arena.check"),
    text: () => readFileSync(join(project.root, FILE), "utf8"),
    remove: (path) => rmSync(join(project.root, path), { recursive: true }),
  };
}

test("a lost case fails the check, even when another is won, until the baseline is updated", async () => {
  const { check, update, addGene, text } = await guarded({
    a: "return n === 4 ? 0 : 2 * n;",
  });
  expect((await check()).error).toBeUndefined();
  const before = text();
  addGene("a", source("return n === 2 ? 0 : 2 * n;"));
  expect(await check()).toMatchObject({
    error: { reason: "baseline-lost", message: "test lost 1 case" },
    domains: [
      {
        kept: 2,
        gained: 1,
        lost: [
          {
            name: "2",
            why: "failed",
            message: "expected 4, got 0",
            location: { file: SUITE, line: 7 },
          },
        ],
      },
    ],
  });
  expect(text()).toBe(before);
  expect(await update()).toMatchObject({ written: true });
  expect((await check()).error).toBeUndefined();
});

test("reordering changes nothing, and a new case adds one line", async () => {
  const { check, update, write, text } = await guarded();
  const before = text();
  const turned = doubling(4).map(({ input, expectedOutput }) => ({
    expectedOutput,
    input,
  }));
  write({ [SUITE]: { testCases: turned.reverse() } });
  expect(await update()).toMatchObject({ written: false });

  write({
    [SUITE]: { testCases: [...doubling(5), { input: 0, expectedOutput: 1 }] },
  });
  const { error, domains } = await check();
  expect([error, domains[0].gained]).toEqual([undefined, 1]);
  await update();
  const lines = (all) => all.replaceAll(",", "").split("\n");
  expect(lines(text()).filter((line) => !lines(before).includes(line))).toEqual(
    [expect.stringMatching(/": "5"$/)],
  );
});

test("deleting a case, or loosening what it expects, cannot turn the check green", async () => {
  const { check, write } = await guarded();
  const [one, two] = doubling(2);
  const renamed = { ...two, name: "new name", timeout: 5000 };
  write({
    [SUITE]: { testCases: [one, renamed, { input: 3, expectedSchema: {} }] },
  });
  const { error, domains } = await check();
  expect(error.message).toBe("test lost 2 cases");
  expect(domains[0].lost.map(({ name, why }) => name + why).sort()).toEqual([
    "3edited",
    "4removed",
  ]);
});

test("a new champion is held to the old one's cases", async () => {
  const { check, addGene, write, remove } = await guarded();
  addGene("b", source(RIGHT));
  remove("genes/a");
  const heir = await check();
  expect(heir.error).toBeUndefined();
  expect(heir.domains).toMatchObject([{ champion: "b", formerChampion: "a" }]);

  addGene("b", source("return n > 4 ? 0 : 2 * n;"));
  addGene("c", source("return n < 2 ? 0 : 2 * n;"));
  write({ [SUITE]: { testCases: doubling(7) } });
  expect(await check()).toMatchObject({
    error: { message: "test lost 1 case" },
    domains: [{ champion: "c", lost: [{ name: "1" }] }],
  });
});

test("a domain that loses its champion, its suite or all its genes fails", async () => {
  const { check, addGene, write, remove, failureOf } = await guarded();
  addGene("other", source("return 1;"), { domain: "new" });
  for (const [change, fault] of [
    [() => addGene("a", source("return 0;")), /a: not admitted/],
    [() => addGene("a", "export const ("), /has no champion \(a: /],
    [() => write({ [SUITE]: "{" }), /suite does not load/],
    [() => (remove(SUITE), addGene("b", source(RIGHT))), /no shared suite/],
    [() => (remove("genes/a"), remove("genes/b")), /no gene has this domain/],
  ]) {
    change();
    for (const input of [{}, { domain: "test" }]) {
      const { error, domains } = await check(input);
      expect(error.message).toBe("test lost its champion");
      expect(domains.at(-1).fault).toMatch(fault);
    }
  }
  expect(await failureOf("arena.check", { domain: "new" })).toMatchObject({
    message: expect.stringContaining("nothing would be checked"),
  });
});

test("a baseline that is missing, empty or damaged is an error, and an update mends it", async () => {
  const { failureOf, write, remove, text, update, check } = await guarded();
  const good = text();
  remove(FILE);
  expect(await failureOf("arena.check")).toMatchObject({ reason: "not-found" });
  for (const [contents, message] of [
    ["", /not valid JSON/],
    [{ domains: {} }, /nothing would be checked/],
    [{ domains: { test: { champion: "a", passed: {} } } }, /at least one/],
    [good.replace('"passed"', '"pased"'), /passed is missing/],
    [good.replace(/"[0-9a-f]{12}/, '"x'), /not the id of a case/],
    [`<<<<<<< HEAD\n${good}`, /merge conflict/],
  ]) {
    write({ [FILE]: contents });
    expect((await failureOf("arena.check")).message).toMatch(message);
  }
  expect(
    await failureOf("arena.updateBaseline", { domain: "test" }),
  ).toMatchObject({ reason: "bad-file" });
  await update();
  expect(text()).toBe(good);

  write({ [FILE]: `\ufeff// ours\n${good}`.replaceAll("\n", "\r\n") });
  expect((await check()).domains).toMatchObject([{ kept: 4, lost: [] }]);
  expect(await update()).toMatchObject({ written: false });
});

test("updating one domain keeps the others, and a slip in a file drops none", async () => {
  const { update, addGene, write, text, failureOf } = await guarded();
  addGene("other", source("return 1;"), { domain: "new" });
  addGene("a", source("return 0;"));
  await update({ domain: "new" });
  const both = text();
  expect(Object.keys(JSON.parse(both).domains)).toEqual(["new", "test"]);
  for (const slip of [
    () => addGene("a", "export const ("),
    () => write({ "genes/a/phenotype.json": "{" }),
    () => (addGene("a", source(RIGHT)), write({ [SUITE]: "{" })),
  ]) {
    slip();
    await failureOf("arena.updateBaseline");
    expect(text()).toBe(both);
  }
});

test("with no champion anywhere, no baseline is written", async () => {
  const { failureOf, root } = arenaOf({ a: "return 0;" });
  expect((await failureOf("arena.updateBaseline")).hint).toMatch(/admitted/);
  expect(existsSync(join(root, FILE))).toBe(false);
});
