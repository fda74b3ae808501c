/** Reads and writes one cell, in the text of its case. */
import {
  describeTolerance,
  EXPECTATION_KEYS,
  EXPECTATION_KINDS,
  expectationKind,
  isTextual,
  parseTolerance,
  previewJson,
  readCell,
  renameKey,
  setTextAt,
  textAt,
  valueOfText,
  valueTextOf,
  withExpectation,
  withValues,
  type DecimalMark,
} from "@rotifer/engine/presentation";
import { TOLERANCE_FORM } from "../cases/expectation-field.tsx";
import { CallError } from "../connection/call.ts";
import { parseField } from "../editor/json-text.ts";
import {
  isObject,
  pathOf,
  valueAt,
  type Column,
  type Row,
  type Written,
} from "./columns.ts";

export function refuse(message: string, hint: string): never {
  throw new CallError({ kind: "invalid-input", message, hint });
}

export function rowOf(body: string): Row {
  const value = valueOfText(body);
  return { body, value: isObject(value) ? value : {} };
}

function toleranceOf({ tolerance, relativeTolerance }: Written): string {
  return describeTolerance({
    tolerance: Number(tolerance),
    relativeTolerance: Number(relativeTolerance),
  });
}

/** Undefined if it is absent. */
export function cellValue({ value }: Row, column: Column): unknown {
  if (column.part === "kind") return expectationKind(value);
  if (column.part === "tolerance")
    return toleranceOf(value).replace("± ", "") || undefined;
  const path = pathOf(value, column);
  return path && valueAt(value, path);
}

/** As it is written, so that no number is rounded on its way to another cell. */
export function cellJson(row: Row, column: Column): string | undefined {
  const path = pathOf(row.value, column);
  return path ? textAt(row.body, path) : JSON.stringify(cellValue(row, column));
}

export function typesIn(row: Row, column: Column): readonly string[] {
  return pathOf(row.value, column)?.[0] === EXPECTATION_KEYS.schema
    ? ["object"]
    : column.types;
}

/** Whether the cell is typed as bare text. A text box would change or hide a control character. */
export function takesText(row: Row, column: Column): boolean {
  const value = cellValue(row, column) ?? "";
  return (
    isTextual(typesIn(row, column)) &&
    typeof value === "string" &&
    !/[^\P{Cc}\n\t]|\p{Cs}/u.test(value)
  );
}

function writeKind({ body, value }: Row, text: string): string {
  const from = expectationKind(value);
  if (text === "") return withExpectation(body, {});
  const to =
    EXPECTATION_KINDS.find((kind) => kind === text.toLowerCase()) ??
    refuse(
      `${previewJson(text, 40)} is no kind of match`,
      `write one of ${EXPECTATION_KINDS.join(", ")}`,
    );
  if (to === from) return body;
  if (to === "refusal") return withExpectation(body, { expectedRefusal: true });
  if (from === undefined || from === "refusal")
    return withExpectation(
      body,
      to === "exact" ? {} : { [EXPECTATION_KEYS[to]]: {} },
    );
  return renameKey(
    setTextAt(body, [EXPECTATION_KEYS[to]], undefined),
    EXPECTATION_KEYS[from],
    EXPECTATION_KEYS[to],
  );
}

/** The case's text with this JSON in the cell, or with none, with the cell absent. */
export function writeCell(
  row: Row,
  column: Column,
  json: string | undefined,
): string {
  const { body, value } = row;
  if (column.part === "kind" || column.part === "tolerance") {
    const text = json === undefined ? "" : String(valueOfText(json)).trim();
    if (column.part === "kind") return writeKind(row, text);
    const read =
      parseTolerance(text) ??
      refuse(`${previewJson(text, 40)} is not a tolerance`, TOLERANCE_FORM);
    return withValues(body, {
      tolerance: undefined,
      relativeTolerance: undefined,
      ...read,
    });
  }
  if (column.part === "name") {
    const name = json === undefined ? undefined : valueOfText(json);
    return withValues(body, { name: String(name ?? "") || undefined });
  }
  const path = pathOf(value, column);
  if (!path)
    return json === undefined
      ? body
      : refuse("this case expects a schema", "change its match first");
  const endsRefusal =
    column.part === "expected" &&
    json !== undefined &&
    value.expectedRefusal === true;
  return setTextAt(endsRefusal ? withExpectation(body, {}) : body, path, json);
}

/** A spreadsheet's cell, as JSON of the column's type. */
export function jsonOfCell(
  text: string,
  types: readonly string[],
  mark?: DecimalMark,
): string {
  const reading = readCell(text, types, mark);
  return "value" in reading
    ? JSON.stringify(reading.value)
    : refuse(reading.problem, 'to mean text, put it in "quotes"');
}

/** Any JSON may be typed, since a case may be about input that is wrong. */
export function jsonOfTyped(
  text: string,
  types: readonly string[],
): string | undefined {
  if (text.trim() === "") return undefined;
  const json = valueTextOf(text);
  if (json === undefined) return jsonOfCell(text, types);
  parseField("this cell", json);
  return json;
}
