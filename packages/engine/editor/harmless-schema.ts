/**
 * The editor's validator has no fuel, so it gets a copy of a gene's schema that
 * is small, has no reference to follow and no pattern to run. The copy accepts
 * all that the original does; a run still checks against the original.
 */
import {
  followPointer,
  isJsonObject,
  objectOf,
  type JsonObject,
} from "../runtime/json.ts";

const MOST_PARTS = 2000;
const MOST_DEPTH = 12;
const MOST_VALUE_LENGTH = 20_000;
const MOST_LENGTH = 500_000;

const isText = (value: unknown): value is string => typeof value === "string";
const isNumber = (value: unknown): boolean => typeof value === "number";
const areTexts = (value: unknown): boolean =>
  Array.isArray(value) && value.every(isText);

/** Keywords that hold no schema, each with the check of its value. */
const PLAIN: Record<string, (value: unknown) => boolean> = {
  type: (value) => isText(value) || areTexts(value),
  title: isText,
  description: isText,
  required: areTexts,
  enum: Array.isArray,
  examples: Array.isArray,
  const: () => true,
  default: () => true,
  minimum: isNumber,
  maximum: isNumber,
  exclusiveMinimum: isNumber,
  exclusiveMaximum: isNumber,
  minLength: isNumber,
  maxLength: isNumber,
  minItems: isNumber,
  maxItems: isNumber,
  minProperties: isNumber,
  maxProperties: isNumber,
};

/** Says in words what the editor does not check. */
function describe({ description, pattern, format }: JsonObject): string {
  return [
    description,
    isText(pattern) && `Must match ${pattern}`,
    isText(format) && `Format: ${format}`,
  ]
    .filter(isText)
    .join("\n\n");
}

/** With `isPartial`, any field may be left out. */
export function harmlessSchema(root: unknown, isPartial = false): JsonObject {
  const left = { parts: MOST_PARTS, length: MOST_LENGTH };
  // Level by level, so that it is the deepest parts that go without.
  const queue: { from: JsonObject; to: JsonObject; depth: number }[] = [];
  const copyOf = (from: unknown, depth: number): JsonObject => {
    const to = {};
    if (isJsonObject(from) && depth <= MOST_DEPTH)
      queue.push({ from, to, depth });
    return to;
  };
  const fits = (value: unknown): boolean => {
    const { length } = JSON.stringify(value);
    return (left.length -= length) >= 0 && length <= MOST_VALUE_LENGTH;
  };
  const afford = (count: number): boolean =>
    count <= left.parts && (left.parts -= count) >= 0;

  const copy = copyOf(root, 0);
  for (const { from, to, depth } of queue) {
    const inner = (part: unknown): JsonObject | false =>
      part !== false && copyOf(part, depth + 1);
    const list = (parts: unknown): unknown[] | undefined =>
      Array.isArray(parts) && parts.length > 0 && afford(parts.length)
        ? parts.map(inner)
        : undefined;

    const values: JsonObject = {
      ...from,
      description: describe(from) || undefined,
      ...(isPartial && { required: undefined, minProperties: undefined }),
      ...(from.nullable === true && { type: [from.type, "null"].flat() }),
    };
    for (const [keyword, isValid] of Object.entries(PLAIN)) {
      const value = values[keyword];
      if (left.length < 0 || value === undefined) continue;
      if (isValid(value) && fits(value)) to[keyword] = value;
    }

    const fields = Object.entries(objectOf(from.properties));
    if (afford(fields.length + 1) && fits(fields.map(([name]) => name))) {
      if (fields.length > 0)
        to.properties = Object.fromEntries(
          fields.map(([name, field]) => [name, inner(field)]),
        );
      // Which fields are "additional" depends on the patterns.
      if ("additionalProperties" in from && !from.patternProperties)
        to.additionalProperties = inner(from.additionalProperties);
    }

    const tuple = from.prefixItems ?? from.items;
    if (Array.isArray(tuple)) to.prefixItems = list(tuple);
    else if ("items" in from && afford(1)) to.items = inner(from.items);

    // Loosened alternatives may overlap, so "exactly one" becomes "any".
    to.anyOf = list(from.anyOf ?? from.oneOf);
    const target = followPointer(root, from.$ref);
    to.allOf = list([
      ...(Array.isArray(from.allOf) ? from.allOf.slice(0, MOST_PARTS) : []),
      ...(target === undefined ? [] : [target]),
    ]);
  }
  return copy;
}
