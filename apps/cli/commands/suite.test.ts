import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, ECHO, geneFiles } from "../command.fixture.ts";

const SCHEMAS = {
  inputSchema: { type: "string" },
  outputSchema: { type: "number" },
};
const own = (expectedOutput) => ({
  testCases: [{ input: "a", expectedOutput }],
});

test("a shared suite is started, and imported into, only once conflicts are settled", async () => {
  const { run, json, root } = commandLine({
    ...geneFiles("g", ECHO, SCHEMAS),
    ...geneFiles("h", ECHO, SCHEMAS),
    "genes/g/testsuite.json": own(1),
    "genes/h/testsuite.json": own(2),
  });
  const refused = await run(["suite", "start", "test"]);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/1\. 1 {2}g\n {2}2\. 2 {2}h\n.*--prefer/);
  await run(["suite", "start", "test", "--prefer", "h"]);

  const flags =
    "suite import - -d test --input Q --expected A --tolerance 2% --on-conflict keep";
  const { value } = await json(flags.split(" "), {
    stdin: "Q;A\r\na;3\r\n007;1,5\r\n",
  });
  expect(value).toMatchObject({ added: 1, replaced: 0 });
  expect(
    JSON.parse(readFileSync(join(root, "arena/test.json"), "utf8")).testCases,
  ).toEqual([
    { input: "a", expectedOutput: 2 },
    { input: "007", expectedOutput: 1.5, relativeTolerance: 0.02 },
  ]);
});
