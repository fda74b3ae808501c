import { z } from "zod";
import type { Tolerance } from "../presentation/expectations.ts";
import { previewJson } from "../presentation/preview.ts";
import { unicodeEscapes } from "../presentation/visible-text.ts";
import { isJsonObject, ownMember } from "../runtime/json.ts";

export const Difference = z.object({
  path: z.string().describe('A JSON pointer; "" is the whole value.'),
  expected: z
    .unknown()
    .optional()
    .describe("Absent if nothing should be there."),
  actual: z.unknown().optional().describe("Absent if nothing is there."),
  tolerance: z
    .number()
    .optional()
    .describe("How far this number could have been off."),
});
export type Difference = z.infer<typeof Difference>;

/** What a comparison lets pass. */
export interface Leeway extends Tolerance {
  /** Objects, at any depth, may have more keys than expected. Arrays may not. */
  isSubset?: boolean;
}

function toleranceFor(
  expected: number,
  { tolerance = 0, relativeTolerance = 0 }: Tolerance,
): number {
  return Math.max(tolerance, relativeTolerance * Math.abs(expected));
}

/** The tolerance, and room for rounding: as floats, 0.31 − 0.3 is above 0.01. */
export function allowanceFor(expected: number, leeway: Tolerance): number {
  const amount = toleranceFor(expected, leeway);
  return amount && amount + Number.EPSILON * (Math.abs(expected) + amount);
}

/** The first place at which two JSON values differ. Key order is no difference. */
export function findDifference(
  expected: unknown,
  actual: unknown,
  leeway: Leeway = {},
  path = "",
): Difference | undefined {
  if (expected === actual) return undefined;
  if (typeof expected === "number" && typeof actual === "number") {
    if (Math.abs(expected - actual) <= allowanceFor(expected, leeway))
      return undefined;
    const tolerance = Number(toleranceFor(expected, leeway).toPrecision(12));
    if (tolerance) return { path, expected, actual, tolerance };
  }
  const areAlike =
    (Array.isArray(expected) && Array.isArray(actual)) ||
    (isJsonObject(expected) && isJsonObject(actual));
  if (!areAlike) return { path, expected, actual };

  const ignoresExtras = leeway.isSubset && !Array.isArray(expected);
  for (const key of new Set([
    ...Object.keys(expected),
    ...(ignoresExtras ? [] : Object.keys(actual)),
  ])) {
    const step = key.replaceAll("~", "~0").replaceAll("/", "~1");
    const found = findDifference(
      ownMember(expected, key),
      ownMember(actual, key),
      leeway,
      `${path}/${step}`,
    );
    if (found) return found;
  }
  return undefined;
}

const PREVIEW_LENGTH = 80;
const CONTEXT_LENGTH = 20;

function escapeNonAscii(text: string): string {
  return text.replace(/[^ -~\u2026]/g, unicodeEscapes);
}

/** Both sides on one line. Long strings are shown from just before they part. */
export function previewDifference({
  path,
  expected,
  actual,
  tolerance,
}: Difference): {
  path: string;
  expected: string;
  actual: string;
} {
  let from = 0;
  if (typeof expected === "string" && typeof actual === "string") {
    while (from < expected.length && expected[from] === actual[from]) from++;
    from = from < PREVIEW_LENGTH - CONTEXT_LENGTH ? 0 : from - CONTEXT_LENGTH;
  }
  const preview = (value: unknown): string =>
    previewJson(
      from > 0 ? `…${String(value).slice(from)}` : value,
      PREVIEW_LENGTH,
    );
  const [one, other] = [preview(expected), preview(actual)];
  if (tolerance)
    return { path, expected: `${one} ± ${tolerance}`, actual: other };
  // An é that is one character, and one that is two, look the same.
  return one.normalize() === other.normalize()
    ? { path, expected: escapeNonAscii(one), actual: escapeNonAscii(other) }
    : { path, expected: one, actual: other };
}
