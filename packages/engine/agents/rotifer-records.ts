/** The agents that Rotifer's own CLI keeps in .rotifer/agents/, read as graphs. */
import { z } from "zod";
import { parseJsonAs, type JsonSource } from "../project/json-files.ts";
import { STATE_DIR, type Project } from "../project/project.ts";
import type { AgentGraph } from "../runtime/graph/model.ts";
import { sortedJson } from "../runtime/json.ts";
import { compose, Composition } from "./compose.ts";

export const RECORDS_DIR = `${STATE_DIR}/agents`;

const ORDERINGS = new Map([
  ["Gt", ">"],
  ["Gte", ">="],
  ["Lt", "<"],
  ["Lte", "<="],
]);

const Predicate = z.looseObject({
  field: z.string().default("type"),
  op: z
    .enum(["Eq", "Neq", "Gt", "Gte", "Lt", "Lte", "Contains", "Matches"])
    .default("Eq"),
  value: z.unknown().optional(),
  equals: z.unknown().optional(),
});

const AgentRecord = z.looseObject({
  id: z.string(),
  name: z.string(),
  state: z.string().default("Active"),
  createdAt: z.string().optional(),
  strategy: z.string().optional(),
  genome: z.array(z.string()),
  composition: z.preprocess(
    (value) => (typeof value === "string" ? { type: value } : (value ?? {})),
    z.looseObject({
      type: z.enum(["Single", ...Composition.options]).default("Seq"),
      merge: z.string().default("first"),
      predicate: Predicate.prefault({}),
    }),
  ),
});
export type AgentRecord = z.infer<typeof AgentRecord>;

const SORTED_JSON =
  "(_, v) => v?.constructor === Object ? Object.fromEntries(Object.keys(v).sort().map((k) => [k, v[k]])) : v";

/** A field that is missing makes every test false, and nothing is coerced. */
function conditionOf({
  field,
  op,
  equals = "primary",
  value = equals,
}: z.infer<typeof Predicate>): string {
  const found = `input?.[${JSON.stringify(field)}]`;
  const wanted = sortedJson(value);
  const ordering = ORDERINGS.get(op);
  if (ordering && typeof value === "number")
    return `typeof ${found} === "number" && ${found} ${ordering} ${wanted}`;
  if (op === "Contains" && typeof value === "string")
    return `typeof ${found} === "string" && ${found}.includes(${wanted})`;
  if (op !== "Eq" && op !== "Neq") return "false";
  const equal =
    typeof value === "object" && value !== null
      ? `JSON.stringify(${found}, ${SORTED_JSON}) === JSON.stringify(${wanted})`
      : `${found} === ${wanted}`;
  return op === "Eq" ? equal : `${found} !== undefined && !(${equal})`;
}

export function parseRecord(source: JsonSource): AgentRecord {
  return parseJsonAs(
    AgentRecord,
    source,
    "one of Rotifer's agent records needs id, name and genome",
  );
}

export function graphOfRecord(
  project: Project,
  { genome, composition: { type, merge, predicate } }: AgentRecord,
): AgentGraph {
  const most = { Single: 1, Cond: 2, Try: 2 }[String(type)];
  return compose(project, {
    genes: genome.slice(0, most),
    composition: type === "Single" ? "Seq" : type,
    parMerge: merge === "first" ? "first" : "concat",
    condition: conditionOf(predicate),
    asRotifer: true,
  });
}
