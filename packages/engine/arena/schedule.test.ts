import { expect, test, vi } from "vitest";
import { geneFiles } from "../project.fixture.ts";
import { arenaOf, doubling, RIGHT, source, SUITE } from "./arena.fixture.ts";

test("a slow gene holds up neither its rivals nor another domain", async () => {
  const suite = { testCases: doubling(1), config: { fuel: 5e11 } };
  for (const domain of ["test", "zoo"]) {
    const { call, listed } = arenaOf(
      { a: "for (;;);" },
      {
        ...geneFiles("b", source(RIGHT), { domain }),
        [SUITE]: suite,
        "arena/zoo.json": suite,
      },
    );
    const controller = new AbortController();
    const run = call("arena.run", {}, { signal: controller.signal });
    const passed = async (name) =>
      (await listed()).find(({ geneName }) => geneName === name).passed;
    await vi.waitUntil(async () => (await passed("b")) === 1, {
      timeout: 50_000,
    });
    controller.abort();
    await expect(run).rejects.toMatchObject({ failure: { kind: "cancelled" } });
    const slow = (await listed()).find(({ geneName }) => geneName === "a");
    expect(slow.status).toBe("unmeasured");
  }
});

test("progress only goes forward while rivals are measured side by side", async () => {
  const { call } = arenaOf(
    Object.fromEntries(
      [..."abcdef"].map((name) => [name, `"${name}".at(n); ${RIGHT}`]),
    ),
  );
  const shares = [];
  const onEvent = ({ type, done, total }) =>
    type === "progress" && shares.push(done / total);
  await call("arena.run", {}, { onEvent });
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect(shares.at(-1)).toBeGreaterThan(0.5);
  expect(shares.at(-1)).toBeLessThanOrEqual(1);
});
