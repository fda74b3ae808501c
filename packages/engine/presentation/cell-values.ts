/** Turns the text of a spreadsheet's cell into a value of a type that a schema names. */
import { valueOfText, valueTextOf } from "./json-lists.ts";
import { findChangedNumber } from "./large-numbers.ts";
import { previewJson } from "./preview.ts";

export type DecimalMark = "point" | "comma";
export type CellReading =
  | { value: unknown }
  | {
      problem: string;
      /** It can be read in more than one way, or not exactly. */
      isInDoubt?: boolean;
    };

/** As spreadsheets write them in the commonest languages. */
const TRUE = /^(true|yes|y|1|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
const FALSE = /^(false|no|n|0|falsch|faux|falso|onwaar)$/i;

const NUMBERS: Record<DecimalMark, RegExp> = {
  point:
    /^[+-]?(?:(?:[1-9]\d{0,2}(?:[,'\u2019\s]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  comma:
    /^[+-]?(?:(?:[1-9]\d{0,2}(?:[.'\u2019\s]\d{3})+|\d+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  null: "null",
  array: "a JSON array",
  object: "a JSON object",
  json: "JSON",
};

/** The number as JavaScript writes numbers, if it is one with this mark. */
function literalOf(text: string, mark: DecimalMark): string | undefined {
  const bare = text
    .trim()
    .replace("−", "-")
    .replace(/[\uff0b-\uff19]/g, (wide) => wide.normalize("NFKC"));
  if (!NUMBERS[mark].test(bare)) return undefined;
  return bare
    .replace(mark === "point" ? /[,'\u2019\s]/g : /[.'\u2019\s]/g, "")
    .replace(",", ".")
    .replace(/^\+?(-?)0*(?=\d)/, "$1");
}

/** The mark that these numbers can only have been written with, if they show one. */
export function decimalMarkOf(
  texts: Iterable<string>,
): DecimalMark | undefined {
  const shown = new Set<DecimalMark>();
  for (const text of texts) {
    const [point, comma] = [literalOf(text, "point"), literalOf(text, "comma")];
    if (!point !== !comma) shown.add(point ? "point" : "comma");
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

function readNumber(
  text: string,
  mark: DecimalMark | undefined,
): CellReading | undefined {
  const [literal, other] = new Set(
    (mark ? [mark] : (["point", "comma"] as const)).flatMap(
      (one) => literalOf(text, one) ?? [],
    ),
  );
  if (literal === undefined) return undefined;
  if (other !== undefined)
    return {
      problem: `could be ${Number(literal)} or ${Number(other)}: choose the decimal mark`,
    };
  return findChangedNumber("", literal)
    ? { problem: "is too large a number to keep exactly" }
    : { value: Number(literal) };
}

function readJson(text: string): CellReading | undefined {
  const json = /^\s*[-\d"[{tfn]/.test(text) ? valueTextOf(text) : undefined;
  if (json === undefined) return undefined;
  return findChangedNumber("", json)
    ? { problem: "has too large a number to keep exactly" }
    : { value: valueOfText(json) };
}

export function hasType(value: unknown, type: string): boolean {
  if (type === "json") return true;
  if (type === "integer") return Number.isInteger(value);
  if (value === null) return type === "null";
  return type === (Array.isArray(value) ? "array" : typeof value);
}

function readAs(
  text: string,
  types: readonly string[],
  mark: DecimalMark | undefined,
): CellReading | undefined {
  const fits = (reading: CellReading | undefined): CellReading | undefined =>
    reading &&
    ("problem" in reading || types.some((type) => hasType(reading.value, type)))
      ? reading
      : undefined;
  const number =
    types.includes("number") || types.includes("integer")
      ? readNumber(text, mark)
      : undefined;
  if (number) return fits(number);
  if (types.includes("boolean") && TRUE.test(text.trim()))
    return { value: true };
  if (types.includes("boolean") && FALSE.test(text.trim()))
    return { value: false };
  if (types.includes("null") && /^null$/i.test(text.trim()))
    return { value: null };
  return types.some((type) => ["json", "array", "object"].includes(type))
    ? fits(readJson(text))
    : undefined;
}

/** Whether nothing that is written in such a column can be anything but text. */
export function isTextual(types: readonly string[] | undefined): boolean {
  return (
    types !== undefined &&
    types.includes("string") &&
    types.every((type) => type === "string" || type === "null")
  );
}

/**
 * Reads a cell that is not blank. `types` are JSON Schema's, or "json"; none
 * means any. Text that two of them could claim is a problem, never a guess.
 */
export function readCell(
  text: string,
  types: readonly string[] | undefined,
  mark?: DecimalMark,
): CellReading {
  if (isTextual(types)) return { value: text };
  const others = types?.filter((type) => type !== "string");
  const reading = others
    ? readAs(text, others, mark)
    : (readJson(text) ??
      readNumber(text, mark) ??
      (/^(true|false)$/i.test(text) ? { value: true } : undefined));
  const shown = previewJson(text, 60);
  const doubt = (problem: string): CellReading => ({
    problem: `${shown} ${problem}`,
    isInDoubt: true,
  });
  if (!types || types.includes("string"))
    return reading
      ? doubt(
          "could be text or another type, and the schemas do not say which: choose the column's type",
        )
      : { value: text };
  if (reading) return "problem" in reading ? doubt(reading.problem) : reading;
  const wanted = types.map((type) => TYPE_NAMES[type] ?? type).join(" or ");
  const hasOtherMark =
    mark && readNumber(text, undefined) && !readNumber(text, mark);
  return {
    problem: `${shown} is not ${wanted}${hasOtherMark ? ` with a decimal ${mark}` : ""}`,
  };
}

/** Such as `row 3, column "age": "x" is not a number`. */
export function describeRowProblem(
  unit: string,
  { row, column, message }: { row: number; column?: string; message: string },
): string {
  const place =
    column === undefined
      ? ""
      : `, ${unit === "row" ? "column" : "key"} ${JSON.stringify(column)}`;
  return `${unit} ${row}${place}: ${message}`;
}
