import Sqlite from "better-sqlite3";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { arenaOf, RIGHT } from "../arena/arena.fixture.ts";
import { Workbench } from "../index.ts";
import { temporaryFolder } from "../project.fixture.ts";

function openDatabase(root) {
  mkdirSync(join(root, ".rotifer"), { recursive: true });
  const db = new Sqlite(join(root, ".rotifer/playground.db"));
  onTestFinished(() => void db.close());
  return db;
}

function anotherWorkbench(project, home) {
  const workbench = new Workbench({ caller: "window", home });
  onTestFinished(() => workbench.close());
  return (name, input = {}) => workbench.call(name, input, { project });
}

test("Rotifer's own tables are left alone", async () => {
  const { root, ranked } = arenaOf({ a: RIGHT });
  const db = openDatabase(root);
  db.exec(
    "CREATE TABLE genes (id, data); INSERT INTO genes VALUES (1, 'x'); PRAGMA user_version = 7",
  );
  expect(await ranked()).toMatchObject([{ rank: 1 }]);
  expect(db.prepare("SELECT * FROM genes").all()).toEqual([
    { id: 1, data: "x" },
  ]);
  expect(db.pragma("user_version", { simple: true })).toBe(7);
  const tables = db
    .prepare("SELECT DISTINCT tbl_name FROM sqlite_schema")
    .pluck()
    .all();
  expect(tables.filter((name) => !name.startsWith("workbench_"))).toEqual([
    "genes",
  ]);
});

test("two workbenches share one database", async () => {
  const { root, home, run, ranked } = arenaOf({ a: RIGHT });
  const other = anotherWorkbench(root, home);
  await Promise.all([run("a", 1), other("gene.run", { gene: "a", input: 2 })]);
  const rankings = await ranked();
  expect((await other("arena.list")).rankings).toEqual(rankings);
  const { runs } = await other("run.list", { gene: "a" });
  expect(runs.map(({ caller }) => caller).sort()).toEqual(["cli", "window"]);
});

test("builds, results and runs of another user are not trusted", async () => {
  const { root, run, ranked } = arenaOf({ a: RIGHT });
  await ranked();
  const { runId } = await run("a", 1);
  const stranger = anotherWorkbench(root, temporaryFolder());
  expect((await stranger("run.list", { gene: "a" })).runs).toEqual([]);
  await expect(stranger("run.get", { runId })).rejects.toThrow("no run");
  expect(
    (await stranger("gene.compile", { gene: "a" })).compileMs,
  ).not.toBeNull();
  expect((await stranger("arena.list")).rankings).toMatchObject([
    { status: "unmeasured" },
  ]);
});

test("a result that was tampered with is measured again", async () => {
  const { root, ranked } = arenaOf({ a: "return 0;" });
  await ranked();
  openDatabase(root).exec(
    "UPDATE workbench_results SET result = replace(result, 'wrong', 'passed')",
  );
  expect(await ranked()).toMatchObject([{ passed: 0 }]);
});
