import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

const STRING = { type: "string" };
const INTEGER = { type: "integer" };
const refuse = (words) => `({ __rotifer_error: { message: "${words}" } })`;
const gene = (name, body, phenotype) =>
  geneFiles(name, `export function express(x) { ${body} }`, phenotype);

/** `bodies` has the body of each rival's function of `x`, by its name. */
function rivals(inputSchema, bodies, files = {}) {
  const genes = Object.entries(bodies).map(([name, body]) =>
    gene(name, body, { inputSchema }),
  );
  const project = testProject(Object.assign({}, ...genes, files));
  const search = (request = {}, options = {}) =>
    project.call(
      "arena.diff",
      { domain: "test", inputs: 600, ...request },
      options,
    );
  return { ...project, search };
}

const inputsOf = ({ disagreements }) => disagreements.map(({ input }) => input);

test("equivalent genes show nothing, whatever their key order, words, clock and dice", async () => {
  const chance = "at: Date.now(), dice: Math.random()";
  const { search } = rivals(STRING, {
    one: `return x.length > 9 ? ${refuse("long")} : { n: [...x].length, ${chance} };`,
    two: `return x.length > 9 ? ${refuse("no")} : { ${chance}, n: Array.from(x).length };`,
  });
  expect(await search()).toMatchObject({
    disagreements: [],
    crashes: [],
    inputs: 600,
    stoppedBy: "inputs",
    notes: [],
  });
});

test("each cause is one finding, on its smallest valid input", async () => {
  const { search } = rivals(
    { type: "array", items: INTEGER, minItems: 1 },
    {
      right: "return Math.max(...x);",
      wrong:
        "if (x.length > 2) throw new Error('many'); return Math.min(Math.max(0, ...x), 12 * 61);",
    },
  );
  const report = await search({ inputs: 1500 });
  expect(inputsOf(report)).toEqual(
    expect.arrayContaining([[733], [-1], [0, 0, 0]]),
  );
  expect(report.disagreements).toHaveLength(3);
  expect(
    report.disagreements.find(({ input }) => input.length === 3),
  ).toMatchObject({
    summary: "wrong crashes",
    minimal: true,
    outputs: { right: 0, wrong: { error: { kind: "threw" } } },
    answers: [
      { genes: ["right"] },
      { location: { file: "genes/wrong/index.ts" } },
    ],
  });
});

test("a shrunk input keeps its format, and what all crash on is no disagreement", async () => {
  const crash = "if (x.slice(5, 7) == 12) throw new Error('December');";
  const { search } = rivals(
    { ...STRING, format: "date" },
    {
      one: `${crash} return 1;`,
      two: `${crash} return x.slice(8) > 28 ? 2 : 1;`,
    },
  );
  const report = await search();
  expect(inputsOf(report)).toEqual([
    expect.stringMatching(/^\d{4}-\d\d-(29|3[01])$/),
  ]);
  expect(report.crashes).toMatchObject([
    { input: expect.stringMatching(/^0000-12-(01|10)$/) },
  ]);
});

test("inputs of cases and of past runs are varied", async () => {
  const key = (letter) => `${letter}.repeat(3) + 7 * 11`;
  const guarded = (answer) =>
    `return [${key("'q'")}, ${key("'w'")}].findIndex((k) => x.startsWith(k) && x !== k) * ${answer};`;
  const { search, run, write } = rivals(STRING, {
    one: `const n = (() => { ${guarded(1)} })(); return [n === 0, n === 1];`,
    two: "return [false, false];",
  });
  expect(inputsOf(await search())).toEqual([]);
  await run("two", "qqq77");
  write({ "genes/one/testsuite.json": { testCases: [{ input: "www77" }] } });
  const [{ input, similar }] = (await search()).disagreements;
  expect([input, ...similar]).toEqual(
    expect.arrayContaining(["qqq77a", "www77a"]),
  );
});

test("a chosen answer starts the suite, decides the Arena, and is not asked again", async () => {
  const { search, call } = rivals(INTEGER, {
    abs: "return Math.abs(x);",
    same: "return x;",
  });
  const [{ input, outputs }, ...others] = (await search()).disagreements;
  expect([input, others]).toEqual([-1, []]);
  await call("case.add", {
    gene: "abs",
    suite: "shared",
    case: { input, expectedOutput: outputs.abs },
  });
  expect((await call("arena.run")).domains[0].champion).toBe("abs");
  expect(await search()).toMatchObject({ disagreements: [], settled: 1 });
});

test("a cancelled search keeps its findings, and its seed and count repeat it", async () => {
  const { search } = rivals(STRING, {
    one: "return x.toLowerCase().trim();",
    two: "return x.replace(/[A-Z]/g, (c) => c.toLowerCase());",
  });
  const controller = new AbortController();
  const cut = await search(
    { seed: 7, inputs: 1e6 },
    {
      signal: controller.signal,
      onEvent: ({ report }) =>
        report?.disagreements.length > 1 && controller.abort(),
    },
  );
  expect(cut.stoppedBy).toBe("cancelled");
  expect(cut.disagreements.length).toBeGreaterThan(1);
  const again = await search({ seed: 7, inputs: cut.inputs });
  expect(again.disagreements).toEqual(cut.disagreements);
});

test("a difference that there was no time to shrink is still shown", async () => {
  const { search } = rivals(STRING, { one: "return 1;", two: "return 2;" });
  expect((await search({ inputs: 2 })).disagreements).toMatchObject([
    { minimal: false },
  ]);
});

test("a loop is a finding, and a gene that is only slow is not", async () => {
  const { search } = rivals(
    { enum: [0, 1, 2] },
    {
      quick: "return x;",
      slow: "for (let i = 0; i < 1e6; i++); return x;",
      stuck: "while (x === 2); return x;",
    },
    { "rotifer.json": { limits: { fuel: 1e9 } } },
  );
  expect(await search()).toMatchObject({
    stoppedBy: "exhausted",
    disagreements: [
      {
        input: 2,
        answers: [
          { genes: ["quick", "slow"], output: 2 },
          {
            outcome: "out-of-fuel",
            message: expect.stringContaining("1,000,000,000"),
          },
        ],
      },
    ],
  });
});

test("time ends a search whose genes never answer", async () => {
  const { search } = rivals(STRING, { one: "for (;;);", two: "for (;;);" });
  expect(await search({ seconds: 0.3 })).toMatchObject({
    stoppedBy: "time",
    disagreements: [],
    notes: expect.arrayContaining([expect.any(String)]),
  });
});

test("a pattern that backtracks without end does not stop the search", async () => {
  const { search } = rivals(
    { ...STRING, pattern: "^(a+)+$", examples: [`${"a".repeat(60)}!`] },
    { one: "return x.length > 2;", two: "return false;" },
  );
  const report = await search({ inputs: 30 });
  expect(inputsOf(report)).toEqual(["aaa"]);
  expect(report.notes.join()).toContain("backtracks");
});

test("rivals that cannot take part are named, with the reason", async () => {
  const { search, failureOf } = rivals(
    STRING,
    { one: "return 1;", two: "return 1;", broken: "return (;" },
    {
      ...gene("online", "return fetch('https://example.com');", {
        network: { allowedDomains: ["example.com"] },
      }),
      ...gene("numeric", "return 2;", { inputSchema: INTEGER }),
      ...gene("lonely", "return 2;", { domain: "alone" }),
    },
  );
  expect(await search({ inputs: 20 })).toMatchObject({
    rivals: ["one", "two"],
    leftOut: [
      { gene: "broken", reason: expect.stringContaining("does not compile") },
      { gene: "online", reason: expect.stringContaining("network") },
      { gene: "numeric", reason: expect.stringContaining("inputSchema") },
    ],
  });
  expect(
    (await failureOf("arena.diff", { domain: "alone" })).message,
  ).toContain("two rivals");
});
