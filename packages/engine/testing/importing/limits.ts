import { MOST_IMPORT_MIB } from "../../presentation/suite-text.ts";
import { fail } from "../../runtime/failure.ts";
import { MIB } from "../../runtime/limits.ts";
import { MOST_CASES } from "../suite.ts";

const MOST_COLUMNS = 200;

function tooLarge(name: string, limit: string): never {
  return fail(
    "too-large",
    `${name} has more than the ${limit} that an import may have`,
    { hint: "import a part of it" },
  );
}

export function checkImportBytes(name: string, bytes: number): void {
  if (bytes > MOST_IMPORT_MIB * MIB) tooLarge(name, `${MOST_IMPORT_MIB} MiB`);
}

export function checkSize(name: string, rows: number, columns: number): void {
  if (rows > MOST_CASES)
    tooLarge(name, `${MOST_CASES.toLocaleString("en-US")} rows`);
  if (columns > MOST_COLUMNS) tooLarge(name, `${MOST_COLUMNS} columns`);
}
