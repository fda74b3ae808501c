import Sqlite from "better-sqlite3";
import { createHmac } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Workbench } from "../index.ts";
import { geneFiles, temporaryFolder, testProject } from "../project.fixture.ts";
import { currentUser, readSealKey } from "../project/user.ts";
import { MIGRATIONS } from "./migrations.ts";

const ECHO = geneFiles(
  "echo",
  `export function express(input) {
    if (input.log) console.log(input.log.toUpperCase() + "!");
    if (input.fail) throw new Error("no luck");
    return input.text;
  }`,
);
const RELAY = {
  "agents/relay.json": {
    nodes: [
      { id: "input", kind: "input" },
      { id: "step", kind: "gene", gene: "echo" },
      { id: "output", kind: "output" },
    ],
    wires: [
      { from: "input", to: "step" },
      { from: "step", to: "output" },
    ],
  },
};

function another(project, home, caller = "mcp") {
  const workbench = new Workbench({ caller, home });
  onTestFinished(() => workbench.close());
  return (name, input = {}, client = undefined) =>
    workbench.call(name, input, { project, client });
}

test("runs of genes and agents from all processes are one history, which can be filtered and searched", async () => {
  const { root, home, call, run } = testProject({ ...ECHO, ...RELAY });
  const ide = another(root, home);
  const first = await run("echo", { text: 'Crème "brûlée" 100% C:\\x' });
  const failed = await run("echo", { fail: true, log: "psst" });
  const { newest } = await call("activity.find");
  const relayed = await ide(
    "agent.run",
    { name: "relay", input: { text: "relayed" } },
    "cursor-vscode",
  );
  const step = relayed.steps[1];

  expect((await call("activity.list")).runs).toMatchObject([
    { kind: "agent", name: "relay", caller: "mcp", client: "cursor-vscode" },
    { name: "echo", stepOf: { runId: relayed.runId, agentName: "relay" } },
    { outcome: "threw", caller: "cli" },
    { runId: first.runId },
  ]);
  const later = await call("activity.find", { after: newest });
  expect(later.positions).toHaveLength(2);

  for (const [filter, wanted] of [
    [{ kind: "agent" }, [relayed]],
    [{ name: "echo", client: "cursor-vscode" }, [step]],
    [{ caller: "cli", failed: false }, [first]],
    [{ since: Date.now() + 1e6 }, []],
    [{ skip: 1, limit: 2 }, [step, failed]],
    [{ search: "RELAYED" }, [relayed, step]],
    [{ search: "CRÈME echo" }, [first]],
    [{ search: '"brûlée" c:\\x' }, [first]],
    [{ search: '"fail":true' }, [failed]],
    [{ search: "luck psst!" }, [failed]],
    [{ search: "%" }, [first]],
    [{ search: "è*" }, []],
    [{ search: "seed" }, []],
    [{ search: failed.runId }, [failed]],
  ]) {
    const { runs } = await call("activity.list", filter);
    expect(
      runs.map(({ runId }) => runId),
      JSON.stringify(filter),
    ).toEqual(wanted.map(({ runId }) => runId));
  }

  expect((await call("client.stats")).runs).toEqual({
    genes: [{ name: "echo", runs: 1, failed: 0 }],
    agents: [{ name: "relay", runs: 1, failed: 0 }],
    clients: [{ name: "cursor-vscode", runs: 2, failed: 0 }],
  });
  const stranger = another(root, temporaryFolder());
  expect(await stranger("activity.list")).toEqual({ runs: [], total: 0 });
  expect((await stranger("activity.overview")).tallies).toEqual([]);
});

test("the history keeps the latest runs that fit its count and its size", async () => {
  const { root, call, run, failureOf } = testProject(ECHO);
  const kept = async () =>
    (await call("activity.list")).runs.map(({ inputPreview }) =>
      Number(/\d/.exec(inputPreview)[0]),
    );
  for (const n of [1, 2, 3, 4]) await run("echo", { n, text: "" });
  await call("activity.setBounds", { runs: 3 });
  expect(await kept()).toEqual([4, 3, 2]);
  await run("echo", { n: 5, text: "" });
  expect(await kept()).toEqual([5, 4, 3]);

  await call("activity.setBounds", { sizeMiB: 4 });
  for (const n of [6, 7, 8]) await run("echo", { n, text: "é".repeat(3e5) });
  expect(await kept()).toEqual([8, 7]);
  const { bytes, bounds } = await call("activity.overview");
  expect(bounds).toEqual({ runs: 3, sizeMiB: 4 });
  expect(bytes / 2 ** 20).toBeGreaterThan(2.5);
  expect(bytes / 2 ** 20).toBeLessThan(4);
  await run("echo", { n: 9, text: "x".repeat(2e6) });
  expect(await kept()).toEqual([9]);

  await call("activity.setBounds", { sizeMiB: 64 });
  await run("echo", { n: 0, text: "" });
  await call("activity.setBounds", { runs: 1 });
  const file = statSync(join(root, ".rotifer/playground.db"));
  expect(file.size / 2 ** 20).toBeLessThan(2);
  expect(await failureOf("activity.setBounds", { runs: 0 })).toMatchObject({
    reason: "bad-argument",
  });
});

test("a cleared history is gone from the disk, while another process has it open", async () => {
  const { root, home, call, run } = testProject({ ...ECHO, ...RELAY });
  const ide = another(root, home);
  const folder = join(root, ".rotifer");
  const holders = () =>
    readdirSync(folder).filter((name) =>
      readFileSync(join(folder, name)).includes("confidential"),
    );
  await call("activity.setBounds", { runs: 2 });
  await run("echo", { text: "confidential, and dropped".repeat(2000) });
  await ide("agent.run", { name: "relay", input: { text: "confidential" } });
  const { newest } = await ide("activity.find");
  expect(holders()).not.toEqual([]);

  expect(await call("activity.clear")).toEqual({ cleared: 2 });
  expect(holders()).toEqual([]);
  expect(await ide("activity.overview")).toMatchObject({
    tallies: [],
    bytes: 0,
  });

  const { runId } = await ide("gene.run", { gene: "echo", input: { text: 1 } });
  expect(await call("activity.find", { after: newest })).toMatchObject({
    positions: [newest + 1],
    oldest: newest + 1,
  });
  expect((await call("activity.version", { runId })).version).not.toBeNull();
});

test("the runs in a database of the first release open whole, in the order in which they ended", async () => {
  const { root, home, call } = testProject({ ...ECHO, ...RELAY });
  const scratch = testProject({ ...ECHO, ...RELAY });
  const input = { text: "é", log: "x" };
  const run = await scratch.call("agent.run", { name: "relay", input });
  const step = await scratch.call("run.get", { runId: run.steps[1].runId });
  const { artifactHash, seed, clock, logs, output, fuel } = step;
  const detail = { input, output, logs, calls: [], artifactHash, seed, clock };
  const summaryOf = (runId, startedAt, more) => ({
    ...{ runId, startedAt, caller: "mcp", outcome: "ok", inputPreview: "…" },
    ...{ sandboxed: true, fuel, memoryBytes: 1, durationMs: 5 },
    ...{ source: "local", requests: 0, sent: 0, capturedAt: null, ...more },
  });

  mkdirSync(join(root, ".rotifer"));
  const db = new Sqlite(join(root, ".rotifer/playground.db"));
  db.exec(`${MIGRATIONS[0]}
    CREATE TABLE workbench_migrations (number INTEGER PRIMARY KEY);
    INSERT INTO workbench_migrations VALUES (1);
    INSERT INTO workbench_runs VALUES (1, 'junk', 'echo', 0, '{', '', '');`);
  const add = (
    table,
    name,
    summary,
    data,
    key = readSealKey(currentUser(home)),
  ) => {
    const text = JSON.stringify(summary);
    const seal = createHmac("sha256", key).update(text).digest("base64");
    db.prepare(`INSERT INTO ${table} VALUES (NULL, ?, ?, 0, ?, ?, ?)`).run(
      ...[summary.runId, name, text, seal, JSON.stringify(data)],
    );
  };
  const first = summaryOf("a", 100, { geneName: "before-a-rename" });
  const agent = summaryOf("b", 99, { agentName: "relay", durationMs: 50 });
  const last = summaryOf("c", 200, { geneName: "echo", outcome: "threw" });
  add("workbench_runs", "echo", first, detail);
  add("workbench_runs", "echo", last, detail);
  add(
    "workbench_runs",
    "echo",
    { ...last, runId: "d" },
    detail,
    "a stranger's",
  );
  add("workbench_agent_runs", "relay", agent, { input, run });
  db.close();

  expect(await call("activity.list")).toMatchObject({
    runs: [{ runId: "c" }, { runId: "b" }, { runId: "a" }],
    total: 3,
  });
  expect((await call("activity.list", { failed: true })).total).toBe(1);
  expect(await call("run.get", { runId: "a" })).toEqual({
    ...first,
    ...detail,
    geneName: "echo",
  });
  expect(await call("agent.getRun", { runId: "b" })).toEqual({
    ...agent,
    input,
    run,
  });
  expect((await call("run.replay", { runId: "a" })).replay.matched).toBe(true);
});
