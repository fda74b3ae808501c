/** Inputs for a schema that was inferred. Rotifer's generator knows no unions, tuples or bounds. */
import { isJsonObject, objectOf, type JsonObject } from "../runtime/json.ts";

const MOST_DEPTH = 12;
const MOST_VALUES = 2000;
const MOST_LENGTH = 10_000;
/** Below this depth a value has only what it must. */
const FULL_DEPTH = 3;

const TEXTS = ["Hello, World!", "hello world", "1.2.3", "42", "a,b\n1,2"];

/** By the name of a field, or by its format. */
const KINDS_OF_TEXT: [name: RegExp, text: string][] = [
  [/version|semver|^v\d?$/i, "1.2.3"],
  [/ur[li]|href/i, "https://example.com/path?a=1"],
  [/email/i, "name@example.com"],
  [/^date$/i, "2025-01-31"],
  [/^date|Date|time$/, "2025-01-31T12:00:00Z"],
  [/uuid/i, "123e4567-e89b-42d3-a456-426614174000"],
  [/json/i, '{"a":1}'],
  [/csv/i, "a,b\n1,2"],
  [/html|xml/i, "<p>Hello</p>"],
];

function numberOr(value: unknown, otherwise: number): number {
  return typeof value === "number" ? value : otherwise;
}

function sampleText(schema: JsonObject, key: string, n: number): string {
  const name = typeof schema.format === "string" ? schema.format : key;
  const text =
    KINDS_OF_TEXT.find(([pattern]) => pattern.test(name))?.[1] ??
    TEXTS[n % TEXTS.length] ??
    "";
  // What a template literal type leaves open may hold any text.
  const parts = String(schema.pattern).slice(1, -1).split("[\\s\\S]*");
  if (parts.length > 1) return parts.join("1").replace(/\\(.)/g, "$1");
  return text
    .padEnd(Math.min(numberOr(schema.minLength, 0), MOST_LENGTH), "x")
    .slice(0, numberOr(schema.maxLength, Infinity));
}

function sampleNumber(schema: JsonObject, wanted: number): number {
  const above = numberOr(schema.exclusiveMinimum, -Infinity);
  const below = numberOr(schema.exclusiveMaximum, Infinity);
  const low = numberOr(schema.minimum, above);
  const high = numberOr(schema.maximum, below);
  const step = numberOr(schema.multipleOf, 1);
  const candidates = [
    wanted * step,
    (Math.floor(low / step) + 1) * step,
    (Math.ceil(high / step) - 1) * step,
    low,
    high,
  ];
  return (
    candidates.find(
      (one) => one >= low && one <= high && one > above && one < below,
    ) ?? (low + high) / 2
  );
}

/** The nth input. The first has only the required fields. A `pattern` is not met. */
export function sampleInput(root: unknown, n: number): unknown {
  let values = 0;
  // Odd inputs have the optional fields, and must meet every choice too.
  const choice = n >> 1;
  const definitions = isJsonObject(root) ? root.definitions : undefined;

  function sampleArray(
    schema: JsonObject,
    key: string,
    depth: number,
  ): unknown[] {
    const { items, additionalItems } = schema;
    const usual = Array.isArray(items) ? items.length : 2;
    const length = Math.min(
      Math.max(numberOr(schema.minItems, 0), depth > FULL_DEPTH ? 0 : usual),
      numberOr(schema.maxItems, Infinity),
      MOST_VALUES,
    );
    return Array.from({ length }, (_, index) => {
      const item: unknown = Array.isArray(items)
        ? (items[index] ?? additionalItems)
        : items;
      return sample(item, key, depth + 1, index);
    });
  }

  function sampleObject(schema: JsonObject, depth: number): JsonObject {
    const required = [schema.required].flat();
    const fields = objectOf(schema.properties);
    const entries = Object.entries(fields).filter(
      ([key, field]) =>
        required.includes(key) ||
        (n % 2 === 1 && depth === 0 && isJsonObject(field)),
    );
    const { additionalProperties: more } = schema;
    if (isJsonObject(more) && entries.length === 0 && depth <= FULL_DEPTH)
      entries.push(["a", more]);
    return Object.fromEntries(
      entries.map(([key, field], at) => [
        key,
        sample(field, key, depth + 1, at),
      ]),
    );
  }

  /** `place` sets a value apart from its neighbours. */
  function sample(
    schema: unknown,
    key: string,
    depth: number,
    place: number,
  ): unknown {
    if (depth > MOST_DEPTH || ++values > MOST_VALUES) return null;
    if (!isJsonObject(schema)) return null;
    const pick = (list: unknown[]): unknown => list[(n + place) % list.length];
    const { $ref, examples, anyOf, enum: options } = schema;
    if (Array.isArray(examples)) return examples[n % examples.length];
    if ("default" in schema && n < 2) return schema.default;
    if (Array.isArray(options)) return pick(options);
    if (typeof $ref === "string" && isJsonObject(definitions)) {
      const target = definitions[$ref.slice("#/definitions/".length)];
      return sample(target, key, depth, place);
    }
    if (Array.isArray(anyOf)) {
      const simplest = (): unknown =>
        anyOf.find((one) => !JSON.stringify(one).includes("$ref"));
      const plain = depth > FULL_DEPTH || n === 0 ? simplest() : undefined;
      return sample(plain ?? anyOf[choice % anyOf.length], key, depth, place);
    }
    const types = [schema.type ?? (depth === 0 ? "object" : "string")].flat();
    switch (types[choice % types.length]) {
      case "string":
        return sampleText(schema, key, n + place);
      case "number":
      case "integer":
        return sampleNumber(schema, 2 + n + place);
      case "boolean":
        return choice % 2 === 0;
      case "array":
        return sampleArray(schema, key, depth);
      case "object":
        return sampleObject(schema, depth);
      default:
        return null;
    }
  }

  return sample(root, "", 0, 0) ?? null;
}
