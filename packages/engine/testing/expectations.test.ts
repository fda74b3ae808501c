import { expect, test } from "vitest";
import { describeTolerance, parseTolerance } from "../presentation/index.ts";
import { geneFiles, testProject } from "../project.fixture.ts";
import { contradict } from "./expectations.ts";

const ECHO = geneFiles("echo", "export const express = (input) => input;");

test("each kind of expectation passes what it should, and says where it does not", async () => {
  const rows = [
    [{ a: 1, b: { c: 2, d: 3 } }, { expectedSubset: { b: { c: 2 } } }],
    [[{ a: 1, b: 2 }], { expectedSubset: [{ a: 1 }] }],
    [{}, { expectedSubset: { a: null } }, "at /a: expected null, got nothing"],
    [[1, 2], { expectedSubset: [1] }, "at /1: expected nothing, got 2"],
    [
      { a: 1 },
      { expectedSubset: { a: 1 }, expectedSchema: { required: ["b"] } },
      expect.stringContaining("'b'"),
    ],
    [0.31, { expectedOutput: 0.3, tolerance: 0.01 }],
    [
      [0.32],
      { expectedOutput: [0.3], tolerance: 0.01 },
      "at /0: expected 0.3 ± 0.01, got 0.32",
    ],
    [
      { n: -202, m: 0 },
      { expectedSubset: { n: -200 }, relativeTolerance: 0.01 },
    ],
    [
      203,
      { expectedOutput: 200, relativeTolerance: 0.01 },
      "expected 200 ± 2, got 203",
    ],
    ["1", { expectedOutput: 1, tolerance: 5 }, 'expected 1, got "1"'],
    [
      0.1 + 0.2,
      { expectedOutput: 0.3 },
      "expected 0.3, got 0.30000000000000004",
    ],
    [1, { expectedOutput: 1, expectedSchema: { type: "string" } }],
  ];
  const testCases = rows.map(([input, rest]) => ({ input, ...rest }));
  const { call } = testProject({ ...ECHO, "arena/test.json": { testCases } });
  const explain = (index) =>
    call("case.explain", { gene: "echo", basis: "shared", index });
  for (const [index, [, , message]] of rows.entries()) {
    const detail = await explain(index);
    expect([detail.outcome, detail.message]).toEqual([
      message ? "wrong" : "passed",
      message,
    ]);
  }
  expect((await explain(6)).difference).toEqual({
    path: "/0",
    expected: 0.3,
    actual: 0.32,
    tolerance: 0.01,
  });
});

test.each([
  [{ expectedOutput: 1, expectedSubset: 1 }, "has both"],
  [{ expectedSubset: {} }, "empty subset"],
  [{ expectedSchema: {}, tolerance: 1 }, "no value to be near"],
])("a case with %j is refused", async (rest, words) => {
  const { call } = testProject(ECHO);
  await expect(
    call("case.add", {
      gene: "echo",
      suite: "own",
      case: { input: 1, ...rest },
    }),
  ).rejects.toThrow(words);
});

test.each([
  [{ expectedSubset: { a: 1 } }, { expectedSubset: { b: 2 } }, false],
  [{ expectedSubset: { a: 1 } }, { expectedOutput: { a: 1, b: 2 } }, false],
  [{ expectedSubset: { a: 1 } }, { expectedOutput: { b: 2 } }, true],
  [{ expectedSubset: { a: 1 } }, { expectedSubset: { a: 2 } }, true],
  [
    { expectedOutput: 1, tolerance: 1 },
    { expectedOutput: 3, tolerance: 1 },
    false,
  ],
  [{ expectedOutput: 1, tolerance: 1 }, { expectedOutput: 3 }, true],
  [{ expectedOutput: null }, { expectedRefusal: true }, true],
])("%j and %j contradict each other: %j", (one, other, does) => {
  expect([contradict(one, other), contradict(other, one)]).toEqual([
    does,
    does,
  ]);
});

test("a tolerance reads back as it is shown", () => {
  const both = { tolerance: 1e-9, relativeTolerance: 0.07 };
  expect(describeTolerance(both)).toBe("± 1e-9 or 7%");
  expect(parseTolerance("± 1e-9 or 7%")).toEqual(both);
  for (const text of ["-1", "0,1", "1 or 2", "1e999"])
    expect(parseTolerance(text)).toBeUndefined();
});
