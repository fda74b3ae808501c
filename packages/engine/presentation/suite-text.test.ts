import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "../project/json-files.ts";
import { setTextAt } from "./json-lists.ts";
import {
  changeCases,
  moveCases,
  readSuiteText,
  removeCases,
  withExpectation,
} from "./suite-text.ts";

const file = (...lines) =>
  [
    "{",
    '\t"mine": 1.0,',
    '\t"testCases": [ // all',
    ...lines.map((line) => `\t\t${line}`),
    "\t]",
    "}",
  ].join("\r\n");
const BIG = '{"input": 12345678901234567890}';
const SUITE = readSuiteText(file("// first", `${BIG}, // big`, '{"input": 2}'));

test("a case moves with its comments, and what is above a deleted one stays", () => {
  expect(moveCases(SUITE, 0, 1, 1)).toBe(
    file('{"input": 2},', "// first", `${BIG} // big`),
  );
  expect(removeCases(SUITE, [0])).toBe(file("// first", '{"input": 2}'));
  expect(changeCases(SUITE, { added: ["{}"], at: 1 })).toBe(
    file("// first", `${BIG}, // big`, "{},", '{"input": 2}'),
  );
});

test("setting a field touches nothing else", () => {
  const body = '{\n  "input": { "a": 1.0, "b": 2 }, // why\n  "mine": [ 1 ]\n}';
  expect(setTextAt(body, ["input", "b"], "null")).toBe(
    body.replace("2", "null"),
  );
  expect(setTextAt(body, ["input", "b"], undefined)).toBe(
    body.replace(', "b": 2', ""),
  );
  expect(setTextAt(body, ["out", "c"], '""')).toBe(
    body.replace("]", '],\n  "out": { "c": "" }'),
  );
  expect(
    withExpectation('{"input": 1, "expectedOutput": 1.0, "tolerance": 1}', {
      expectedOutput: 1,
    }),
  ).toBe('{"input": 1, "expectedOutput": 1.0}');
});

test("however a suite is laid out, an edit changes only what it is meant to", () => {
  const gap = fc
    .array(
      fc.constantFrom(
        " ",
        "\n",
        "\r\n\t",
        "/* a, ] */",
        "// b, {\n",
        "/* c\n// */",
      ),
      { maxLength: 3 },
    )
    .map((parts) => parts.join(""));
  const layouts = fc.array(fc.tuple(gap, gap, gap, gap), {
    minLength: 1,
    maxLength: 4,
  });
  fc.assert(
    fc.property(
      layouts,
      gap,
      fc.boolean(),
      fc.nat(),
      fc.nat(),
      (gaps, end, trails, one, other) => {
        const items = gaps.map(
          ([a, b, c, d], n) =>
            `${a}{${b}"input": ${n}${c},${d}"url": "a//b"${a}}${c}`,
        );
        const text = `{"testCases": [${items.join(",")}${trails ? "," : ""}${end}]}`;
        const suite = readSuiteText(text);
        const read = (edited) =>
          parseJson({ file: "", text: edited }).testCases;
        const cases = read(text);
        const [from, to] = [one % cases.length, other % cases.length];
        expect(changeCases(suite, {})).toBe(text);
        expect(read(removeCases(suite, [from]))).toEqual(
          cases.toSpliced(from, 1),
        );
        const moved = moveCases(suite, from, 1, to);
        expect(read(moved)).toEqual(
          cases.toSpliced(from, 1).toSpliced(to, 0, cases[from]),
        );
        expect(moved.replace(/\s/g, "").length).toBe(
          text.replace(/\s/g, "").length,
        );
        expect(read(changeCases(suite, { added: ["{}"], at: to + 1 }))).toEqual(
          cases.toSpliced(to + 1, 0, {}),
        );
        for (const [key, json] of [
          ["input"],
          ["url"],
          ["name", '"x"'],
          ["__proto__", "1"],
        ]) {
          const body = setTextAt(
            suite.items[from].body,
            [key],
            json,
            key === "name",
          );
          const edited = read(
            changeCases(suite, { replaced: new Map([[from, body]]) }),
          );
          expect(edited).toEqual(
            cases.with(from, {
              ...cases[from],
              [key]: json && JSON.parse(json),
            }),
          );
        }
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
