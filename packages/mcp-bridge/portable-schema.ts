/**
 * A gene's schemas, as every client can take them. Clients compile all the
 * schemas of a list, so one that they reject would hide every tool. What is
 * published therefore has only plain keywords, each well formed, and accepts
 * at least what the true schema does. The sandbox checks against the true one.
 */
import {
  followPointer,
  isJsonObject,
  type JsonObject,
} from "@rotifer/engine/standalone";
import { shorten } from "@rotifer/engine/presentation";

const MOST_NODES = 400;
const MOST_DEPTH = 12;
const MOST_DESCRIPTION = 1000;
const MOST_VALUE_TEXT = 4000;

const TYPES: unknown[] = [
  "object",
  "array",
  "string",
  "number",
  "integer",
  "boolean",
  "null",
];
const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const COUNTS = ["minLength", "maxLength", "minItems", "maxItems"];

interface Walk {
  root: unknown;
  nodesLeft: number;
}

function isSmall(value: unknown): boolean {
  return value !== undefined && JSON.stringify(value).length <= MOST_VALUE_TEXT;
}

/** The keywords that hold no schema. */
function plainKeywords(schema: JsonObject): JsonObject {
  const kept: JsonObject = {};
  const types = [
    ...new Set([schema.type, schema.nullable === true ? "null" : []].flat()),
  ];
  if (types.length > 0 && types.every((type) => TYPES.includes(type)))
    kept.type = types.length === 1 ? types[0] : types;

  // A pattern could hang the client, and a format means something else to each.
  const notes = [
    schema.description ?? schema.title,
    typeof schema.format === "string" && `Format: ${schema.format}.`,
    typeof schema.pattern === "string" && `Matches /${schema.pattern}/.`,
  ].filter((note) => typeof note === "string");
  if (notes.length > 0)
    kept.description = shorten(notes.join(" "), MOST_DESCRIPTION);

  const choices = "const" in schema ? [schema.const] : schema.enum;
  if (Array.isArray(choices) && choices.length > 0 && isSmall(choices))
    kept.enum = [...new Set(choices)];
  if (isSmall(schema.default)) kept.default = schema.default;
  for (const key of BOUNDS)
    if (Number.isFinite(schema[key])) kept[key] = schema[key];
  for (const key of COUNTS)
    if (Number.isInteger(schema[key]) && Number(schema[key]) >= 0)
      kept[key] = schema[key];
  if (Array.isArray(schema.required))
    kept.required = [...new Set(schema.required)].filter(
      (key) => typeof key === "string",
    );
  return kept;
}

function simplify(schema: unknown, walk: Walk, within: unknown[]): JsonObject {
  const isBeyond =
    within.includes(schema) ||
    within.length > MOST_DEPTH ||
    walk.nodesLeft-- <= 0;
  if (!isJsonObject(schema) || isBeyond) return {};
  // An $id changes what the references under it mean.
  if (within.length > 0 && "$id" in schema) return plainWithItems(schema);
  const inner = (part: unknown): JsonObject =>
    simplify(part, walk, [...within, schema]);
  if ("$ref" in schema) {
    const { description } = plainKeywords(schema);
    return {
      ...inner(followPointer(walk.root, schema.$ref)),
      ...(description ? { description } : {}),
    };
  }

  const kept = plainWithItems(schema);
  if (isJsonObject(schema.properties)) {
    kept.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([key, part]) => [
        key,
        inner(part),
      ]),
    );
  }
  const {
    additionalProperties: others,
    patternProperties,
    items,
    prefixItems,
  } = schema;
  if (!patternProperties && (others === false || isJsonObject(others)))
    kept.additionalProperties = others && inner(others);
  if (isJsonObject(items) && !prefixItems) kept.items = inner(items);
  for (const [key, parts] of [
    ["anyOf", schema.anyOf ?? schema.oneOf],
    ["allOf", schema.allOf],
  ] as const) {
    if (Array.isArray(parts) && parts.length > 0 && parts.length <= MOST_NODES)
      kept[key] = parts.map(inner);
  }
  return kept;
}

function plainWithItems(schema: JsonObject): JsonObject {
  const kept = plainKeywords(schema);
  return [kept.type].flat().includes("array") ? { ...kept, items: {} } : kept;
}

export function portableSchema(schema: unknown): JsonObject {
  return simplify(schema, { root: schema, nodesLeft: MOST_NODES }, []);
}

export interface Rooted {
  schema: JsonObject & { type: "object" };
  /** Whether the value itself is under the key. */
  isWrapped: boolean;
}

/** MCP wants an object at the root. Any other value goes under `key`. */
export function objectRooted(schema: unknown, key: "input" | "result"): Rooted {
  const portable = portableSchema(schema);
  // An input may be narrowed to what its author plainly meant. An output may not.
  const type =
    portable.type ?? (key === "input" && portable.properties && "object");
  const { anyOf, allOf, enum: choices, ...rest } = portable;
  if (type === "object" && (rest.properties || !(anyOf ?? allOf ?? choices)))
    return { schema: { properties: {}, ...rest, type }, isWrapped: false };
  return {
    schema: {
      type: "object",
      properties: { [key]: portable },
      required: [key],
      additionalProperties: false,
    },
    isWrapped: true,
  };
}
