import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, geneFiles } from "../command.fixture.ts";

const doubler = (testCases) =>
  commandLine({
    ...geneFiles(
      "double",
      "export function express({ n = 0 }) { console.log('given', n); return { n: n * 2 }; }",
    ),
    "genes/double/testsuite.json": { testCases },
  });

test("a gene that passes, named here by its path, exits with 0", async () => {
  const cli = doubler([{ input: { n: 2 }, expectedOutput: { n: 4 } }]);
  expect(await cli.json(["test", "genes/double/"])).toMatchObject({
    code: 0,
    value: {
      passed: 2,
      failed: 0,
      results: [{ passed: true }, { passed: true }],
      fitness: expect.any(Number),
      safety: 1,
    },
  });
});

test("a failure exits with 1 and shows the difference; --verbose adds the log", async () => {
  const cli = doubler([
    { name: "three", input: { n: 3 }, expectedOutput: { n: 7 } },
  ]);
  const { code, stdout } = await cli.run(["test", "double"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /✗ three.*\n +input +\{"n":3\}\n +at +\/n\n +expected +7\n +got +6\n/,
  );
  expect(stdout).toContain("1 passed, 1 failed");
  expect(stdout).not.toContain("given 3");
  expect((await cli.run(["test", "double", "--verbose"])).stdout).toContain(
    "log: given 3",
  );
});

test("of many failures, those left out are counted", async () => {
  const cli = doubler(
    Array.from({ length: 50 }, (_, n) => ({
      input: { n },
      expectedOutput: -1,
    })),
  );
  expect((await cli.run(["test", "double"])).stdout).toContain(
    "40 more failed",
  );
});

test("with no gene, every one is tested, and any that fails or cannot be tested gives 1", async () => {
  const cli = doubler([{ input: { n: 2 }, expectedOutput: { n: 4 } }]);
  expect(await cli.json(["test"])).toMatchObject({
    code: 0,
    value: { success: true, genes: [{ geneName: "double", passed: 2 }] },
  });

  cli.write({
    ...geneFiles("wrong", "export const express = () => 6;"),
    "genes/wrong/testsuite.json": {
      testCases: [{ input: {}, expectedOutput: 7 }],
    },
  });
  expect(await cli.json(["test"])).toMatchObject({
    code: 1,
    value: { success: false, problems: [] },
  });

  cli.write(geneFiles("broken", "export const express = ("));
  const { code, stdout, stderr } = await cli.run(["test"]);
  expect(code).toBe(1);
  expect(stderr).toContain("genes/broken/index.ts");
  expect(stdout).toMatch(/expected +7\n +got +6\n/);
  expect(stdout).toMatch(
    /✓ double +2 passed, 0 failed.*\n✗ wrong +1 passed, 1 failed.*\n✗ broken +could not be tested\n\n1 of 3 genes passed/,
  );
});

test("a folder that is not wrapped yet is pointed out, and is wrapped by its path", async () => {
  const cli = commandLine({
    "genes/late/index.ts": "export const express = (n: number) => n;",
    "genes/shared/index.ts": "export const helper = 1;",
    "genes/README.md": "Not a folder.",
  });
  for (const args of [["test"], ["list"], ["arena", "run"]]) {
    const { code, stderr } = await cli.run(args);
    expect([code, stderr]).toEqual([
      0,
      expect.stringMatching(/^note: .*`rotifer wrap late`.*\n$/),
    ]);
  }
  const cwd = join(cli.root, "genes/late");
  expect(await cli.run(["test"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("rotifer wrap late"),
  });
  expect((await cli.run(["wrap", "genes/late/"])).code).toBe(0);
  expect((await cli.run(["test"], { cwd })).code).toBe(0);
});
