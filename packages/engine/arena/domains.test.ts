import { expect, onTestFinished, test, vi } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { SandboxPool } from "../runtime/sandbox/pool.ts";
import { arenaOf, doubling, RIGHT, source, SUITE } from "./arena.fixture.ts";

/** Gives a function that says how many cases ran since it was last asked. */
function countRuns() {
  const submit = vi.spyOn(SandboxPool.prototype, "submit");
  onTestFinished(() => submit.mockRestore());
  return () => {
    const runs = submit.mock.calls.filter(([job]) => job.type === "run");
    submit.mockClear();
    return runs.length;
  };
}

test("only what changed runs again", async () => {
  const { ranked, write, addGene } = arenaOf({ a: RIGHT, b: "return n + n;" });
  const runs = countRuns();
  const renamed = doubling(5)
    .reverse()
    .map((one) => ({ name: "x", ...one }));
  for (const [change, count] of [
    [() => {}, 8],
    [() => {}, 0],
    [() => addGene("a", source("return n << 1;")), 4],
    [() => addGene("a", source(RIGHT)), 0],
    [() => write({ [SUITE]: { testCases: doubling(5) } }), 2],
    [() => write({ [SUITE]: { testCases: renamed } }), 0],
    [() => write({ [SUITE]: { testCases: renamed, config: { seed: 2 } } }), 10],
    [() => write({ "rotifer.json": { limits: { memoryMiB: 64 } } }), 10],
  ]) {
    change();
    await ranked();
    expect(runs(), String(change)).toBe(count);
  }
});

test("a ranking is not current once any of its inputs has changed", async () => {
  const importing = `import k from "../../lib/k.ts"; ${source("return k * n;")}`;
  const { call, write, addGene } = arenaOf({ a: RIGHT });
  for (const change of [
    () => {},
    () => (write({ "lib/k.ts": "export default 2;" }), addGene("a", importing)),
    () => write({ "lib/k.ts": "export default 1 + 1;" }),
    () => addGene("a", importing, { outputSchema: { type: "number" } }),
    () => write({ [SUITE]: { testCases: doubling(5) } }),
    () => write({ "rotifer.json": { limits: { fuel: 1e8 } } }),
    () => addGene("b", source("return 0;")),
  ]) {
    change();
    const { domains, rankings } = await call("arena.list");
    expect(domains, String(change)).toMatchObject([
      { current: false, champion: null },
    ]);
    expect(rankings.at(-1)).toMatchObject({ rank: null, fitness: null });
    expect((await call("arena.run")).domains).toMatchObject([
      { current: true, champion: "a" },
    ]);
  }
});

test("an edit made during a run leaves its result not current", async () => {
  const { call, write } = arenaOf({ a: RIGHT });
  const onEvent = () => write({ [SUITE]: { testCases: doubling(5) } });
  expect((await call("arena.run", {}, { onEvent })).domains).toMatchObject([
    { current: false, champion: null },
  ]);
});

test("rivals with the same phenotype never get each other's results", async () => {
  const { call, ranked } = arenaOf({ a: RIGHT, b: "return 3 * n;" });
  const passes = async () =>
    Object.fromEntries(
      (await ranked()).map((row) => [row.geneName, row.passed]),
    );
  expect(await passes()).toEqual({ a: 4, b: 0 });
  for (const [gene, name] of ["ac", "ba", "cb"])
    await call("gene.rename", { gene, name });
  expect(await passes()).toEqual({ a: 0, b: 4 });
});

test("a run can be cancelled, also while it waits its turn, and the next works", async () => {
  const { call, ranked, addGene } = arenaOf(
    { a: RIGHT },
    { [SUITE]: { testCases: doubling(4), config: { fuel: 5e11 } } },
  );
  await ranked();
  addGene("b", source("for (;;);"));
  const start = () => {
    const controller = new AbortController();
    const run = call("arena.run", {}, { signal: controller.signal });
    return () => {
      controller.abort();
      return expect(run).rejects.toMatchObject({
        failure: { kind: "cancelled" },
      });
    };
  };
  const [cancelFirst, cancelSecond] = [start(), start()];
  await cancelSecond();
  await vi.waitUntil(
    async () =>
      (await call("arena.list")).rankings.every(({ safety }) => safety),
    { timeout: 60_000 },
  );
  await cancelFirst();

  const runs = countRuns();
  addGene("b", source("return 0;"));
  expect(await ranked()).toMatchObject([{ passed: 4 }, { passed: 0 }]);
  expect(runs()).toBe(4);
});

test("watching ranks again after each change, and outlives a broken file", async () => {
  const { call, write, addGene } = arenaOf({ a: "return n < 4 ? 2 * n : 0;" });
  const controller = new AbortController();
  let latest;
  const onEvent = ({ type, standings, error }) => {
    if (type !== "progress")
      latest = error?.reason ?? standings.domains[0].champion;
  };
  const watching = call(
    "arena.watch",
    {},
    { signal: controller.signal, onEvent },
  );
  const expectSoon = (value) => expect.poll(() => latest).toBe(value);

  await expectSoon("a");
  write({ "lib/deep/k.ts": "export default 2;" });
  addGene(
    "b",
    `import k from "../../lib/deep/k.ts"; ${source("return k * n;")}`,
  );
  await expectSoon("b");
  write({ "lib/deep/k.ts": "export default 3;" });
  await expectSoon("a");
  write({ "lib/deep/k.ts": "export default 2;" });
  await expectSoon("b");
  write({ "rotifer.json": "{" });
  await expectSoon("bad-json");
  write({ "rotifer.json": {} });
  await expectSoon("b");
  controller.abort();
  expect((await watching).rankings).toHaveLength(2);
});

test("watching sees a missing import appear outside the genes' folder", async () => {
  const { call, write } = testProject(
    geneFiles("g", `export { express } from "../../lib/text/echo.ts";`),
  );
  const stop = new AbortController();
  let status;
  const watching = call(
    "arena.watch",
    {},
    {
      signal: stop.signal,
      onEvent: ({ standings }) =>
        (status = standings?.rankings[0].status ?? status),
    },
  );
  await expect.poll(() => status).toBe("broken");
  write({ "lib/text/echo.ts": "export const express = (input) => input;" });
  await expect.poll(() => status).toBe("measured");
  stop.abort();
  await watching;
});
