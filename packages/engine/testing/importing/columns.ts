/** Decides what each column of a file fills in a case, and with which type. */
import { z } from "zod";
import { fail } from "../../runtime/failure.ts";
import { isJsonObject } from "../../runtime/json.ts";
import type { Shape, SuiteShapes } from "../suite-shapes.ts";
import {
  CASE_KEYS,
  placeOf,
  type ColumnChoice,
  type Table,
} from "./options.ts";

export const Column = z.object({
  name: z.string(),
  to: z.string().nullable().describe("Null if it is left out."),
  types: z.array(z.string()).optional().describe("What its cells are read as."),
  required: z.boolean(),
});
export type Column = z.infer<typeof Column>;

const KEY_TYPES: Record<string, string[]> = {
  name: ["string"],
  addedBy: ["string"],
  expectedSchema: ["object"],
  expectedRefusal: ["boolean"],
  tolerance: ["number"],
  relativeTolerance: ["number"],
  timeout: ["integer"],
};

const plain = (name: string): string =>
  name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const KEYS_BY_NAME = new Map([
  ...CASE_KEYS.map((key) => [plain(key), key] as const),
  ["expected", "expectedOutput"],
  ["output", "expectedOutput"],
  ["refusal", "expectedRefusal"],
]);

function shapeFor(
  key: string,
  { input, output }: SuiteShapes,
): Shape | undefined {
  if (key === "input") return input;
  return key === "expectedOutput" || key === "expectedSubset"
    ? output
    : undefined;
}

function fieldNamed({ fields }: Shape, name: string): string | undefined {
  return (
    fields.find((field) => field.name === name) ??
    fields.find(
      (field) => plain(field.name) === plain(name) && plain(name) !== "",
    )
  )?.name;
}

/**
 * The place in `key` for a column: the field of its name, the only field that
 * a bare value could be, or else the whole.
 */
function placeIn(
  key: string,
  table: Table,
  index: number,
  shapes: SuiteShapes,
): string {
  const shape = shapeFor(key, shapes);
  if (!shape) return key;
  const holdsObjects = table.rows.some(({ cells }) => {
    const cell = cells[index];
    return table.isText ? /^\s*\{\s*"/.test(String(cell)) : isJsonObject(cell);
  });
  const named = fieldNamed(shape, table.columns[index] ?? "");
  const required = shape.fields.filter((field) => field.required);
  const [only, ...others] = required.length > 0 ? required : shape.fields;
  const isOwnKey = table.columns[index] === key;
  // In JSON, a case's own key means what it does in a suite.
  if (isOwnKey && (holdsObjects || !table.isText)) return key;
  const field =
    named ?? (others.length === 0 && !holdsObjects ? only?.name : undefined);
  return field === undefined ? key : `${key}.${field}`;
}

/** The places that a column's name suggests, the likeliest first. */
function suggestions(
  table: Table,
  index: number,
  shapes: SuiteShapes,
): string[] {
  const name = (table.columns[index] ?? "").replace(/ \(\d+\)$/, "");
  const inField = (key: string, field: string): string[] => {
    const shape = shapeFor(key, shapes);
    const found = shape && fieldNamed(shape, field);
    return found === undefined ? [] : [`${key}.${found}`];
  };
  const [, prefix = "", mark, rest = ""] =
    /^([a-z]+)([._ :/-])\s*(.+)$/i.exec(name) ?? [];
  const prefixKey = KEYS_BY_NAME.get(plain(prefix)) ?? "";
  const key = KEYS_BY_NAME.get(plain(name));
  const asKey = key === undefined ? [] : [placeIn(key, table, index, shapes)];
  const isSuiteShaped =
    !table.isText &&
    table.columns.includes("input") &&
    table.columns.every((column) => CASE_KEYS.includes(column));
  if (isSuiteShaped) return asKey;
  return [
    ...inField("input", name),
    ...inField("expectedOutput", name),
    ...asKey,
    ...inField(prefixKey, rest),
    ...(mark === "." && shapeFor(prefixKey, shapes)
      ? [`${prefixKey}.${rest}`]
      : []),
  ];
}

function overlap(one: string, other: string): boolean {
  return (
    one === other || one === placeOf(other).key || other === placeOf(one).key
  );
}

function indexOf(table: Table, column: string): number {
  const exact = table.columns.indexOf(column);
  const index =
    exact >= 0
      ? exact
      : table.columns.findIndex(
          (name) => name.toLowerCase() === column.trim().toLowerCase(),
        );
  if (index >= 0) return index;
  return fail(
    "bad-argument",
    `the file has no column ${JSON.stringify(column)}`,
    {
      hint: `its columns are ${table.columns.slice(0, 30).join(", ")}`,
    },
  );
}

export function chooseColumns(
  table: Table,
  choices: ColumnChoice[],
  shapes: SuiteShapes,
): Column[] {
  const places = new Map<number, string | null>();
  const types = new Map<number, string[]>();
  const takerOf = (to: string): number | undefined =>
    [...places].find(([, taken]) => taken !== null && overlap(taken, to))?.[0];

  for (const { column, to, within, type } of choices) {
    const index = indexOf(table, column);
    if (type) types.set(index, [type]);
    const place = within ? placeIn(within, table, index, shapes) : to;
    if (place === undefined) continue;
    const taker = place === null ? undefined : takerOf(place);
    if (taker !== undefined) {
      fail(
        "bad-argument",
        `the columns ${JSON.stringify(table.columns[taker])} and ${JSON.stringify(column)} would both fill ${place}`,
        {
          hint: "give each a field of its own",
        },
      );
    }
    places.set(index, place);
  }
  return table.columns.map((name, index) => {
    if (!places.has(index))
      places.set(
        index,
        suggestions(table, index, shapes).find(
          (to) => takerOf(to) === undefined,
        ) ?? null,
      );
    const to = places.get(index) ?? null;
    const { key, field } = placeOf(to ?? "");
    const shape = shapeFor(key, shapes);
    const described = shape?.fields.find((one) => one.name === field);
    const declared =
      field === undefined ? (shape?.types ?? KEY_TYPES[key]) : described?.types;
    return {
      name,
      to,
      types: types.get(index) ?? declared,
      required:
        shape !== undefined &&
        (field === undefined || described?.required === true),
    };
  });
}
