/** Cells to and from the clipboard, as the tab-separated rows that spreadsheets use. */
import {
  changeCases,
  countOf,
  decimalMarkOf,
  isTextual,
  valueOfText,
  valueTextOf,
} from "@rotifer/engine/presentation";
import { parse } from "csv-parse/browser/esm/sync";
import { failureOf } from "../connection/call.ts";
import { blankCase } from "./case-edits.ts";
import {
  cellJson,
  jsonOfCell,
  refuse,
  rowOf,
  typesIn,
  writeCell,
} from "./cells.ts";
import { selectedCases, selectionOf, type Sheet } from "./sheet.ts";

/** The same cells as JSON, in which absent, null and empty differ. */
const EXACT = "application/x-rotifer-cells";
const MOST_PASTED_ROWS = 10_000;

function tabSeparated(rows: string[][]): string {
  const quoted = (cell: string): string =>
    /^"|[\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((cells) => cells.map(quoted).join("\t")).join("\n");
}

function splitCells(text: string): string[][] {
  const options = {
    delimiter: "\t",
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    to: MOST_PASTED_ROWS + 1,
  };
  try {
    return parse(text, { ...options, relax_quotes: true });
  } catch {
    // Spreadsheets leave a cell that only starts with a quote as it is.
    return parse(text, { ...options, quote: false });
  }
}

function plainText(json: string): string {
  const value = json === "" ? "" : valueOfText(json);
  if (typeof value !== "string")
    return typeof value === "object" ? JSON.stringify(value) : json;
  // A spreadsheet would run it as a formula.
  return /^\s*[=+@-]/.test(value) ? `'${value}` : value;
}

export function copyCells(sheet: Sheet, clipboard: DataTransfer): void {
  const state = sheet.read();
  const { left, right } = selectionOf(state);
  const cells = selectedCases(state)
    .flatMap((index) => state.rows[index] ?? [])
    .map((row) =>
      state.columns
        .slice(left, right + 1)
        .map((column) => cellJson(row, column) ?? ""),
    );
  clipboard.setData(EXACT, `${tabSeparated(cells)}\n`);
  clipboard.setData(
    "text/plain",
    tabSeparated(cells.map((row) => row.map(plainText))),
  );
}

/** Fills cells from the selection's corner on, and adds cases past the last. All, or none. */
export function pasteCells(sheet: Sheet, clipboard: DataTransfer): void {
  const state = sheet.read();
  const { top, left } = selectionOf(state);
  const columns = state.columns.slice(left);
  const exact = clipboard.getData(EXACT);
  const all = splitCells(exact || clipboard.getData("text/plain"));
  if (all.length > MOST_PASTED_ROWS)
    refuse(
      `at most ${countOf(MOST_PASTED_ROWS, "row")} can be pasted`,
      "import the file instead",
    );
  const isHeader = (cells: string[]): boolean =>
    all.length > 1 &&
    cells.every((cell, at) =>
      [columns[at]?.title, columns[at]?.field].some(
        (name) => name?.toLowerCase() === cell.trim().toLowerCase(),
      ),
    );
  const skipped = !exact && isHeader(all[0] ?? []) ? 1 : 0;
  const lines = all.slice(skipped);
  const numbers = lines.flatMap((cells) =>
    cells.filter((_, at) =>
      columns[at]?.types.some(
        (type) => type === "number" || type === "integer",
      ),
    ),
  );
  const mark =
    decimalMarkOf(numbers) ??
    ((1.5).toLocaleString().includes(",") ? "comma" : "point");

  const blank = blankCase(sheet);
  const replaced = new Map<number, string>();
  const added: string[] = [];
  lines.forEach((cells, line) => {
    const index = state.shown[top + line];
    let row = state.rows[index ?? -1] ?? blank;
    if (row === blank && cells.every((cell) => cell === "")) return;
    // The match decides where an expected value goes, so it is written first.
    const order = [...cells.keys()].sort(
      (one, other) =>
        Number(columns[other]?.part === "kind") -
        Number(columns[one]?.part === "kind"),
    );
    for (const at of order) {
      const [cell = "", column] = [cells[at], columns[at]];
      if (!column && cell === "") continue;
      if (!column)
        refuse(
          `pasted row ${line + skipped + 1} has more cells than there are columns from here`,
          "start further left; nothing was pasted",
        );
      try {
        const types = typesIn(row, column);
        const isBlank = (isTextual(types) ? cell : cell.trim()) === "";
        const json = isBlank
          ? undefined
          : (exact && valueTextOf(cell)) || jsonOfCell(cell, types, mark);
        row = rowOf(writeCell(row, column, json));
      } catch (thrown) {
        refuse(
          `pasted row ${line + skipped + 1}, column ${column.title}: ${failureOf(thrown).message}`,
          "nothing was pasted",
        );
      }
    }
    if (index === undefined) added.push(row.body);
    else replaced.set(index, row.body);
  });
  if (added.length + replaced.size === 0) return;
  sheet.write(changeCases(sheet.suite, { replaced, added }));
  if (state.search !== "" && added.length > 0)
    sheet.selectCases(state.rows.length, added.length);
  else
    sheet.select(
      { row: top, column: left },
      {
        row: top + replaced.size + added.length - 1,
        column: left + (lines[0]?.length ?? 1) - 1,
      },
    );
}
