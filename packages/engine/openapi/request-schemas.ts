/** OpenAPI's schemas of what is sent, as draft-07 that stands alone. */
import { geneNameFor } from "../presentation/names.ts";
import { shorten } from "../presentation/preview.ts";
import {
  isJsonObject,
  listOf,
  objectOf,
  type JsonObject,
} from "../runtime/json.ts";
import { cannotImport, resolved, targetOf, textOf } from "./document-values.ts";

const MOST_PARTS = 20_000;
const MOST_CHARACTERS = 4_000_000;
const MOST_DEPTH = 100;
const MOST_DESCRIPTION = 500;

const TYPES = /^(string|number|integer|boolean|array|object|null)$/;
const NUMBERS =
  /^(m(in|ax)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum|multipleOf)$/;
const DEFINITIONS = "#/definitions/";

function isPattern(pattern: unknown): boolean {
  // Documents have patterns in Java's and Python's dialects, which the server will check itself.
  if (typeof pattern !== "string" || /\\[AZzhQ]|\[:\w+:\]/.test(pattern))
    return false;
  try {
    return Boolean(new RegExp(pattern, pattern.includes("\\p") ? "u" : ""));
  } catch {
    return false;
  }
}

/** The keywords that hold no schema. One that is malformed is left out. */
function plainKeywords(schema: JsonObject): JsonObject {
  const kept: JsonObject = {};
  const types = [schema.type]
    .flat()
    .map((type) => (type === null ? "null" : textOf(type)))
    .filter((type) => TYPES.test(type));
  if (types.length > 0) kept.type = types.length > 1 ? types : types[0];
  const description = textOf(schema.description) || textOf(schema.title);
  if (description) kept.description = shorten(description, MOST_DESCRIPTION);
  for (const [key, value] of Object.entries(schema)) {
    const isKept =
      (NUMBERS.test(key) && typeof value === "number") ||
      (/^(format|contentMediaType)$/.test(key) && typeof value === "string") ||
      (key === "uniqueItems" && value === true) ||
      (key === "pattern" && isPattern(value)) ||
      key === "default" ||
      key === "const";
    if (isKept) kept[key] = value;
  }
  // Unquoted in YAML, the "1" of a list of strings is a number.
  const values = listOf(schema.enum).map((value) =>
    kept.type === "string" && /^(number|boolean)$/.test(typeof value)
      ? JSON.stringify(value)
      : value,
  );
  if (values.length > 0) kept.enum = values;
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (schema[flag] !== true || !(bound in kept)) continue;
    kept[flag] = kept[bound];
    delete kept[bound];
  }
  return kept;
}

function orNull(schema: JsonObject): JsonObject {
  if (["$ref", "allOf", "anyOf", "const"].some((key) => key in schema))
    return { anyOf: [schema, { type: "null" }] };
  const { type, enum: values } = schema;
  return {
    ...schema,
    ...(type !== undefined && { type: [...new Set([type, "null"].flat())] }),
    ...(Array.isArray(values) && {
      enum: [...new Set([...listOf(values), null])],
    }),
  };
}

/** The schemas of one operation. Each `$ref` is written out, unless it contains itself. */
export class RequestSchemas {
  /** What the remaining `$ref`s point to. */
  readonly definitions: Record<string, JsonObject> = {};
  readonly #root: JsonObject;
  readonly #recursive = new Map<string, string>();
  readonly #open: string[] = [];
  #parts = 0;
  #characters = 0;

  constructor(root: JsonObject) {
    this.#root = root;
  }

  /** A converted schema, with a `$ref` at its top written out. */
  opened(schema: JsonObject): JsonObject {
    const { $ref, ...rest } = schema;
    return typeof $ref === "string"
      ? { ...this.definitions[$ref.slice(DEFINITIONS.length)], ...rest }
      : schema;
  }

  /** Counts a step of work on the operation's schemas. */
  spend(depth: number): void {
    if (++this.#parts > MOST_PARTS)
      cannotImport(`its schemas expand to more than ${MOST_PARTS} parts`);
    if (depth > MOST_DEPTH)
      cannotImport(`its schemas are nested more than ${MOST_DEPTH} deep`);
  }

  convert(value: unknown, depth = 0): JsonObject {
    this.spend(depth);
    if (value === false) return { not: {} };
    const { $ref, ...schema } = objectOf(value);
    const parts = [
      ...(typeof $ref === "string" ? [this.#follow($ref, depth + 1)] : []),
      ...listOf(schema.allOf).map((part) => this.convert(part, depth + 1)),
    ];
    const plain = plainKeywords(schema);
    // Few parts can still be large, as when each repeats a long enum.
    this.#characters += JSON.stringify([
      plain,
      schema.description,
      schema.required,
    ]).length;
    if (this.#characters > MOST_CHARACTERS)
      cannotImport(
        `its schemas expand to more than ${MOST_CHARACTERS / 1e6} million characters`,
      );
    const own = { ...plain, ...this.#inner(schema, depth + 1) };
    const isOnlyNoted = Object.keys(own).every((key) =>
      /^(description|default)$/.test(key),
    );
    const whole: JsonObject =
      parts.length === 0 || (parts.length === 1 && isOnlyNoted)
        ? { ...parts[0], ...own }
        : { ...own, allOf: parts };
    const withheld = this.#readOnly(objectOf(value), depth);
    for (const part of [whole, ...parts]) {
      if (!Array.isArray(part.required)) continue;
      part.required = listOf(part.required).filter(
        (name) => !withheld.includes(name),
      );
    }
    return schema.nullable === true ? orNull(whole) : whole;
  }

  /** The fields that only the server writes, also those that an allOf brings in. */
  #readOnly(value: JsonObject, depth: number, hops = 2): unknown[] {
    const schema = resolved(this.#root, value);
    const parts = hops > 0 ? listOf(schema.allOf) : [];
    return [
      ...Object.entries(objectOf(schema.properties))
        .filter(([, field]) => resolved(this.#root, field).readOnly === true)
        .map(([name]) => name),
      ...parts.flatMap((part) => {
        this.spend(depth);
        return this.#readOnly(objectOf(part), depth, hops - 1);
      }),
    ];
  }

  #follow(reference: string, depth: number): JsonObject {
    const start = this.#open.indexOf(reference);
    for (const member of start < 0 ? [] : this.#open.slice(start)) {
      if (this.#recursive.has(member)) continue;
      const name = geneNameFor(member.split("/").at(-1) ?? "");
      this.#recursive.set(member, `${name}-${this.#recursive.size + 1}`);
    }
    if (!this.#recursive.has(reference)) {
      this.#open.push(reference);
      const schema = this.convert(targetOf(this.#root, reference), depth);
      this.#open.pop();
      const name = this.#recursive.get(reference);
      if (name === undefined) return schema;
      this.definitions[name] = schema;
    }
    return { $ref: `${DEFINITIONS}${this.#recursive.get(reference)}` };
  }

  #inner(schema: JsonObject, depth: number): JsonObject {
    const convert = (value: unknown): JsonObject => this.convert(value, depth);
    const { properties, additionalProperties, items, prefixItems } = schema;
    const inner: JsonObject = {};
    if (isJsonObject(properties)) {
      inner.properties = Object.fromEntries(
        Object.entries(properties)
          .filter(([, field]) => resolved(this.#root, field).readOnly !== true)
          .map(([name, field]) => [name, convert(field)]),
      );
    }
    if (Array.isArray(schema.required))
      inner.required = [...new Set(schema.required.map(textOf))];
    // Without its patterns, it would refuse the fields that they allow.
    if (additionalProperties !== undefined && !schema.patternProperties) {
      inner.additionalProperties = isJsonObject(additionalProperties)
        ? convert(additionalProperties)
        : additionalProperties !== false;
    }
    if (Array.isArray(prefixItems)) {
      inner.items = prefixItems.map(convert);
      if (items !== undefined) inner.additionalItems = convert(items);
    } else if (isJsonObject(items)) {
      inner.items = convert(items);
    }
    // The choices of real documents overlap, and a strict oneOf would refuse what their servers take.
    const choices = listOf(schema.oneOf ?? schema.anyOf);
    if (choices.length > 0) inner.anyOf = choices.map(convert);
    return inner;
  }
}
