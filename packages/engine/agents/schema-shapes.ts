/**
 * Reads the shape of a JSON Schema. Schemas are untrusted, so nothing here
 * runs a pattern or assumes that a keyword is well formed.
 */
import type { JsonSchema } from "../project/json-values.ts";
import {
  followPointer,
  isJsonObject,
  listOf,
  objectOf,
  type JsonObject,
} from "../runtime/json.ts";

/** References can make a small schema stand for a huge one. */
const MOST_INLINED = 500;

const DATA_KEYWORDS = ["const", "enum", "default", "examples"];
const NAMED_SCHEMAS = ["properties", "patternProperties"];
const ROOT_KEYWORDS = ["$defs", "definitions", "$id"];

export function propertiesOf(schema: unknown): Map<string, JsonObject> {
  const { properties } = objectOf(schema);
  return new Map(
    Object.entries(objectOf(properties)).map(([key, value]) => [
      key,
      objectOf(value),
    ]),
  );
}

export function requiredOf(schema: unknown): string[] {
  return listOf(objectOf(schema).required).map(String);
}

/** The choices of an anyOf or oneOf, each with what they have in common. */
export function choicesOf(schema: unknown): JsonObject[] | undefined {
  const { anyOf, oneOf, ...common } = objectOf(schema);
  const choices = listOf(anyOf ?? oneOf);
  if (choices.length === 0) return undefined;
  return choices.map((choice) => combine([common, objectOf(choice)]));
}

/** Undefined when it allows any value. */
export function valuesOf(schema: unknown): unknown[] | undefined {
  const object = objectOf(schema);
  if ("const" in object) return [object.const];
  return Array.isArray(object.enum) ? listOf(object.enum) : undefined;
}

export function typeOfValue(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

/** Undefined when it allows any type. */
export function typesOf(schema: unknown): string[] | undefined {
  const { type, nullable } = objectOf(schema);
  if (type === undefined) {
    const values = valuesOf(schema);
    return values && [...new Set(values.map(typeOfValue))];
  }
  return [type, nullable === true ? ["null"] : []].flat().map(String);
}

export function objectSchema(
  properties: Iterable<readonly [string, unknown]>,
  required: Iterable<string>,
): JsonObject {
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: [...new Set(required)],
  };
}

/** One schema with the fields of all. Where they differ, the later holds. */
export function combine(schemas: readonly JsonObject[]): JsonObject {
  const all = Object.fromEntries(schemas.flatMap((one) => Object.entries(one)));
  const properties = schemas.flatMap((schema) => [...propertiesOf(schema)]);
  const required = [...new Set(schemas.flatMap(requiredOf))];
  if (properties.length > 0) all.properties = Object.fromEntries(properties);
  if (required.length > 0) all.required = required;
  return all;
}

/** A schema for a value that fits any one of these. */
export function either(schemas: readonly JsonObject[]): JsonObject {
  const distinct = new Map(
    schemas
      .flatMap((schema) => choicesOf(schema) ?? [schema])
      .map((schema) => [JSON.stringify(schema), schema]),
  );
  const [only = {}, ...others] = distinct.values();
  if (distinct.has("{}")) return {};
  return others.length === 0 ? only : { anyOf: [only, ...others] };
}

/**
 * The schema with its references and allOf written out, so that a part of it
 * stands alone. Where it refers to itself, it allows anything.
 */
export function standalone(root: JsonSchema): JsonObject {
  let inlined = 0;
  const expand = (value: unknown, open: readonly string[]): unknown => {
    if (Array.isArray(value)) return value.map((item) => expand(item, open));
    if (!isJsonObject(value)) return value;
    const { $ref, allOf, ...rest } = value;
    const parts = listOf(allOf).map((part) => expand(part, open));
    if (
      typeof $ref === "string" &&
      !open.includes($ref) &&
      inlined++ < MOST_INLINED
    )
      parts.push(expand(followPointer(root, $ref), [...open, $ref]));
    const own = Object.entries(rest)
      .filter(([key]) => !ROOT_KEYWORDS.includes(key))
      .map(([key, item]): [string, unknown] => {
        if (DATA_KEYWORDS.includes(key)) return [key, item];
        if (!NAMED_SCHEMAS.includes(key)) return [key, expand(item, open)];
        const named = Object.entries(objectOf(item)).map(
          ([name, schema]): [string, unknown] => [name, expand(schema, open)],
        );
        return [key, Object.fromEntries(named)];
      });
    return combine([...parts.map(objectOf), Object.fromEntries(own)]);
  };
  return objectOf(expand(root, ["#"]));
}
