import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";

const OLD =
  'import { N } from "./n.ts"; export const express = () => [N, Math.random()];';
const NEW = "export const express = () => [2];";

test("the version that ran can be read and replayed after an edit, a rename and a deletion", async () => {
  const { root, call, run, addGene } = testProject({
    ...geneFiles("g", OLD),
    "genes/g/n.ts": "export const N = 1;",
  });
  const { runId, output } = await run("g");
  const version = async () =>
    (await call("activity.version", { runId })).version;
  expect(await version()).toMatchObject({ state: "current", number: "1.0.0" });

  await call("gene.rename", { gene: "g", name: "h" });
  addGene("h", NEW, { version: "2.0.0", inputSchema: { type: "string" } });
  expect(await version()).toMatchObject({
    state: "changed",
    number: "1.0.0",
    files: [
      { path: "genes/g/index.ts", text: OLD, textNow: NEW },
      { path: "genes/g/n.ts", textNow: "export const N = 1;" },
      { path: "genes/g/phenotype.json" },
    ],
  });
  const exact = { output, replay: { matched: true, sameFuel: true } };
  expect(await call("run.replay", { runId })).toMatchObject(exact);
  expect(
    (await call("run.replay", { runId, limits: { fuel: 100 } })).replay,
  ).toMatchObject({ matched: false, difference: { expected: output } });

  rmSync(join(root, "genes/h"), { recursive: true });
  expect((await version()).state).toBe("gone");
  expect(await call("run.replay", { runId })).toMatchObject(exact);
});

test("an agent's version is its graph, wherever its nodes lie", async () => {
  const agent = (map, x) => ({
    "agents/a.json": {
      nodes: [
        { id: "input", kind: "input", position: { x, y: 0 } },
        { id: "output", kind: "output", map },
      ],
      wires: [{ from: "input", to: "output" }],
    },
  });
  const { call, write } = testProject(agent({ word: "old" }, 0));
  const { runId } = await call("agent.run", { name: "a", input: {} });
  write(agent({ word: "old" }, 50));
  expect(await call("activity.version", { runId })).toMatchObject({
    version: { state: "current" },
  });
  write(agent({ word: "new" }, 50));
  expect((await call("activity.version", { runId })).version).toMatchObject({
    state: "changed",
    files: [{ text: expect.stringContaining('"old"') }],
  });
});

test("a version that no longer fits is dropped, and its run says so", async () => {
  const { call, run, addGene, failureOf } = testProject(geneFiles("g", NEW));
  await call("activity.setBounds", { sizeMiB: 4 });
  const { runId } = await run("g");
  addGene("g", "export const express = () => 3;");
  await run("g");
  expect(await call("activity.version", { runId })).toEqual({ version: null });
  expect((await failureOf("run.replay", { runId })).message).toContain(
    "does not hold the version that ran",
  );
});

test("rivals are tried on a run's input and replies, and send nothing", async () => {
  const site = await testServer();
  const reading = (path, then = "") =>
    `export const express = async () => (await (await fetch("${site.url}/${path}")).text())${then};`;
  const network = { network: { allowedDomains: [site.host] } };
  const { call, run, grant } = testProject({
    ...geneFiles("a", reading("page"), network),
    ...geneFiles("b-loud", reading("page", ".toUpperCase()"), network),
    ...geneFiles("c-elsewhere", reading("other"), network),
    ...geneFiles("d-undeclared", reading("page")),
    ...geneFiles("e-broken", "export const express = ("),
    ...geneFiles("no-rival", NEW, { domain: "other" }),
  });
  await grant("a");
  await grant("c-elsewhere");
  const { runId } = await run("a");

  expect((await call("activity.tryRivals", { runId })).answers).toMatchObject([
    { geneName: "a", matched: true },
    { matched: false, difference: { expected: "hello", actual: "HELLO" } },
    { matched: false, error: { reason: "not-recorded" } },
    { matched: false, error: { reason: "not-declared" } },
    { matched: false, error: { reason: "build-failed" }, fuel: null },
  ]);
  expect((await call("activity.list")).total).toBe(1);
  expect((await call("run.replay", { runId })).replay.matched).toBe(true);
  expect(site.requests).toHaveLength(1);
});
