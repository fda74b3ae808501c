import Sqlite from "better-sqlite3";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Workbench } from "../index.ts";
import { describeRoundChange } from "../presentation/round-changes.ts";
import { readRounds, writeRound } from "../store/rounds.ts";
import { Store } from "../store/store.ts";
import { arenaOf, doubling, RIGHT, source, SUITE } from "./arena.fixture.ts";
import { temporaryFolder } from "../project.fixture.ts";
import { currentUser } from "../project/user.ts";

const named = (count) =>
  doubling(count).map((one) => ({ name: `n=${one.input}`, ...one }));
const upTo = (most) => `return n > ${most} ? 0 : 2 * n;`;

function rivals() {
  const project = arenaOf(
    { a: upTo(3), b: upTo(2) },
    { [SUITE]: { testCases: named(4) } },
  );
  return {
    ...project,
    rounds: async () =>
      (await project.call("arena.history", { domain: "test" })).rounds,
    async told() {
      const [{ lastChange }] = (await project.call("arena.run")).domains;
      return lastChange && describeRoundChange(lastChange).join("\n");
    },
  };
}

test("a change is told by ranks, cases and fuel, and the grid marks its cases", async () => {
  const { told, addGene, write, call, root } = rivals();
  expect(await told()).toBeUndefined();

  addGene("b", source("for (let i = 0; i < 1e3; i++); return 2 * n;"));
  expect(await told()).toMatch(
    /^b: #2 → #1, champion; now passes 2 cases \(n=3, n=4\); \d+% more fuel .*\na: #1 → #2$/,
  );

  addGene("a", source("return n === 1 ? 0 : 2 * n;"));
  write({ [SUITE]: { testCases: named(6).slice(0, 5).reverse() } });
  expect(await told()).toMatch(
    /^1 case added \(n=5\)\nb: 4\/4 → 5\/5 correct.*\na: now passes 1 case \(n=4\); now fails 1 case \(n=1\)/,
  );
  expect(await call("arena.grid", { domain: "test" })).toMatchObject({
    added: [0],
    columns: [
      { geneName: "b", newlyPassed: [], newlyFailed: [] },
      { geneName: "a", newlyPassed: [1], newlyFailed: [4] },
    ],
  });

  rmSync(join(root, "genes/a"), { recursive: true });
  addGene("c", source(upTo(1)));
  write({ [SUITE]: { testCases: named(4) } });
  expect(await told()).toMatch(
    /^1 case removed\n.*\nc: joined: not admitted\na: left$/,
  );
});

test("only a real change makes a round", async () => {
  const { told, rounds, listed, addGene, write } = rivals();
  await listed();
  expect(await rounds()).toEqual([]);
  await told();
  await told();
  write({ [SUITE]: { testCases: doubling(4).reverse() } });
  await told();
  addGene("a", `// A comment.\n${source(upTo(3))}`);
  await listed();
  await told();
  write({ [SUITE]: "{" });
  await told();
  write({ [SUITE]: { testCases: named(4) } });
  await told();
  expect(await rounds()).toHaveLength(1);
});

test("a gene that was broken in between is compared with its last answers", async () => {
  const { told, addGene } = rivals();
  await told();
  addGene("a", "export const (");
  expect(await told()).toBe("b: #2 → #1, champion\na: #1 → broken");
  addGene("a", source(RIGHT));
  expect(await told()).toContain(
    "a: broken → #1, champion; now passes 1 case (n=4)",
  );
});

test("a change makes one round, whoever measured it and however many saw it", async () => {
  const { told, rounds, addGene, root, home, call } = rivals();
  await told();
  const other = new Workbench({ caller: "mcp", home });
  onTestFinished(() => other.close());
  const elsewhere = (name, input = {}) =>
    other.call(name, input, { project: root });
  addGene("b", source(RIGHT));
  await elsewhere("gene.test", { gene: "b" });
  await Promise.all([
    elsewhere("arena.list"),
    call("arena.list"),
    elsewhere("arena.list"),
  ]);
  const champions = (await rounds()).map(({ places }) => places[0].geneName);
  expect(champions).toEqual(["a", "b"]);
});

test("forged sheets and rounds are not believed, and results without sheets are", async () => {
  const { ranked, listed, rounds, root } = rivals();
  const before = await ranked();
  const db = new Sqlite(join(root, ".rotifer/playground.db"));
  onTestFinished(() => db.close());
  db.exec(`
    UPDATE workbench_sheets SET sheet = replace(sheet, 'wrong', 'passed');
    UPDATE workbench_rounds SET summary = replace(summary, '"a"', '"z"');`);
  expect(await rounds()).toEqual([]);
  const scores = (rows) => rows.map(({ passed, fitness }) => [passed, fitness]);
  expect(scores(await listed())).toEqual(scores(before));
  // As in a database from before there were sheets.
  db.exec("DELETE FROM workbench_sheets");
  expect(scores(await listed())).toEqual(scores(before));
});

test("each domain keeps its latest 200 rounds", () => {
  const store = new Store(temporaryFolder(), currentUser(temporaryFolder()));
  onTestFinished(() => store.close());
  writeRound(store, "quiet", { summary: "only", cases: "" });
  for (let round = 1; round <= 205; round++)
    writeRound(store, "busy", { summary: `${round}`, cases: "" });
  const kept = readRounds(store, "busy", 1000).map(({ summary }) => summary);
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([200, "205", "6"]);
  expect(readRounds(store, "quiet")).toHaveLength(1);
});
