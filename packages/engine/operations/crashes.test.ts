import { stop } from "esbuild";
import { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { expect, test, vi } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

const ECHO = "export const express = (input: { n: number }) => input;";

/** Ends the next thread that is sent such a job, in place of sending it. */
function crashThreadOn(isJob) {
  const { postMessage } = Worker.prototype;
  const spy = vi.spyOn(Worker.prototype, "postMessage");
  spy.mockImplementation(function (job, ...rest) {
    if (!isJob(job)) return postMessage.call(this, job, ...rest);
    spy.mockRestore();
    void this.terminate();
  });
}

test("a bundler that dies, at rest or at work, is started again", async () => {
  // An earlier test may have started it.
  await stop();
  const spawned = vi.spyOn(ChildProcess.prototype, "spawn");
  const { run, addGene } = testProject(geneFiles("a", ECHO));
  const bundler = () => spawned.mock.contexts.at(-1);
  await run("a");
  bundler().ref();
  bundler().kill("SIGKILL");
  await once(bundler(), "close");
  addGene("b", ECHO);
  expect(await run("b")).toMatchObject({ ok: true });

  const busy = bundler();
  busy.stdout.prependOnceListener("data", () => busy.kill("SIGKILL"));
  for (const name of ["c", "d"]) addGene(name, ECHO);
  expect(await Promise.all([run("c"), run("d")])).toMatchObject([
    { ok: true },
    { ok: true },
  ]);
  expect(spawned).toHaveBeenCalledTimes(3);
});

test("a sandbox thread that dies fails its own run, and no other", async () => {
  const spin = "export function express(n) { while (n); return n; }";
  const { run } = testProject(geneFiles("spin", spin));
  const threads = vi.spyOn(Worker.prototype, "unref");
  await run("spin", 0);
  const doomed = run("spin", 1, { limits: { fuel: 1e15 } });
  expect(await run("spin", 0)).toMatchObject({ ok: true });
  await threads.mock.contexts[0].terminate();
  expect(await doomed).toMatchObject({ error: { reason: "crashed" } });
  expect(await run("spin", 0)).toMatchObject({ ok: true });
});

test("the threads that read types and API documents fail only the work at hand", async () => {
  const api = {
    openapi: "3.0.0",
    info: { title: "t", version: "1" },
    paths: {},
  };
  const { root, call, failureOf } = testProject({
    ...geneFiles("a", ECHO, { inferred: true }),
    "api.json": api,
  });
  for (const [name, input, isJob] of [
    ["gene.compile", { gene: "a" }, (job) => job.name === "schemas"],
    ["api.operations", { documents: [join(root, "api.json")] }, Array.isArray],
  ]) {
    crashThreadOn(isJob);
    expect(await failureOf(name, input)).toMatchObject({ reason: "crashed" });
    await call(name, input);
  }
});
