import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, geneFiles } from "../command.fixture.ts";

const RIGHT = "export const express = ([a, b]) => a + b;";

const adders = () =>
  commandLine({
    ...geneFiles("lean", RIGHT),
    ...geneFiles(
      "costly",
      "export function express([a, b]) { for (let i = 0; i < 1e4; i++); return a + b; }",
    ),
    ...geneFiles("wrong", "export const express = () => -1;"),
    "arena/test.json": {
      testCases: [
        { input: [1, 2], expectedOutput: 3 },
        { input: [0, 0], expectedOutput: 0 },
      ],
    },
  });

test("list runs nothing, and then shows what run measured", async () => {
  const cli = adders();
  expect((await cli.run(["arena", "list"])).stdout).toContain(
    "rotifer arena run test",
  );
  const { code, value } = await cli.json(["arena", "run"]);
  expect(code).toBe(0);
  expect(value.rankings).toMatchObject([
    {
      rank: 1,
      geneName: "lean",
      domain: "test",
      passed: 2,
      total: 2,
      admitted: true,
      basis: "shared",
    },
    { rank: 2, geneName: "costly" },
    { rank: null, geneName: "wrong", passed: 0, admitted: false },
  ]);
  const listed = await cli.json(["arena", "list", "-d", "test", "--top", "2"]);
  expect(listed.value.rankings).toEqual(value.rankings.slice(0, 2));
  const { stdout } = await cli.run(["arena", "list"]);
  expect(stdout).toMatch(/^1 +lean +2\/2 .* champion$/m);
  expect(stdout).toContain("wrong is not admitted: F(g) 0.000 is under 0.3");
});

test("run succeeds despite a broken rival, but not with a broken suite", async () => {
  const cli = adders();
  cli.write({ "genes/wrong/index.ts": "export const express = ;" });
  expect(await cli.run(["arena", "run"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("warning[E0201]"),
  });
  cli.write({ "arena/test.json": '{"testCases": [' });
  expect(await cli.json(["arena", "run", "test"])).toMatchObject({
    code: 1,
    value: { ok: false, error: { location: { file: "arena/test.json" } } },
  });
});

test("run fails for a domain that no gene has", async () => {
  expect(await adders().json(["arena", "run", "tset"])).toMatchObject({
    code: 1,
    value: { error: { kind: "not-found" } },
  });
});

test("submit succeeds only for a gene that is admitted", async () => {
  const cli = adders();
  expect(await cli.run(["arena", "submit", "costly"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("costly was admitted at rank 2"),
  });
  expect(await cli.json(["arena", "submit", "wrong"])).toMatchObject({
    code: 1,
    value: { admitted: false, rank: null },
  });
});

test("watch ranks again after an edit", async () => {
  const cli = adders();
  const { printed } = cli.start([
    "arena",
    "watch",
    "test",
    "--interval",
    "100",
  ]);
  await printed("stdout", /wrong +0\/2/);
  cli.write({ "genes/wrong/index.ts": RIGHT });
  expect(await printed("stdout", /^2 +wrong +2\/2/m)).toBeTruthy();
});

test.runIf(process.platform !== "win32")(
  "watch --json prints the last standings on Ctrl-C",
  async () => {
    const cli = adders();
    const { child, ended, printed } = cli.start([
      "arena",
      "watch",
      "all",
      "--json",
    ]);
    await printed("stderr", /Ranked at/);
    child.kill("SIGINT");
    const { code, stdout } = await ended;
    expect(JSON.parse(stdout).rankings[0]).toMatchObject({
      rank: 1,
      geneName: "lean",
    });
    expect(code).toBe(0);
  },
);

test("in CI, a lost case fails --check, and the results are exported", async () => {
  const cli = adders();
  const update = await cli.run(["arena", "run", "--update-baseline"]);
  expect(update.stdout).toContain("test: added, lean passes 2 cases");
  const kept = await cli.json(["arena", "run", "--check"]);
  expect([kept.code, kept.value.baseline.domains[0].kept]).toEqual([0, 2]);

  const three = "export const express = () => 3;";
  cli.write({ ...geneFiles("lean", three), ...geneFiles("costly", "(") });
  const lost = await cli.run(["arena", "run", "--check"]);
  expect(lost.code).toBe(1);
  expect(lost.stdout).toMatch(/Last change.*\n {2}lean: now fails 1 case/);
  expect(lost.stdout).toMatch(
    /failed \[0,0\]: expected 0, got 3 +arena.test.json:\d+/,
  );
  expect(lost.stderr).toContain("test lost 1 case");

  await cli.run(["arena", "export", "--champions", "-o", "out/arena.xml"]);
  expect(readFileSync(join(cli.root, "out/arena.xml"), "utf8")).toContain(
    '<testsuite name="test.lean" tests="2" failures="1"',
  );
  const piped = await cli.run(["arena", "export", "-f", "csv"]);
  expect(piped.stdout).toMatch(/^\ufeffdomain,.*\r\n"test",1,"lean"/);
});
