import { previewJson } from "../../presentation/preview.ts";
import type { Report } from "./report.ts";

type Cell = string | number | boolean | null | undefined;

/** Without it, Excel reads the file in the system's old encoding. */
const BYTE_ORDER_MARK = "\ufeff";
/** Excel holds 32,767 characters in a cell, and spills the rest into new rows. */
const MOST_INPUT_LENGTH = 32_000;

/** Formulas, numbers, amounts and most dates start with something else. */
const STARTS_AS_TEXT = /^[\p{L}{["<]/u;
const WORDS_WITH_A_VALUE =
  /^(true|false)\s*$|^(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)[\s./-]*\d[\d\s,./:-]*$/i;
/** Where the list separator is a semicolon, a spreadsheet starts a cell after each. */
const FORMULA_AFTER_SEPARATOR = /(?<=[;\t\r\n])(?=[ "]*[=+@-])/g;

/** An apostrophe is every spreadsheet's mark for "this is text". */
export function csvCell(cell: Cell): string {
  if (typeof cell !== "string" || cell === "") return String(cell ?? "");
  const isText = STARTS_AS_TEXT.test(cell) && !WORDS_WITH_A_VALUE.test(cell);
  const text = (isText ? cell : `'${cell}`).replace(
    FORMULA_AFTER_SEPARATOR,
    "'",
  );
  return `"${text.replaceAll('"', '""')}"`;
}

function toCsv(header: string, rows: Cell[][]): string {
  const lines = [header, ...rows.map((row) => row.map(csvCell).join(","))];
  return `${BYTE_ORDER_MARK}${lines.join("\r\n")}\r\n`;
}

function rounded(value: number | null | undefined, digits: number): Cell {
  return typeof value === "number" ? Number(value.toFixed(digits)) : null;
}

/** One row for each gene. */
export function rankingCsv({ domains }: Report): string {
  return toCsv(
    "domain,rank,gene,champion,passed,total,mean_fuel,mean_ms,fitness,safety,basis,status,reason",
    domains
      .flatMap(({ rivals }) => rivals)
      .map(({ row }) => [
        row.domain,
        row.rank,
        row.geneName,
        row.champion,
        row.passed,
        row.total,
        rounded(row.meanFuel, 0),
        rounded(row.meanMs, 3),
        rounded(row.fitness, 9),
        rounded(row.safety, 9),
        row.basis,
        row.status,
        row.reason,
      ]),
  );
}

/** One row for each gene and case, which is the shape that a pivot table wants. */
export function casesCsv({ domains }: Report): string {
  return toCsv(
    "domain,gene,case,input,outcome,fuel,ms,message",
    domains
      .flatMap(({ rivals }) => rivals)
      .flatMap(({ row, cases, results }) => {
        const found = results();
        return cases.map(({ name, input }, index) => [
          row.domain,
          row.geneName,
          name,
          previewJson(input, MOST_INPUT_LENGTH),
          found[index]?.outcome ?? "not-run",
          found[index]?.fuel,
          rounded(found[index]?.durationMs, 3),
          found[index] ? found[index].message : row.reason,
        ]);
      }),
  );
}
