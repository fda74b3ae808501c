import { z } from "zod";
import { TestCase } from "../suite.ts";

export const CASE_KEYS: string[] = TestCase.keyof().options;

/** These hold any JSON, so a column can fill one field of them. */
const WITH_FIELDS = ["input", "expectedOutput", "expectedSubset"];

/** The key of a case, and the field of it, that a column fills. */
export function placeOf(to: string): { key: string; field?: string } {
  const dot = to.indexOf(".");
  return dot < 0
    ? { key: to }
    : { key: to.slice(0, dot), field: to.slice(dot + 1) };
}

const Place = z
  .string()
  .refine((to) => {
    const { key, field } = placeOf(to);
    return (field === undefined ? CASE_KEYS : WITH_FIELDS).includes(key);
  }, "must be a key of a case, or a field such as input.title")
  .describe('A key of a case, or a field of one: "input.title".');

export const ColumnChoice = z.strictObject({
  column: z.string(),
  to: Place.nullable().optional().describe("Null leaves the column out."),
  within: z
    .enum(["input", "expectedOutput"])
    .optional()
    .describe(
      "In place of `to`: the field of this that the schemas suggest, or all of it.",
    ),
  type: z
    .enum(["string", "number", "boolean", "json"])
    .optional()
    .describe("In place of what the schemas say."),
});
export type ColumnChoice = z.infer<typeof ColumnChoice>;

export const ImportOptions = z.strictObject({
  file: z.strictObject({ name: z.string(), base64: z.string() }),
  format: z
    .enum(["csv", "json", "jsonl"])
    .optional()
    .describe("By default, what the name ends in."),
  encoding: z
    .string()
    .default("utf-8")
    .describe("For a file with no byte-order mark."),
  delimiter: z.string().min(1).optional(),
  decimal: z.enum(["point", "comma"]).optional(),
  headerRow: z.int().nonnegative().optional().describe("0 if there is none."),
  columns: z
    .array(ColumnChoice)
    .default([])
    .describe("The others are matched by their names."),
  subset: z
    .boolean()
    .default(false)
    .describe("Answers may have more fields than the file gives."),
  tolerance: TestCase.shape.tolerance,
  relativeTolerance: TestCase.shape.relativeTolerance,
  validate: z
    .boolean()
    .default(true)
    .describe("Whether each case must fit the schemas of some gene."),
});
export type ImportOptions = z.infer<typeof ImportOptions>;

export const RowProblem = z.object({
  row: z.int(),
  column: z.string().optional(),
  message: z.string(),
});
export type RowProblem = z.infer<typeof RowProblem>;

/** A file of any format, as rows and columns. */
export interface Table {
  /** What `row` counts. */
  unit: "row" | "line" | "item";
  /** Whether the cells are a spreadsheet's text, and not yet values. */
  isText: boolean;
  delimiter?: string;
  columns: string[];
  /** A cell that the row lacks is undefined. */
  rows: { row: number; cells: unknown[] }[];
  problems: RowProblem[];
  /** What was passed over, for the user to check. */
  notes: string[];
}
