import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

const SUITE = "genes/g/testsuite.json";

function projectWith(files) {
  const project = testProject({
    ...geneFiles("g", ""),
    ...geneFiles("h", ""),
    ...files,
  });
  return {
    ...project,
    read: (path) => readFileSync(join(project.root, path), "utf8"),
    add: (testCase, suite = "own") =>
      project.call("case.add", { gene: "g", suite, case: testCase }),
  };
}

test("adding a case keeps every byte that was there", async () => {
  const start =
    '\ufeff// mine\r\n{\r\n\t"$schema": "x",\r\n\t"testCases": [\r\n\t\t{"input": {"id": 12345678901234567890, "n": 1.0}}';
  const end = '\r\n\t],\r\n\t"config": {"seed": 3}\r\n}';
  const { add, read } = projectWith({
    [SUITE]: `${start} // big, on purpose${end}`,
  });
  expect(await add({ input: "a\nb" })).toEqual({
    path: SUITE,
    index: 1,
    recording: null,
  });
  expect(read(SUITE)).toBe(
    `${start}, // big, on purpose\r\n\t\t{ "input": "a\\nb" }${end}`,
  );
});

test.each([
  [undefined, 0],
  ['{"testCases":[]}', 0],
  ['{"testCases":[ // none yet\n]}', 0],
  ['{"testCases":[{"input":1},]}', 1],
  ['{"testCases":[{"input":1} /* a, b */]}', 1],
])("a case can be added to %j, once", async (text, index) => {
  const { add } = projectWith(text === undefined ? {} : { [SUITE]: text });
  const input = JSON.parse('{"__proto__": null, "text": "汉\\ud800"}');
  expect(await add({ input, expectedOutput: null })).toMatchObject({ index });
  expect(await add({ input, expectedOutput: null })).toMatchObject({ index });
  expect(await add({ input: { text: input.text } })).toMatchObject({
    index: index + 1,
  });
});

test.each([
  ["a broken suite", '{"testCases": [', {}, "bad-json"],
  [
    "a suite with a key of another tool",
    '{"testCases": [], "mine": 1}',
    {},
    "bad-file",
  ],
  [
    "another answer",
    '{"testCases": [{"input": 1, "expectedOutput": 2}]}',
    { expectedOutput: 3 },
    "already-exists",
  ],
  [
    "a refusal",
    '{"testCases": [{"input": 1, "expectedRefusal": true}]}',
    { expectedOutput: 3 },
    "already-exists",
  ],
])(
  "a case that meets %s is refused, and the file stays",
  async (_, text, rest, reason) => {
    const { add, read } = projectWith({ [SUITE]: text });
    await expect(add({ input: 1, ...rest })).rejects.toMatchObject({
      failure: { reason },
    });
    expect(read(SUITE)).toBe(text);
  },
);

test("a shared case must expect something", async () => {
  const { add } = projectWith({});
  await expect(add({ input: 1 }, "shared")).rejects.toThrow("expects nothing");
  expect(await add({ input: 1, expectedRefusal: true }, "shared")).toEqual({
    path: "arena/test.json",
    index: 0,
    recording: null,
  });
});
