/** Models often send an object as the text of its JSON. */
import {
  isJsonObject,
  listOf,
  objectOf,
  parseInput,
  type JsonObject,
} from "@rotifer/engine/standalone";
import { portableSchema } from "./portable-schema.ts";

/** For a schema without references, as `portableSchema` gives. In doubt, true. */
export function acceptsString(schema: unknown): boolean {
  if (!isJsonObject(schema)) return true;
  const { type, anyOf, allOf } = schema;
  const isString = (value: unknown): boolean => typeof value === "string";
  return (
    (type === undefined
      ? !schema.properties
      : [type].flat().includes("string")) &&
    (!schema.enum || listOf(schema.enum).some(isString)) &&
    (!anyOf || listOf(anyOf).some(acceptsString)) &&
    listOf(allOf).every(acceptsString)
  );
}

/** Parses, once, each argument that is the text of an object or array where no string fits. */
export function parseTextProperties(
  args: JsonObject,
  schema: JsonObject,
): JsonObject {
  const properties = objectOf(schema.properties);
  return Object.fromEntries(
    Object.entries(args).map(([key, value]) => {
      const isText =
        typeof value === "string" &&
        /^\s*[[{]/.test(value) &&
        !acceptsString(properties[key]);
      return [key, isText ? parseInput({ file: key, text: value }) : value];
    }),
  );
}

/**
 * The `input` of a run, which Rotifer's own server takes as JSON text. It stays
 * text if the schema asks for a string, or names no type and it is no object or array.
 */
export function readInputText(text: string, inputSchema: unknown): unknown {
  const schema = portableSchema(inputSchema);
  if (!acceptsString(schema)) return parseInput({ file: "input", text });
  const isUntyped = !(
    schema.type ??
    schema.enum ??
    schema.anyOf ??
    schema.allOf
  );
  if (!isUntyped || !/^\s*[[{]/.test(text)) return text;
  try {
    return parseInput({ file: "input", text });
  } catch {
    return text;
  }
}
