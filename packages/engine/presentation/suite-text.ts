/** A suite's file as a list of cases, each as it is written. An edit gives the file's new text. */
import { findNodeAtLocation, parseTree, type ParseError } from "jsonc-parser";
import { EXPECTATION_KEYS, type Expectation } from "./expectations.ts";
import {
  joinList,
  newItem,
  removeItems,
  setTextAt,
  spacingOf,
  splitList,
  textAt,
  valueOfText,
  type List,
  type ListItem,
} from "./json-lists.ts";

export const EMPTY_SUITE = '{\n  "testCases": []\n}\n';

/** The most that a file to import may have. */
export const MOST_IMPORT_MIB = 16;

export interface SuiteText extends List {
  eol: string;
  /** One level of the file's indent. */
  step: string;
  /** Where each case ends in the text. */
  ends: number[];
}

/** Undefined unless it is JSON with a list of objects under testCases. */
export function readSuiteText(text: string): SuiteText | undefined {
  const errors: ParseError[] = [];
  let array;
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    array = tree && findNodeAtLocation(tree, ["testCases"]);
  } catch {
    // Nested too deeply for this parser.
    return undefined;
  }
  const cases = array?.children ?? [];
  if (
    errors.length > 0 ||
    array?.type !== "array" ||
    cases.some(({ type }) => type !== "object")
  )
    return undefined;
  return {
    ...splitList(text, array),
    eol: text.includes("\r\n") ? "\r\n" : "\n",
    step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ",
    ends: cases.map(({ offset, length }) => offset + length),
  };
}

function outerSpacing({ before, eol }: SuiteText): string {
  return (
    eol +
    (/^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0] ?? "")
  );
}

function caseSpacing(suite: SuiteText): string {
  const spacing = spacingOf(suite.items.at(-1)?.lead ?? "");
  return spacing.includes("\n") ? spacing : outerSpacing(suite) + suite.step;
}

/** A new case, on one line or on several as the file's last one is. */
export function formatCase(suite: SuiteText, testCase: object): string {
  if (suite.items.at(-1)?.body.includes("\n") === false)
    return JSON.stringify(testCase, null, 1).replace(/\n */g, " ");
  return JSON.stringify(testCase, null, suite.step).replaceAll(
    "\n",
    caseSpacing(suite),
  );
}

export interface CaseChanges {
  /** The new text of some cases, by index. */
  replaced?: ReadonlyMap<number, string>;
  added?: readonly string[];
  /** The index that the first added case gets. Without it, they go last. */
  at?: number;
}

export function changeCases(
  suite: SuiteText,
  { replaced, added = [], at = suite.items.length }: CaseChanges,
): string {
  const kept = suite.items.map((item, index): ListItem => {
    const body = replaced?.get(index);
    return body === undefined ? item : { ...item, body };
  });
  const spacing = caseSpacing(suite);
  const items = [
    ...kept.slice(0, at),
    ...added.map((body) => newItem(spacing, body)),
    ...kept.slice(at),
  ];
  const closesLine =
    added.length > 0 && at === kept.length && /^[ \t]*\]/.test(suite.after);
  const after = closesLine
    ? outerSpacing(suite) + suite.after.trimStart()
    : suite.after;
  return joinList({ ...suite, items, after }, suite.eol);
}

export function removeCases(
  suite: SuiteText,
  indexes: readonly number[],
): string {
  const gone = new Set(indexes);
  return joinList(
    removeItems(suite, (index) => gone.has(index)),
    suite.eol,
  );
}

/** Moves `count` cases, with their comments, so that the first has the index `to`. */
export function moveCases(
  suite: SuiteText,
  from: number,
  count: number,
  to: number,
): string {
  const moving = suite.items.slice(from, from + count);
  const others = suite.items.filter(
    (_, index) => index < from || index >= from + count,
  );
  const items = [...others.slice(0, to), ...moving, ...others.slice(to)];
  return joinList({ ...suite, items }, suite.eol);
}

/** Sets keys of a case. One whose value stays is not written again. */
export function withValues(
  body: string,
  values: Record<string, unknown>,
): string {
  return Object.entries(values).reduce((text, [key, value]) => {
    const written = textAt(text, [key]);
    const json: string | undefined = JSON.stringify(value);
    const isSame = json === (written && JSON.stringify(valueOfText(written)));
    return isSame ? text : setTextAt(text, [key], json, key === "name");
  }, body);
}

export function withExpectation(
  body: string,
  expectation: Partial<Record<keyof Expectation, unknown>>,
): string {
  const keys = [
    ...Object.values(EXPECTATION_KEYS),
    "tolerance",
    "relativeTolerance",
  ] as const;
  return withValues(
    body,
    Object.fromEntries(keys.map((key) => [key, expectation[key]])),
  );
}
