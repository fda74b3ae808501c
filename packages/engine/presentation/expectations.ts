import type { TestCase } from "../testing/suite.ts";
import { previewJson } from "./preview.ts";

/** The key of a case that holds each kind of expectation, the strictest first. */
export const EXPECTATION_KEYS = {
  refusal: "expectedRefusal",
  exact: "expectedOutput",
  subset: "expectedSubset",
  schema: "expectedSchema",
} as const;
export type ExpectationKind = keyof typeof EXPECTATION_KEYS;

export const EXPECTATION_KINDS = [
  "exact",
  "subset",
  "schema",
  "refusal",
] as const satisfies ExpectationKind[];

export type Tolerance = Pick<TestCase, "tolerance" | "relativeTolerance">;
export type Expectation = Tolerance &
  Pick<TestCase, (typeof EXPECTATION_KEYS)[ExpectationKind]>;

/** Undefined for a case that expects nothing. */
export function expectationKind(
  expectation: Partial<Record<keyof Expectation, unknown>>,
): ExpectationKind | undefined {
  if (expectation.expectedRefusal === true) return "refusal";
  if (expectation.expectedOutput !== undefined) return "exact";
  if (expectation.expectedSubset !== undefined) return "subset";
  return expectation.expectedSchema === undefined ? undefined : "schema";
}

/** Such as "± 0.01 or 2%". Empty if there is none. */
export function describeTolerance({
  tolerance,
  relativeTolerance,
}: Tolerance): string {
  const amounts = [
    ...(tolerance ? [String(tolerance)] : []),
    ...(relativeTolerance
      ? [`${Number((relativeTolerance * 100).toPrecision(15))}%`]
      : []),
  ];
  return amounts.length > 0 ? `± ${amounts.join(" or ")}` : "";
}

/** Reads what `describeTolerance` writes. Undefined if the text is no tolerance. */
export function parseTolerance(text: string): Tolerance | undefined {
  const read: Tolerance = {};
  const bare = text.replace("±", "").trim();
  for (const part of bare === "" ? [] : bare.split(/\s+or\s+/)) {
    const [, digits, percent] =
      /^((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*(%)?$/i.exec(part) ?? [];
    const amount = Number(digits);
    const key = percent ? "relativeTolerance" : "tolerance";
    if (!Number.isFinite(amount) || key in read) return undefined;
    read[key] = percent ? Number((amount / 100).toPrecision(15)) : amount;
  }
  return read;
}

/** What a case expects, on one line. */
export function describeExpectation(
  expectation: Expectation,
  length?: number,
): string {
  const kind = expectationKind(expectation);
  if (!kind) return "nothing";
  if (kind === "refusal") return "a refusal";
  const lead = { exact: "", subset: "at least ", schema: "a fit to " }[kind];
  const value = previewJson(expectation[EXPECTATION_KEYS[kind]], length);
  return `${lead}${value} ${describeTolerance(expectation)}`.trimEnd();
}

/** What makes a well-formed case useless, to follow its name in a sentence. */
export function findCaseFault(
  testCase: Expectation,
  isShared: boolean,
): { problem: string; hint: string } | undefined {
  const { expectedOutput, expectedSubset, expectedRefusal } = testCase;
  if (isShared && !expectationKind(testCase)) {
    return {
      problem: "expects nothing, so any answer would pass",
      hint: 'give it expectedOutput, expectedSubset, expectedSchema or "expectedRefusal": true',
    };
  }
  const hint = "keep one of the two";
  if (
    expectedRefusal &&
    expectationKind({ ...testCase, expectedRefusal: false })
  )
    return { problem: "expects both a refusal and an output", hint };
  if (expectedOutput !== undefined && expectedSubset !== undefined)
    return { problem: "has both expectedOutput and expectedSubset", hint };
  if (JSON.stringify(expectedSubset) === "{}") {
    return {
      problem: "expects an empty subset, so any object would pass",
      hint: "name the fields that the answer must have",
    };
  }
  const hasTolerance =
    (testCase.tolerance ?? testCase.relativeTolerance) !== undefined;
  if (
    hasTolerance &&
    expectedOutput === undefined &&
    expectedSubset === undefined
  ) {
    return {
      problem: "has a tolerance, but no value to be near",
      hint: "give it expectedOutput or expectedSubset",
    };
  }
  return undefined;
}
