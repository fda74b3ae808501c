import { CsvError, parse, type Options } from "csv-parse/sync";
import { countOf } from "../../presentation/amounts.ts";
import { decimalMarkOf, readCell } from "../../presentation/cell-values.ts";
import { fail } from "../../runtime/failure.ts";
import { checkSize } from "./limits.ts";
import type { ImportOptions, Table } from "./options.ts";

const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 50;
const SAMPLE_LENGTH = 256 * 1024;

const AS_SAVED: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
};

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt|totale|totaal)\s*:?\s*$/i;

const isFilled = (cell: string): boolean => cell.trim() !== "";

function withoutBlankEnd(text: string): string {
  let end = text.length;
  while (end > 0 && "\r\n\t ,;".includes(text.charAt(end - 1))) end--;
  const rest = text.slice(end).search(/[\r\n]/);
  return rest < 0 ? text : text.slice(0, end + rest);
}

/** The one that splits the most rows as it splits the first. */
function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const widths = parse(text.slice(0, SAMPLE_LENGTH), {
      ...AS_SAVED,
      delimiter,
      to: SAMPLE_ROWS,
      skip_records_with_error: true,
    }).map(({ length }) => length);
    const first = widths.findIndex((width) => width > 1);
    // Commas in the cells of other files split no header, and so start later.
    return (
      widths.filter((width) => width === widths[first]).length -
      first / SAMPLE_ROWS -
      (first < 0 ? 1 : 0)
    );
  });
  const best = Math.max(...scores);
  return best > 0 ? (DELIMITERS[scores.indexOf(best)] ?? ",") : ",";
}

function parseRecords(
  name: string,
  text: string,
  options: Options,
): string[][] {
  try {
    return parse(text, {
      ...AS_SAVED,
      ...options,
      on_record(record: string[], { records }) {
        // The header, and titles above it, are no cases.
        checkSize(
          name,
          records - SAMPLE_ROWS,
          record.findLastIndex(isFilled) + 1,
        );
        return record;
      },
    });
  } catch (thrown) {
    if (!(thrown instanceof CsvError)) throw thrown;
    const cause =
      thrown.code === "CSV_QUOTE_NOT_CLOSED"
        ? "a quote is opened and never closed"
        : thrown.message;
    return fail(
      "bad-file",
      `in ${name}, row ${Number(thrown.records) + 1}: ${cause}`,
      {
        hint: 'a quote inside a quoted cell is written twice, as ""',
      },
    );
  }
}

/** A title above the table fills one cell of its row. */
function findHeader(records: string[][]): number {
  const wide = records
    .slice(0, SAMPLE_ROWS)
    .findIndex((cells) => cells.filter(isFilled).length > 1);
  return wide >= 0 ? wide : records.findIndex((cells) => cells.some(isFilled));
}

function numberIn(cell: string | undefined): number {
  const reading = readCell(
    cell?.trim() || "0",
    ["number"],
    decimalMarkOf([cell ?? ""]) ?? "point",
  );
  return "value" in reading ? Number(reading.value) : NaN;
}

/** Whether the last row is called a total, and adds up a column above it. */
function endsInTotal(rows: { cells: string[] }[]): boolean {
  const last = rows.at(-1)?.cells ?? [];
  if (rows.length < 3 || !TOTAL.test(last.find(isFilled) ?? "")) return false;
  return last.some((cell, index) => {
    const sum = rows
      .slice(0, -1)
      .reduce((so, { cells }) => so + numberIn(cells[index]), 0);
    return sum !== 0 && Math.abs(numberIn(cell) / sum - 1) < 1e-6;
  });
}

function nameColumns(header: string[]): string[] {
  const taken = new Set<string>();
  return header.map((cell, index) => {
    const plain = cell.trim().replace(/\s+/g, " ") || `column ${index + 1}`;
    let name = plain;
    for (let count = 2; taken.has(name); count++) name = `${plain} (${count})`;
    taken.add(name);
    return name;
  });
}

export function readCsv(whole: string, options: ImportOptions): Table {
  const { name } = options.file;
  const [announcement = "", announced] =
    /^"?sep=(.)"?[,;\t]*(?:\r\n|\n|\r)/i.exec(whole) ?? [];
  // A sheet that was formatted to its end is saved with a million blank rows.
  const text = withoutBlankEnd(whole.slice(announcement.length));
  const delimiter = options.delimiter ?? announced ?? delimiterOf(text);
  let records = parseRecords(name, text, { delimiter });
  const at =
    options.headerRow === undefined
      ? findHeader(records)
      : options.headerRow - 1;
  const notes: string[] = [];
  const [, ...later] = (records[at] ?? []).filter(isFilled);
  if (later.length > 0 && later.every((cell) => /^ +\S(.*\S)?$/.test(cell))) {
    records = parseRecords(name, text, { delimiter, ltrim: true });
    notes.push(
      "The header has a space after each delimiter, so spaces before a cell are dropped unless it is quoted.",
    );
  }
  const above = records
    .slice(0, Math.max(at, 0))
    .filter((cells) => cells.some(isFilled));
  if (above.length > 0)
    notes.push(
      `Row ${at + 1} is the header; passed over ${countOf(above.length, "row")} above it.`,
    );

  const header =
    records[at] ??
    (at < 0 ? (records[findHeader(records)] ?? []).map(() => "") : []);
  const names = nameColumns(header);
  const repeated = header.join("\0");
  const rows = records
    .map((cells, index) => ({ row: index + 1, cells }))
    .filter(({ row, cells }) => {
      if (row <= at + 1 || !cells.some(isFilled)) return false;
      if (cells.join("\0") !== repeated) return true;
      notes.push(`Row ${row} repeats the header, and was passed over.`);
      return false;
    });
  if (endsInTotal(rows))
    notes.push(
      `Row ${rows.pop()?.row} adds up the rows above it, and was passed over.`,
    );
  const used = [...header.keys()].filter(
    (index) =>
      isFilled(header[index] ?? "") ||
      rows.some(({ cells }) => isFilled(cells[index] ?? "")),
  );
  const isTooWide = ({ cells }: { cells: string[] }): boolean =>
    cells.slice(header.length).some(isFilled);
  return {
    unit: "row",
    isText: true,
    delimiter,
    columns: used.map((index) => names[index] ?? ""),
    rows: rows
      .filter((row) => !isTooWide(row))
      .map(({ row, cells }) => ({
        row,
        cells: used.map((index) => cells[index]),
      })),
    problems: rows.filter(isTooWide).map(({ row, cells }) => ({
      row,
      message: `has ${cells.length} cells where the header has ${header.length}; put quotes around a cell that holds ${JSON.stringify(delimiter)}`,
    })),
    notes,
  };
}
