import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../../project.fixture.ts";
import { parseJson } from "../../project/json-files.ts";

const object = (properties, required) => ({
  type: "object",
  properties,
  required,
});
const SCHEMAS = {
  inputSchema: object(
    {
      code: { type: "string" },
      price: { type: "number", minimum: 0 },
      rush: { type: "boolean" },
      note: {},
    },
    ["code", "price"],
  ),
  outputSchema: object({ total: { type: ["number", "null"] } }, ["total"]),
};

function shop(files = {}) {
  const project = testProject({ ...geneFiles("g", "", SCHEMAS), ...files });
  const path = join(project.root, "arena/test.json");
  const request = (contents, { name = "cases.csv", ...options } = {}) => ({
    suite: { domain: "test" },
    file: { name, base64: Buffer.from(contents).toString("base64") },
    ...options,
  });
  const text = () =>
    existsSync(path) ? readFileSync(path, "utf8") : undefined;
  const add = (...given) => project.call("suite.import", request(...given));
  return {
    text,
    add,
    plan: (...given) => project.call("suite.planImport", request(...given)),
    async cases(...given) {
      await add(...given);
      return parseJson({ file: "", text: text() }).testCases;
    },
  };
}

const CASES = [
  {
    input: { code: "007", price: 1.5, rush: true },
    expectedOutput: { total: 1234.5 },
  },
  { input: { code: 'é, "b";\nc', price: 2 }, expectedOutput: { total: null } },
];
const PLAIN =
  'code,price,rush,total\n007,1.5,true,1234.5\n"é, ""b"";\nc",2,,\n';
const GERMAN =
  'code;price;rush;total\r\n007;1,5;WAHR;1.234,5\r\n"é, ""b"";\nc";2;;\r\n';
const TABS =
  ' Code \tPRICE\t rush\texpected\t\n\n007\t 1.5 \tTRUE\t1,234.5\t\n\t\t\t\t\n"é, ""b"";\nc"\t2\t\t\t\n';
const FLAT = CASES.map(({ input, expectedOutput }) => ({
  ...input,
  ...expectedOutput,
}));

test.each([
  ["plain CSV", PLAIN],
  ["a byte-order mark, semicolons and decimal commas", `\ufeff${GERMAN}`],
  ["sep= and a title", `sep=;\r\nPrices;;;\r\n\r\n${GERMAN}`],
  [
    "UTF-16, tabs, padding and blank rows",
    Buffer.from(`\ufeff${TABS}`, "utf16le"),
  ],
  ["Windows-1252", Buffer.from(PLAIN, "latin1"), { encoding: "windows-1252" }],
  [
    "a suite",
    `// mine\n${JSON.stringify({ testCases: CASES })}`,
    { name: "a.json" },
  ],
  ["a million blank rows", PLAIN + ",,,\n".repeat(1e6)],
  ["a row of totals", `${PLAIN}Total,3.5,,1234.5\n`],
  [
    "JSON Lines called JSON",
    FLAT.map((one) => JSON.stringify(one)).join("\n"),
    { name: "a.json" },
  ],
  ["flat JSON", JSON.stringify({ rows: FLAT }), { name: "a.json" }],
  [
    "JSON Lines",
    `\ufeff${FLAT.map((one) => JSON.stringify(one)).join("\r\n\r\n")}`,
    { name: "a.jsonl" },
  ],
])("%s gives the same cases", async (_, contents, options) => {
  expect(await shop().cases(contents, options)).toEqual(CASES);
});

test.each([
  [
    "code,price,total\na,1,1\n\nb,abc,1",
    'row 4, column "price": "abc" is not a number',
  ],
  [
    "code,price,total\na,-1,1",
    'row 2, column "price": does not fit inputSchema',
  ],
  ["code,price,total\na,,1", 'column "price": is blank'],
  ["code,price,total\na,1", 'column "total": the row ends before'],
  ["code,price,total\na,1,5,1", "row 2: has 4 cells where the header has 3"],
  ["code;price;total\na;1.234;1", "could be 1.234 or 1234"],
  ["code,price,total\na,12345678901234567890,1", "too large a number"],
  [
    "code,price,note,total\na,1,7,1",
    'column "note": "7" could be text or another type',
  ],
  ['code,price,total\na,1,1\n"b,1,1\nc,1,1', "row 3: a quote is opened"],
  ["code,price\na,1", "hold the expected answer"],
  ["code,price,total\n", "has no cases"],
  [Buffer.from(PLAIN, "latin1"), "is not UTF-8"],
  ["PK", "is a workbook", { name: "a.xlsx" }],
  [
    `${JSON.stringify(FLAT[0])}\n{"code":`,
    "line 2: the line is not valid JSON",
    { name: "a.jsonl" },
  ],
  [
    '[{"code":"a","price":"1","total":1}]',
    'item 1, key "price": does not fit',
    { name: "a.json" },
  ],
])(
  "%j is refused with its cause, and nothing is imported",
  async (contents, words, options) => {
    const { add, text } = shop();
    await expect(add(contents, options)).rejects.toThrow(words);
    expect(text()).toBeUndefined();
  },
);

test("a file past a limit is refused", async () => {
  const { plan } = shop();
  await expect(plan(Buffer.alloc(16 * 2 ** 20 + 1))).rejects.toThrow("16 MiB");
  await expect(
    plan("{}\n".repeat(100_001), { name: "a.jsonl" }),
  ).rejects.toThrow("100,000 rows");
});

test("columns, types and kinds of expectation can be chosen", async () => {
  const columns = [
    { column: "SKU", to: "input.code" },
    { column: "Sum", within: "expectedOutput" },
    { column: "note", type: "string" },
  ];
  const csv =
    "name;SKU;price;note;Sum;refusal;x\nok;;1.234;7;2;;1\nbad;a;free;;;TRUE;1";
  expect(
    await shop().cases(csv, {
      columns,
      decimal: "comma",
      subset: true,
      tolerance: 0.5,
    }),
  ).toEqual([
    {
      name: "ok",
      input: { code: "", price: 1234, note: "7" },
      expectedSubset: { total: 2 },
      tolerance: 0.5,
    },
    { name: "bad", input: { code: "a", price: "free" }, expectedRefusal: true },
  ]);
});

test("duplicates are left out, conflicts wait for a choice, and the suite keeps its bytes", async () => {
  const line = (code, total) =>
    `{ "input": { "price": 1.0, "code": "${code}" }, "expectedOutput": {"total":${total}} }`;
  const suite = (rest) =>
    `\ufeff{"testCases": [\r\n  // mine\r\n  ${line("a", 1)},\r\n  ${rest}\r\n]}`;
  const { plan, add, text } = shop({ "arena/test.json": suite(line("b", 2)) });
  const csv = "code,price,total\na,1,1\nb,1,9\nc,1,3\nc,1,3";
  const { conflicts, duplicates, fresh } = await plan(csv);
  expect([fresh, duplicates]).toEqual([
    1,
    [
      { row: 2, of: "case 1" },
      { row: 5, of: "row 4" },
    ],
  ]);
  expect(conflicts).toMatchObject([
    { choices: [{ from: ["case 2"] }, { from: ["row 3"] }] },
  ]);
  await expect(add(csv)).rejects.toMatchObject({
    failure: { reason: "conflicting-cases" },
  });
  expect(text()).toBe(suite(line("b", 2)));

  expect(
    await add(csv, { settlements: { [conflicts[0].id]: 1 } }),
  ).toMatchObject({ added: 1, replaced: 1 });
  expect(text()).toBe(
    suite(
      `${line("b", 9)},\r\n  { "input": { "code": "c", "price": 1 }, "expectedOutput": { "total": 3 } }`,
    ),
  );
  expect(await add(csv)).toMatchObject({ added: 0, duplicateCount: 4 });
});
