/** When answers differ, and when two differences are alike. */
import { isJsonObject, sortedJson } from "../runtime/json.ts";
import { findDifference } from "../testing/difference.ts";
import { childrenOf } from "./places.ts";
import type { Answer } from "./report.ts";
import { typeOf } from "./shapes.ts";

const ROUNDING = 1e-9;

/** The same for inputs, or outputs, that differ only in the order of keys. */
export function keyOf(value: unknown): string {
  return sortedJson(value);
}

export function isCrash({ outcome }: Answer): boolean {
  return outcome !== "ok" && outcome !== "refused";
}

/** The words of a refusal or of an error do not count. */
export function agree(one: Answer, other: Answer): boolean {
  return (
    one.outcome === other.outcome &&
    (one.outcome !== "ok" || !findDifference(one.output, other.output))
  );
}

/** The words in the rivals' code and output schemas. */
export type Vocabulary = ReadonlySet<string>;

/** A JSON pointer without what the input decides: places in lists, and keys that no gene names. */
function generalise(path: string, vocabulary: Vocabulary): string {
  const steps = path.split("/").filter((step) => vocabulary.has(step));
  return [...new Set(steps)].join("/");
}

/** Two errors are one fault if they come from one line. */
function faultOf(answer: Answer): string {
  const { outcome, location } = answer;
  return outcome === "threw" && location
    ? `${outcome} ${location.file}:${location.line}`
    : outcome;
}

/**
 * How two answers differ, or that both are crashes; undefined if all is well.
 * Shrinking keeps this the same.
 */
export function kindOf(
  vocabulary: Vocabulary,
  one: Answer,
  other: Answer,
): string | undefined {
  if (isCrash(one) && isCrash(other))
    return `crashes: ${one.outcome}, ${other.outcome}`;
  if (one.outcome !== other.outcome)
    return `${faultOf(one)}, ${faultOf(other)}`;
  if (one.outcome !== "ok") return undefined;
  const found = findDifference(one.output, other.output);
  if (!found) return undefined;
  const { path, expected, actual } = found;
  const isRounding =
    typeof expected === "number" &&
    typeof actual === "number" &&
    Math.abs(expected - actual) < ROUNDING * Math.abs(expected);
  const how = isRounding
    ? "rounding"
    : `${typeOf(expected)}, ${typeOf(actual)}`;
  return `${generalise(path, vocabulary)}: ${how}`;
}

/** Which of two outputs has more text, where they first differ. It tells causes apart, but may flip in shrinking. */
export function leaningOf(one: Answer, other: Answer): number {
  const { expected, actual } = findDifference(one.output, other.output) ?? {};
  const amount = (value: unknown): number =>
    typeof value === "string" ? value.length : 0;
  return Math.sign(amount(expected) - amount(actual));
}

const TRAITS_OF_TEXT = Object.entries({
  capitals: /[A-Z]/,
  spaces: / /,
  "line breaks or tabs": /[\t\n\r]/,
  punctuation: /[!-/:-@[-`{-~]/,
  accents: /(?![a-zA-Z])\p{Script=Latin}|[\u0300-\u036f]/u,
  "other scripts": /(?![\p{Script=Latin}\d])[\p{L}\p{Nd}]/u,
  "symbols or emoji": /(?![ -~])[\p{S}\p{P}\p{No}]/u,
  "invisible characters": /(?![ \t\n\r])[\p{C}\p{Z}\p{DI}]/u,
});

function ownTraits(value: unknown): string[] {
  if (typeof value === "string")
    return TRAITS_OF_TEXT.filter(([, test]) => test.test(value)).map(
      ([trait]) => trait,
    );
  if (typeof value !== "number") return value === null ? ["null"] : [];
  if (!Number.isInteger(value)) return ["fractions"];
  if (Math.abs(value) >= 2 ** 31) return ["large numbers"];
  return value < 0 ? ["negative numbers"] : [];
}

/** What is out of the ordinary in a value. In a shrunk input, it is the likely cause. */
export function traitsOf(value: unknown): string[] {
  const within = childrenOf(value).flatMap(([, child]) => traitsOf(child));
  return [...new Set([...ownTraits(value), ...within])].sort();
}

/** Whether it holds nothing but empty text, zeros and the like. */
export function isBlank(value: unknown): boolean {
  return Array.isArray(value) || isJsonObject(value)
    ? Object.values(value).every(isBlank)
    : !value;
}
