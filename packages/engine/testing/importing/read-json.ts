import { findChangedNumber } from "../../presentation/large-numbers.ts";
import { previewJson } from "../../presentation/preview.ts";
import {
  checkKeysDiffer,
  parseJson,
  type JsonSource,
} from "../../project/json-files.ts";
import { expectedFailure, fail } from "../../runtime/failure.ts";
import { isJsonObject } from "../../runtime/json.ts";
import { checkSize } from "./limits.ts";
import type { RowProblem, Table } from "./options.ts";

interface Item {
  row: number;
  value: unknown;
}

function parseExactly(source: JsonSource): unknown {
  const value = parseJson(source);
  checkKeysDiffer(source);
  const changed = findChangedNumber(source.file, source.text);
  if (!changed) return value;
  const { message, hint, ...place } = changed;
  return fail("bad-json", message, {
    hint,
    location: { file: source.file, ...place },
  });
}

/** The keys of the items are the columns. */
function tabulate(
  name: string,
  items: Item[],
  problems: RowProblem[],
): Pick<Table, "isText" | "columns" | "rows" | "problems"> {
  const keys = new Set<string>();
  const objects = items.flatMap(({ row, value }) => {
    if (!isJsonObject(value)) {
      problems.push({
        row,
        message: `${previewJson(value, 60)} is not an object`,
      });
      return [];
    }
    for (const key of Object.keys(value)) keys.add(key);
    checkSize(name, items.length, keys.size);
    return [{ row, value }];
  });
  const columns = [...keys];
  const rows = objects.map(({ row, value }) => ({
    row,
    cells: columns.map((key) =>
      Object.hasOwn(value, key) ? value[key] : undefined,
    ),
  }));
  return { isText: false, columns, rows, problems };
}

function readDocument(source: JsonSource): Table {
  const whole = parseExactly(source);
  const entries = isJsonObject(whole) ? Object.entries(whole) : [];
  const lists = entries.filter(([, value]) => Array.isArray(value));
  const [key, list = whole] =
    lists.find(([name]) => name === "testCases") ??
    (lists.length === 1 ? lists[0] : undefined) ??
    [];
  if (!Array.isArray(list)) {
    fail("bad-file", `${source.file} holds no single list of cases`, {
      hint: 'it should look like [{"input": …, "expectedOutput": …}], or be a suite',
    });
  }
  const others = entries
    .map(([name]) => name)
    .filter((name) => name !== key && name !== "$schema");
  const items = list.map((value: unknown, index) => ({
    row: index + 1,
    value,
  }));
  return {
    ...tabulate(source.file, items, []),
    unit: "item",
    notes:
      others.length > 0
        ? [`Only ${key} is read, not ${others.slice(0, 5).join(", ")}.`]
        : [],
  };
}

function readLines({ file, text }: JsonSource): Table {
  const lines = text
    .split(/\r\n|\n|\r/)
    .flatMap((line, index) =>
      /^\s*(\/\/.*)?$/.test(line) ? [] : [{ row: index + 1, line }],
    );
  checkSize(file, lines.length, 0);
  const problems: RowProblem[] = [];
  const items = lines.flatMap(({ row, line }) => {
    try {
      return [
        { row, value: parseExactly({ file: "the line", text: line.trim() }) },
      ];
    } catch (thrown) {
      problems.push({ row, message: expectedFailure(thrown).message });
      return [];
    }
  });
  return { ...tabulate(file, items, problems), unit: "line", notes: [] };
}

/** Tools give either form either name. No line of JSON Lines opens a list, and no document has two objects. */
export function readJson(
  source: JsonSource,
  named: "json" | "jsonl" | undefined,
): Table {
  const start = source.text.slice(0, 100_000).trimStart();
  const isLines =
    named === "jsonl" ? !start.startsWith("[") : /^\{.*\}\s*\n\{/.test(start);
  return isLines ? readLines(source) : readDocument(source);
}
