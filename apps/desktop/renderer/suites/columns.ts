/** The columns of a suite's grid, and where in a case each has its cell. */
import type { Shape, SuiteShapes } from "@rotifer/engine";
import {
  EXPECTATION_KEYS,
  expectationKind,
  hasType,
} from "@rotifer/engine/presentation";

const MOST_FIELDS = 30;

/** A case as its file has it, which need not be a valid one. */
export type Written = Record<string, unknown>;

export interface Row {
  body: string;
  value: Written;
}

export interface Column {
  title: string;
  part: "name" | "input" | "kind" | "expected" | "tolerance";
  /** Without it, the whole of the input or the answer. */
  field?: string;
  /** The first of its part. */
  leads: boolean;
  types: readonly string[];
}

export function isObject(value: unknown): value is Written {
  return hasType(value, "object");
}

function answerOf({ expectedOutput, expectedSubset }: Written): unknown {
  return expectedOutput === undefined ? expectedSubset : expectedOutput;
}

/** Where the schemas are silent, a column of strings stays one. Any other takes JSON. */
function typesOf(declared: string[] | undefined, values: unknown[]): string[] {
  const given = values.filter((value) => value !== undefined && value !== null);
  const areStrings =
    given.length > 0 && given.every((value) => typeof value === "string");
  return declared ?? [areStrings ? "string" : "json"];
}

/** None unless all the values are flat objects. */
function flatFields(values: unknown[], shape: Shape | undefined): string[] {
  const declared = shape?.fields ?? [];
  const nests = declared.some(
    ({ types, required }) =>
      required && types?.some((type) => type === "object" || type === "array"),
  );
  if (nests) return [];
  const names = new Set(declared.map(({ name }) => name));
  for (const value of values) {
    if (value === undefined) continue;
    if (!isObject(value)) return [];
    for (const [name, item] of Object.entries(value)) {
      if (typeof item === "object" && item !== null) return [];
      names.add(name);
    }
  }
  return names.size > MOST_FIELDS ? [] : [...names];
}

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (at, key) => (isObject(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    value,
  );
}

function columnsFor(
  part: "input" | "expected",
  values: unknown[],
  shape: Shape | undefined,
): Column[] {
  const fields = flatFields(values, shape);
  if (fields.length === 0)
    return [
      { title: part, part, leads: true, types: typesOf(shape?.types, values) },
    ];
  return fields.map((field, place) => ({
    title: `${part}.${field}`,
    part,
    field,
    leads: place === 0,
    types: typesOf(
      shape?.fields.find(({ name }) => name === field)?.types,
      values.map((value) => valueAt(value, [field])),
    ),
  }));
}

/** The order suits a paste: a spreadsheet has its answers right beside its inputs. */
export function columnsOf(
  rows: readonly Row[],
  shapes: SuiteShapes | undefined,
): Column[] {
  const own = (title: string, part: Column["part"]): Column => ({
    title,
    part,
    leads: true,
    types: ["string"],
  });
  return [
    own("name", "name"),
    ...columnsFor(
      "input",
      rows.map(({ value }) => value.input),
      shapes?.input,
    ),
    ...columnsFor(
      "expected",
      rows.map(({ value }) => answerOf(value)),
      shapes?.output,
    ),
    own("match", "kind"),
    own("tolerance", "tolerance"),
  ];
}

/** Where a cell's value is in its case. Undefined if the cell holds none of its own. */
export function pathOf(
  written: Written,
  { part, field, leads }: Column,
): string[] | undefined {
  const inner = field === undefined ? [] : [field];
  if (part === "name" || part === "input") return [part, ...inner];
  if (part !== "expected") return undefined;
  const kind = expectationKind(written);
  if (kind === "schema") return leads ? [EXPECTATION_KEYS.schema] : undefined;
  return [EXPECTATION_KEYS[kind === "subset" ? kind : "exact"], ...inner];
}
