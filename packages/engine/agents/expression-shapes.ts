/** What can be told of a value without running what makes it. */
import type { JsonObject } from "../runtime/json.ts";
import { listsAllFields } from "./schema-fit.ts";
import {
  combine,
  objectSchema,
  propertiesOf,
  requiredOf,
  typeOfValue,
  typesOf,
} from "./schema-shapes.ts";

const PLAIN_PATH = /^(?:params|input|item|steps\.\w+)(?:\??\.[\w$]+)*$/;
const LONE_PLACEHOLDER = /^\{\{((?:(?!\}\})[^])*)\}\}$/;

function codeIn(text: string): string {
  return (LONE_PLACEHOLDER.exec(text.trim())?.[1] ?? text).trim();
}

/** The parts of an expression such as `steps.a.b`, whose root is `steps.a`. */
export function plainPath(
  text: string,
): { root: string; keys: string[] } | undefined {
  const code = codeIn(text);
  if (!PLAIN_PATH.test(code)) return undefined;
  const keys = code.split(/\??\./);
  const root = keys.splice(0, keys[0] === "steps" ? 2 : 1).join(".");
  return { root, keys };
}

/** The schema of a literal or a template. Any other code may give anything. */
export function literalSchema(text: string): JsonObject {
  const code = codeIn(text);
  if (code.includes("{{"))
    return /^\{\{[^]*\}\}$/.test(text.trim()) ? {} : { type: "string" };
  try {
    const value: unknown = JSON.parse(code);
    return { type: typeOfValue(value), const: value };
  } catch {
    return {};
  }
}

/** The schema of a field, or undefined if the schema says that there is none. */
export function fieldAt(
  schema: JsonObject,
  [key, ...rest]: readonly string[],
): JsonObject | undefined {
  if (key === undefined) return schema;
  const field = propertiesOf(schema).get(key);
  if (field) return fieldAt(field, rest);
  if (key === "length" && typesOf(schema)?.includes("object") === false)
    return { type: "integer" };
  return listsAllFields(schema) && !requiredOf(schema).includes(key)
    ? undefined
    : {};
}

export function isRequiredAt(
  schema: JsonObject,
  [key, ...rest]: readonly string[],
): boolean {
  return (
    key === undefined ||
    (requiredOf(schema).includes(key) &&
      isRequiredAt(propertiesOf(schema).get(key) ?? {}, rest))
  );
}

export interface PlacedSchema {
  path: string[];
  schema: JsonObject;
  isRequired: boolean;
}

/** The schema of an object that has these fields, some of them nested. */
export function nest(fields: readonly PlacedSchema[]): JsonObject {
  const whole = fields.find(({ path }) => path.length === 0);
  if (whole) return fields.length === 1 ? whole.schema : {};
  const keys = new Set(fields.map(({ path }) => path[0] ?? ""));
  const under = (key: string): PlacedSchema[] =>
    fields
      .filter(({ path }) => path[0] === key)
      .map((field) => ({ ...field, path: field.path.slice(1) }));
  return objectSchema(
    [...keys].map((key) => [key, nest(under(key))]),
    [...keys].filter((key) => under(key).some(({ isRequired }) => isRequired)),
  );
}

/** The schema of objects merged into one. Only those in `sure` are always among them. */
export function mergedSchema(
  parts: readonly JsonObject[],
  sure: readonly JsonObject[],
): JsonObject {
  const { properties = {} } = combine(parts);
  const { required = [] } = combine(sure);
  const more = !parts.every(listsAllFields) && { additionalProperties: true };
  return { type: "object", properties, required, ...more };
}
