import { fail } from "../../runtime/failure.ts";
import { checkImportBytes, checkSize } from "./limits.ts";
import type { ImportOptions, Table } from "./options.ts";
import { readJson } from "./read-json.ts";

async function decode({ file, encoding }: ImportOptions): Promise<string> {
  checkImportBytes(file.name, Buffer.byteLength(file.base64, "base64"));
  const bytes = Buffer.from(file.base64, "base64");
  // Node's own decoder reads Windows-1252 as Latin-1 in some versions.
  const { getBOMEncoding, normalizeEncoding, TextDecoder } =
    await import("@exodus/bytes/encoding.js");
  const label =
    getBOMEncoding(bytes) ??
    normalizeEncoding(encoding) ??
    fail("bad-argument", `${encoding} is not an encoding`, {
      hint: "name one such as utf-8, windows-1252 or shift_jis",
    });
  const refuse = (): never =>
    fail("bad-file", `${file.name} is not ${label.toUpperCase()} text`, {
      hint: "save it as CSV UTF-8, or choose its encoding, such as windows-1252",
    });
  let text: string;
  try {
    text = new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch {
    return refuse();
  }
  return text.includes("\0") ? refuse() : text;
}

function formatOf(name: string): ImportOptions["format"] {
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(name)) {
    fail("bad-file", `${name} is a workbook, which cannot be imported`, {
      hint: "save the sheet as CSV, or copy its rows and paste them into the grid",
    });
  }
  if (/\.(jsonl|ndjson)$/i.test(name)) return "jsonl";
  return /\.jsonc?$/i.test(name) ? "json" : "csv";
}

export async function readTable(options: ImportOptions): Promise<Table> {
  const file = options.file.name;
  const format = options.format ?? formatOf(file);
  const text = await decode(options);
  const table =
    format === "csv"
      ? (await import("./read-csv.ts")).readCsv(text, options)
      : readJson({ file, text }, format);
  checkSize(file, table.rows.length, table.columns.length);
  if (table.rows.length + table.problems.length === 0) {
    fail("bad-file", `${file} has no cases`, {
      hint: table.isText
        ? "it needs a header, and a row for each case"
        : "it needs an object for each case",
    });
  }
  return table;
}
