import { parse } from "csv-parse/sync";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { parseStringPromise } from "xml2js";
import { arenaOf, RIGHT, SUITE } from "../arena.fixture.ts";
import { csvCell } from "./csv.ts";

const NAMES = [
  "=1+1",
  "007",
  'Zoë, "quoted"\nover two lines',
  "<img src=x> | **bold** [a](b) `c` &amp; ]]>",
  "twin",
  "twin",
];

function awkward() {
  const testCases = NAMES.map((name, input) => ({
    name,
    input,
    expectedOutput: 2 * input,
  }));
  const project = arenaOf(
    {
      right: RIGHT,
      odd: String.raw`if (n === 1) throw new Error("\0\x1b\uffff<&>"); return n > 3 ? 2 * n : "\ud800</failure>";`,
      torn: "return (",
    },
    { [SUITE]: { testCases } },
  );
  const exported = async (format, more = {}) =>
    (await project.call("arena.export", { format, ...more })).text;
  return { ...project, exported };
}

test.each([
  ...["=A1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "＝1", "'quoted"],
  ...["007", "1e5", "1/2", "2025-01-02", "12:30", ".5", "(5)", "$5", "#N/A"],
  ...["TRUE", "sept2", "March 1, 2025", "dec-1"],
])("the cell %j stays text", (text) => {
  expect(parse(csvCell(text))).toEqual([[`'${text}`]]);
});

test("plain words and numbers are left alone, and no separator lets a formula out", () => {
  const cells = ["case 1", "Émile", "markdown 2", '{"a":1}', 7, null];
  expect(cells.map(csvCell).join()).toBe(
    '"case 1","Émile","markdown 2","{""a"":1}",7,',
  );
  expect(csvCell("a;=1+1")).toBe(`"a;'=1+1"`);
});

test("CSV has a row for each gene, or for each gene and case", async () => {
  const { exported } = awkward();
  const read = (text) => parse(text, { bom: true, columns: true });
  const ranking = await exported("csv");
  expect(ranking).toMatch(/^\ufeffdomain,.*\r\n/);
  expect(read(ranking)).toMatchObject([
    { gene: "right", rank: "1", champion: "true", passed: "6" },
    { gene: "odd", rank: "2", passed: "2" },
    { gene: "torn", rank: "", status: "broken" },
  ]);
  const cases = read(await exported("cases-csv"));
  expect(cases.slice(0, 6).map((row) => row.case)).toEqual([
    "'=1+1",
    "'007",
    ...NAMES.slice(2),
  ]);
  expect(
    cases
      .slice(6)
      .map(({ outcome }) => outcome)
      .join(" "),
  ).toBe(`wrong threw wrong wrong passed passed${" not-run".repeat(6)}`);
});

test("JUnit is XML whatever the genes return, and counts what did not run as an error", async () => {
  const { exported, write } = awkward();
  const read = async (more?) => {
    const text = await exported("junit", more);
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\uffff]/u);
    return (await parseStringPromise(text)).testsuites;
  };
  const { $, testsuite } = await read();
  expect($).toMatchObject({ tests: "13", failures: "3", errors: "2" });
  const [right, odd, torn] = testsuite;
  expect(right.testcase.map(({ $ }) => $.name)).toEqual([
    ...NAMES.slice(0, 5),
    "twin (2)",
  ]);
  expect(odd.testcase[0].failure[0].$.message).toContain("</failure>");
  expect(odd.testcase[1].error[0]._).toContain("\\uffff<&>");
  expect(torn.testcase[0].error[0].$.type).toBe("broken");

  const onlyChampions = async () => (await read({ champions: true })).$;
  expect(await onlyChampions()).toMatchObject({ tests: "6", errors: "0" });
  write({ [SUITE]: { testCases: [{ input: 1, expectedOutput: 9 }] } });
  expect(await onlyChampions()).toMatchObject({ tests: "1", errors: "1" });
  write({ [SUITE]: "{" });
  expect(await onlyChampions()).toMatchObject({ tests: "1", errors: "1" });
});

test("in Markdown, names stay text and stay in their cells", async () => {
  const html = new MarkdownIt({ html: true }).render(
    await awkward().exported("markdown"),
  );
  expect(html).toContain("<h3>odd fails 4 cases</h3>");
  expect(html).toContain(
    "<td>&lt;img src=x&gt; | **bold** [a](b) `c` &amp;amp; ]]&gt;</td>\n<td>wrong</td>",
  );
});
