/** Adds the cases of a file to a suite: all of them, or none. */
import { z } from "zod";
import { countOf } from "../../presentation/amounts.ts";
import { describeRowProblem } from "../../presentation/cell-values.ts";
import { previewJson, shorten } from "../../presentation/preview.ts";
import {
  changeCases,
  EMPTY_SUITE,
  formatCase,
  readSuiteText,
  withExpectation,
} from "../../presentation/suite-text.ts";
import { readProjectText } from "../../project/text-files.ts";
import type { Workspace } from "../../project/workspace.ts";
import { fail } from "../../runtime/failure.ts";
import { expectTheSame, inputKey } from "../expectations.ts";
import {
  checkSettled,
  choicesByInput,
  chosenCase,
  Conflict,
  conflictOf,
  type Settlements,
} from "../suite-conflicts.ts";
import { casesIn, saveSuite } from "../suite-edits.ts";
import { shapesOf, type SuiteTarget } from "../suite-shapes.ts";
import { isSharedSuite, TestCase } from "../suite.ts";
import { findMisfits } from "./check-rows.ts";
import { chooseColumns, Column } from "./columns.ts";
import {
  placeOf,
  RowProblem,
  type ImportOptions,
  type Table,
} from "./options.ts";
import { readTable } from "./read-table.ts";
import { readRows, type ImportedRow } from "./rows.ts";

const MOST_LISTED = 100;

export const ImportPlan = z.object({
  path: z.string(),
  unit: z
    .enum(["row", "line", "item"])
    .describe("What `row` counts. Only a spreadsheet has rows."),
  rows: z.int(),
  columns: z.array(Column.extend({ example: z.string() })),
  notes: z.array(z.string()),
  missing: z
    .string()
    .optional()
    .describe("What no column has been chosen for."),
  sample: z
    .array(z.object({ row: z.int(), case: TestCase }))
    .describe(`The first ${MOST_LISTED} cases.`),
  problemCount: z.int(),
  problems: z.array(RowProblem).describe(`The first ${MOST_LISTED}.`),
  fresh: z.int().describe("Inputs that are new, and in no conflict."),
  duplicateCount: z.int(),
  duplicates: z
    .array(z.object({ row: z.int(), of: z.string() }))
    .describe(`The first ${MOST_LISTED}.`),
  conflicts: z.array(Conflict),
});
export type ImportPlan = z.infer<typeof ImportPlan>;

interface Reading {
  table: Table;
  columns: Column[];
  missing?: string;
  cases: ImportedRow[];
  problems: RowProblem[];
}

async function readFile(
  workspace: Workspace,
  { path, genes }: SuiteTarget,
  options: ImportOptions,
): Promise<Reading> {
  const table = await readTable(options);
  const columns = chooseColumns(table, options.columns, shapesOf(genes));
  const keys = columns.map(({ to }) => placeOf(to ?? "").key);
  const lacksAnswer =
    isSharedSuite(path) && !keys.some((key) => key.startsWith("expected"));
  const missing = keys.includes("input")
    ? lacksAnswer
      ? "the expected answer"
      : undefined
    : "the input";
  if (missing && table.rows.length > 0)
    return { table, columns, missing, cases: [], problems: table.problems };
  const { cases, problems } = readRows(
    table,
    columns,
    options,
    isSharedSuite(path),
  );
  const misfits = options.validate
    ? await findMisfits(workspace, genes, columns, cases)
    : [];
  return {
    table,
    columns,
    cases,
    problems: [...table.problems, ...problems, ...misfits].sort(
      (one, other) => one.row - other.row,
    ),
  };
}

function compare(
  path: string,
  { table, columns, missing, cases, problems }: Reading,
  existing: TestCase[],
): { plan: ImportPlan; news: Map<string, Conflict["choices"]> } {
  const labelOf = (row: number): string => `${table.unit} ${row}`;
  const keys = cases.map((one) => inputKey(one.case));
  const imported = new Set(keys);
  const byInput = choicesByInput([
    ...existing
      .map((one, index) => ({ case: one, from: `case ${index + 1}` }))
      .filter((one) => imported.has(inputKey(one.case))),
    ...cases.map((one) => ({ case: one.case, from: labelOf(one.row) })),
  ]);
  const news = new Map<string, Conflict["choices"]>();
  const duplicates = cases.flatMap(({ row, case: testCase }, index) => {
    const key = keys[index] ?? "";
    const choices = byInput.get(key) ?? [];
    const [of = ""] =
      choices.find((choice) => expectTheSame(choice.case, testCase))?.from ??
      [];
    if (of !== labelOf(row)) return [{ row, of }];
    news.set(key, choices);
    return [];
  });
  const conflicts = [...news.values()]
    .filter(({ length }) => length > 1)
    .map(conflictOf);
  const exampleOf = (index: number): string => {
    const cell =
      table.rows.find(
        ({ cells }) => cells[index] !== undefined && cells[index] !== "",
      )?.cells[index] ?? "";
    return table.isText ? shorten(String(cell), 80) : previewJson(cell, 80);
  };
  const plan = {
    path,
    unit: table.unit,
    rows: table.rows.length + table.problems.length,
    columns: columns.map((column, index) => ({
      ...column,
      example: exampleOf(index),
    })),
    notes: table.notes.slice(0, 10),
    missing,
    sample: cases.slice(0, MOST_LISTED),
    problemCount: problems.length,
    problems: problems.slice(0, MOST_LISTED),
    fresh: news.size - conflicts.length,
    duplicateCount: duplicates.length,
    duplicates: duplicates.slice(0, MOST_LISTED),
    conflicts,
  };
  return { plan, news };
}

/** `text` stands for the suite's file, as when that has unsaved edits. */
export async function planImport(
  workspace: Workspace,
  target: SuiteTarget,
  options: ImportOptions,
  text?: string,
): Promise<ImportPlan> {
  const { project } = workspace;
  const reading = await readFile(workspace, target, options);
  const source = {
    file: target.path,
    text: text ?? readProjectText(project.root, target.path) ?? EMPTY_SUITE,
  };
  return compare(target.path, reading, casesIn(project, source)).plan;
}

function checkReadable(
  name: string,
  { table, missing, problems }: Reading,
): void {
  const [first] = problems;
  if (missing) {
    fail("bad-file", `no column of ${name} is known to hold ${missing}`, {
      hint: `choose among ${table.columns.slice(0, 30).join(", ")}`,
    });
  }
  if (!first) return;
  const more =
    problems.length > 1
      ? ` (and ${countOf(problems.length - 1, "more problem")})`
      : "";
  fail(
    "bad-file",
    `in ${name}, ${describeRowProblem(table.unit, first)}${more}`,
    {
      hint: "correct the file, or how it is read; nothing was imported",
    },
  );
}

export async function importCases(
  workspace: Workspace,
  target: SuiteTarget,
  options: ImportOptions,
  settlements: Settlements,
): Promise<ImportPlan & { added: number; replaced: number }> {
  const { project, store } = workspace;
  const { path } = target;
  const reading = await readFile(workspace, target, options);
  checkReadable(options.file.name, reading);
  workspace.signal?.throwIfAborted();
  return store.exclusively(() => {
    const text = readProjectText(project.root, path) ?? EMPTY_SUITE;
    const existing = casesIn(project, { file: path, text });
    const { plan, news } = compare(path, reading, existing);
    checkSettled(plan.conflicts, settlements);
    const suite = readSuiteText(text);
    if (!suite) throw new Error(`${path} loads, but cannot be edited`);

    const chosen = new Map(
      [...news].map(([key, choices]) => [
        key,
        chosenCase(choices, settlements),
      ]),
    );
    const old = new Set(existing);
    const replaced = new Map<number, string>();
    const oldKeys = existing.map(inputKey);
    oldKeys.forEach((key, index) => {
      const winner = chosen.get(key);
      if (winner && !old.has(winner))
        replaced.set(
          index,
          withExpectation(suite.items[index]?.body ?? "", winner),
        );
    });
    for (const key of oldKeys) chosen.delete(key);
    const added = [...chosen.values()].flatMap((testCase) =>
      testCase ? [formatCase(suite, testCase)] : [],
    );
    if (added.length + replaced.size > 0)
      saveSuite(project, path, changeCases(suite, { replaced, added }));
    return { ...plan, added: added.length, replaced: replaced.size };
  });
}
