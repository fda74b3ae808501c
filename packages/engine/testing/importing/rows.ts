/** Makes a case of each row, or says which cell is in the way. */
import {
  decimalMarkOf,
  isTextual,
  readCell,
  type CellReading,
  type DecimalMark,
} from "../../presentation/cell-values.ts";
import { findCaseFault } from "../../presentation/expectations.ts";
import { describeIssue } from "../../project/json-files.ts";
import { TestCase } from "../suite.ts";
import type { Column } from "./columns.ts";
import {
  placeOf,
  type ImportOptions,
  type RowProblem,
  type Table,
} from "./options.ts";

export interface ImportedRow {
  row: number;
  case: TestCase;
}

const ABSENT: CellReading = { value: undefined };

function markOf(table: Table, columns: Column[]): DecimalMark | undefined {
  const numeric = [...columns.entries()].filter(
    ([, { to, types }]) =>
      to !== null &&
      types?.some((type) => type === "number" || type === "integer"),
  );
  const texts = table.rows.flatMap(({ cells }) =>
    numeric.map(([index]) => String(cells[index])),
  );
  // Where commas part the cells, 1.234 is as a program writes it. A quoted 1,234 stays in doubt.
  const isPlain =
    table.delimiter === "," && !texts.some((text) => text.includes(","));
  return decimalMarkOf(texts) ?? (isPlain ? "point" : undefined);
}

/** A spreadsheet has one way to write absent, null and empty, so the schema decides. */
function readBlank(cell: unknown, { types, required }: Column): CellReading {
  if (!required) return ABSENT;
  if (cell === undefined) return { problem: "the row ends before this column" };
  if (types?.includes("null")) return { value: null };
  return types?.includes("string")
    ? { value: "" }
    : { problem: "is blank, but needs a value" };
}

function holdsNumber(value: unknown): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(holdsNumber)
    : typeof value === "number";
}

/** A column that is imported, and the key of a case, or its field, that it fills. */
interface UsedColumn {
  column: Column;
  index: number;
  key: string;
  field: string | undefined;
}

/** What a cell means depends on what the rest of its row expects. */
function cellReader(
  table: Table,
  cells: unknown[],
  used: UsedColumn[],
  mark: DecimalMark | undefined,
): (one: UsedColumn) => CellReading {
  const keyIndex = (wanted: string): number =>
    used.find(({ key }) => key === wanted)?.index ?? -1;
  const textOf = (index: number): string =>
    table.isText ? String(cells[index] ?? "") : "";
  const refusal = readCell(textOf(keyIndex("expectedRefusal")), ["boolean"]);
  const mustRefuse = "value" in refusal && refusal.value === true;
  const expectsOtherwise =
    mustRefuse ||
    ["expectedSchema", "expectedSubset"].some(
      (key) => textOf(keyIndex(key)).trim() !== "",
    );

  return ({ column, index, key }) => {
    if (!table.isText) return { value: cells[index] };
    const text = textOf(index);
    const isBlank = isTextual(column.types) ? text === "" : text.trim() === "";
    if (
      isBlank &&
      (key === "expectedSubset" ||
        (key === "expectedOutput" && expectsOtherwise))
    )
      return ABSENT;
    const reading = isBlank
      ? readBlank(cells[index], column)
      : readCell(text, column.types, mark);
    // An input to refuse is often wrong on purpose.
    const isMeant =
      mustRefuse &&
      key === "input" &&
      "problem" in reading &&
      !reading.isInDoubt;
    return isMeant ? { value: isBlank ? undefined : text } : reading;
  };
}

export function readRows(
  table: Table,
  columns: Column[],
  options: ImportOptions,
  isShared: boolean,
): { cases: ImportedRow[]; problems: RowProblem[] } {
  const mark = table.isText
    ? (options.decimal ?? markOf(table, columns))
    : undefined;
  const used = columns.flatMap((column, index) => {
    if (column.to === null) return [];
    const { key, field } = placeOf(column.to);
    return [
      {
        column,
        index,
        field,
        key:
          options.subset && key === "expectedOutput" ? "expectedSubset" : key,
      },
    ];
  });
  const cases: ImportedRow[] = [];
  const problems: RowProblem[] = [];

  for (const { row, cells } of table.rows) {
    const read = cellReader(table, cells, used, mark);
    const before = problems.length;
    const whole: Record<string, unknown> = {};
    const fields = new Map<string, [string, unknown][]>();
    for (const one of used) {
      const { key, field, column } = one;
      const reading = read(one);
      if (key === "input" && field !== undefined && !fields.has(key))
        fields.set(key, []);
      if ("problem" in reading)
        problems.push({ row, column: column.name, message: reading.problem });
      else if (reading.value === undefined) continue;
      else if (field === undefined) whole[key] = reading.value;
      else
        fields.set(key, [...(fields.get(key) ?? []), [field, reading.value]]);
    }
    if (problems.length > before) continue;
    for (const [key, entries] of fields)
      whole[key] = Object.fromEntries(entries);
    if (whole.expectedRefusal === false) delete whole.expectedRefusal;
    if (holdsNumber([whole.expectedOutput, whole.expectedSubset])) {
      for (const key of ["tolerance", "relativeTolerance"] as const)
        if (options[key] !== undefined) whole[key] ??= options[key];
    }

    const parsed = TestCase.safeParse(whole, { reportInput: true });
    const message = parsed.success
      ? findCaseFault(parsed.data, isShared)?.problem
      : describeIssue(parsed.error).text;
    if (message !== undefined) problems.push({ row, message });
    else if (parsed.success) cases.push({ row, case: parsed.data });
  }
  return { cases, problems };
}
