import { schemaOf, type Gene } from "../../project/genes.ts";
import type { Workspace } from "../../project/workspace.ts";
import { expectsRefusal } from "../suite.ts";
import type { Column } from "./columns.ts";
import { placeOf, type RowProblem } from "./options.ts";
import type { ImportedRow } from "./rows.ts";

const SIDES = [
  ["input", "inputSchema"],
  ["expectedOutput", "outputSchema"],
] as const;

/** The column that a schema's complaint is about, which starts with a JSON pointer. */
function columnOf(
  columns: Column[],
  key: string,
  complaint: string,
): string | undefined {
  return columns.find(({ to }) => {
    const place = placeOf(to ?? "");
    if (place.key !== key) return false;
    return (
      place.field === undefined ||
      [" ", "/"].some((next) => complaint.startsWith(`/${place.field}${next}`))
    );
  })?.name;
}

/** The rows whose input, or exact answer, fits the schema of no gene. */
export async function findMisfits(
  { pool, signal }: Workspace,
  genes: Gene[],
  columns: Column[],
  rows: ImportedRow[],
): Promise<RowProblem[]> {
  const problems: RowProblem[] = [];
  for (const [key, side] of SIDES) {
    const schemas = new Map(
      genes
        .map((gene) => schemaOf(gene, side))
        .map((schema) => [schema.json, schema]),
    );
    let left = rows
      .filter((one) => one.case[key] !== undefined && !expectsRefusal(one.case))
      .map(({ row, case: testCase }) => ({
        row,
        json: JSON.stringify(testCase[key]),
        complaint: "",
      }));
    for (const schema of schemas.values()) {
      if (left.length === 0) break;
      const complaints = await pool.submit(
        { type: "check", schema, values: left.map(({ json }) => json) },
        { signal },
      );
      left = left.flatMap((one, index) => {
        const complaint = complaints[index];
        return complaint
          ? [{ ...one, complaint: one.complaint || complaint }]
          : [];
      });
    }
    for (const { row, complaint } of left)
      problems.push({
        row,
        column: columnOf(columns, key, complaint),
        message: `does not fit ${side}: ${complaint}`,
      });
  }
  return problems;
}
