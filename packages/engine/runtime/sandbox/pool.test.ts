import { expect, onTestFinished, test, vi } from "vitest";
import { Worker } from "node:worker_threads";
import { SandboxPool } from "./pool.ts";
import { planThreads } from "./thread-plan.ts";

const plan = (cores, gib, isChromium = false) =>
  planThreads({ cores, memoryBytes: gib * 2 ** 30, isChromium });

test.each([
  [1, 1, 2],
  [2, 8, 2],
  [16, 16, 16],
  [16, 6, 8],
  [64, 64, 64],
  [64, 2, 2],
])(
  "%i cores with %i GiB get %i threads, and one to spare",
  (cores, gib, size) => {
    expect(plan(cores, gib).size).toBe(size);
    expect(plan(cores, gib).mostThreads).toBeGreaterThan(size);
  },
);

test.each([2, 16, 64])("on %i cores, Chromium's memories suffice", (cores) => {
  const { size, mostThreads, kept } = plan(cores, 256, true);
  expect(size).toBe(Math.min(cores, 28));
  expect(kept).toBeGreaterThanOrEqual(4);
  expect(mostThreads * kept).toBeLessThanOrEqual(120);
});

test("work spreads over all threads, and most of them end once it is over", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const sent = vi.spyOn(Worker.prototype, "postMessage");
  const ended = vi.spyOn(Worker.prototype, "terminate");
  const pool = new SandboxPool(plan(12, 64));
  onTestFinished(() => {
    pool.close();
    vi.useRealTimers();
    vi.restoreAllMocks();
  });
  const schema = { name: "inputSchema", json: '{"type":"number"}' };
  const check = () =>
    pool.submit({ type: "check", schema, values: ["1"] }, { background: true });

  await Promise.all(Array.from({ length: pool.appetite }, check));
  expect(new Set(sent.mock.contexts).size).toBe(12);
  expect(ended).not.toHaveBeenCalled();

  vi.advanceTimersByTime(60_000);
  expect(ended).toHaveBeenCalledTimes(9);
  expect(await check()).toEqual([null]);
});
