import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

test("a shared suite starts from the rivals' cases once every conflict is settled", async () => {
  const theirs = (answer) => ({
    "genes/h/testsuite.json": {
      testCases: [
        { input: 1, expectedOutput: 2 },
        { input: 2, expectedOutput: answer },
        { input: { b: 2, a: 1 }, expectedRefusal: true },
      ],
    },
  });
  const { call, root, write, failureOf } = testProject({
    ...geneFiles("g", ""),
    ...geneFiles("h", ""),
    ...theirs(5),
    "genes/g/testsuite.json": {
      testCases: [
        { input: 1, expectedSchema: { type: "number" } },
        { input: 2, expectedOutput: 4 },
        { input: 3 },
        { input: { a: 1, b: 2 }, expectedRefusal: true },
      ],
      config: { fuel: 6e9 },
    },
  });
  const path = join(root, "arena/test.json");
  const plan = await call("suite.planStart", { domain: "test" });
  expect(plan).toMatchObject({
    agreed: 1,
    idle: 1,
    conflicts: [
      { input: 1 },
      { input: 2, choices: [{ from: ["g"] }, { from: ["h"] }] },
    ],
  });
  const [first, second] = plan.conflicts.map(({ id }) => id);
  const request = {
    domain: "test",
    settlements: { [first]: null, [second]: 1 },
  };
  expect(
    await failureOf("suite.start", {
      domain: "test",
      settlements: { [first]: null },
    }),
  ).toMatchObject({
    reason: "conflicting-cases",
    message: expect.stringContaining("g expects 4 and h expects 5"),
  });
  // A choice holds only for what the user saw.
  write(theirs(6));
  expect((await failureOf("suite.start", request)).reason).toBe(
    "conflicting-cases",
  );
  expect(existsSync(path)).toBe(false);

  write(theirs(5));
  await call("suite.start", request);
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({
    testCases: [
      { input: 2, expectedOutput: 5 },
      { input: { a: 1, b: 2 }, expectedRefusal: true },
    ],
    config: { fuel: 6e9 },
  });
  expect((await failureOf("suite.start", request)).reason).toBe(
    "already-exists",
  );
});
