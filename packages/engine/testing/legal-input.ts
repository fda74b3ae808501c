/** Finds one input that a gene's inputSchema accepts. */
import { schemaOf, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { isJsonObject, objectOf } from "../runtime/json.ts";
import { generateInput } from "./generate-input.ts";
import { sampleInput } from "./sample-input.ts";

const BOUNDS = {
  number: ["minimum", "maximum"],
  integer: ["minimum", "maximum"],
  string: ["minLength", "maxLength"],
  array: ["minItems", "maxItems"],
} as const;

/** True only where it is plain that nothing fits. */
function contradictsItself(schema: unknown): boolean {
  if (!isJsonObject(schema)) return schema === false;
  const { type, required, properties, additionalProperties } = schema;
  if (type === "object" && Array.isArray(required)) {
    const fields = objectOf(properties);
    const others = schema.patternProperties ? true : additionalProperties;
    return required.some((name) =>
      contradictsItself(fields[String(name)] ?? others),
    );
  }
  return Object.entries(BOUNDS).some(
    ([kind, [least, most]]) =>
      kind === type && Number(schema[least]) > Number(schema[most]),
  );
}

/** For each value, why inputSchema rejects it, or null. */
export function inputProblems(
  { pool, signal }: Workspace,
  gene: Gene,
  inputs: unknown[],
): Promise<(string | null)[]> {
  const values = inputs.map((input) => JSON.stringify(input ?? null));
  const schema = schemaOf(gene, "inputSchema");
  return pool.submit({ type: "check", schema, values }, { signal });
}

export type MadeInput =
  | { input: unknown }
  /** If `isCertain`, the fault is the schema's, and not our generators'. */
  | { problem: string; isCertain: boolean };

/** Generated input number `n` if it is legal, else one that heeds more of the schema. */
export async function makeLegalInput(
  workspace: Workspace,
  gene: Gene,
  n: number,
): Promise<MadeInput> {
  const { inputSchema } = gene.phenotype;
  const inputs = [
    generateInput(inputSchema, n),
    ...[0, 1, 2].map((step) => sampleInput(inputSchema, step) ?? null),
  ];
  const problems = await inputProblems(workspace, gene, inputs);
  return problems.includes(null)
    ? { input: inputs[problems.indexOf(null)] }
    : { problem: problems[1] ?? "", isCertain: contradictsItself(inputSchema) };
}
