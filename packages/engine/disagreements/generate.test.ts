import { expect, test } from "vitest";
import { visibleJson } from "../presentation/visible-text.ts";
import { checkerFor } from "../runtime/sandbox/schemas.ts";
import { fitsFormat } from "./formats.ts";
import { Inventor } from "./inventor.ts";
import { Random } from "./random.ts";

function sample(schema, count = 200) {
  const clues = { topic: "", texts: [], numbers: [] };
  const inventor = new Inventor(new Random(1), [schema], clues);
  return Array.from({ length: count }, () => inventor.next().input);
}

const objectOf = (properties, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});
const STRING = { type: "string" };
const INTEGER = { type: "integer" };

test.each(
  Object.entries({
    "a tree": {
      $ref: "#/$defs/node",
      $defs: {
        node: {
          oneOf: [
            objectOf({ op: { const: "leaf" }, value: INTEGER }),
            objectOf({
              op: { enum: ["+", "*"] },
              left: { $ref: "#/$defs/node" },
              right: { $ref: "#/$defs/node" },
            }),
          ],
        },
      },
    },
    "an anchor": {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      type: "array",
      prefixItems: [{ $ref: "#n" }, STRING],
      items: false,
      $defs: { n: { $anchor: "n", ...INTEGER } },
    },
    "an older tuple": {
      type: "array",
      items: [INTEGER, STRING],
      minItems: 2,
      additionalItems: false,
    },
    "an intersection": {
      allOf: [
        objectOf({ n: { ...INTEGER, minimum: 500 } }),
        objectOf({ n: { maximum: 900 }, s: STRING }),
      ],
    },
    "open bounds": {
      type: "number",
      exclusiveMinimum: 0,
      exclusiveMaximum: 0.01,
    },
    multiples: { ...INTEGER, multipleOf: 7, minimum: 1000 },
    lengths: { ...STRING, minLength: 40, maxLength: 42 },
    "a pattern": {
      ...STRING,
      pattern: "^(?<a>[A-Z]{2})-\\d{3,}(\\.[^\\s.]+|_\\p{L})?\\k<a>$",
    },
    "a set": {
      type: "array",
      items: INTEGER,
      uniqueItems: true,
      contains: { minimum: 50 },
      minItems: 1,
    },
    "a map": {
      type: "object",
      patternProperties: { "^x-\\w+$": INTEGER },
      additionalProperties: false,
      minProperties: 1,
    },
    "named keys": {
      type: "object",
      propertyNames: { pattern: "^\\d+$" },
      additionalProperties: STRING,
    },
    dependencies: {
      type: "object",
      properties: { a: INTEGER, b: STRING },
      dependencies: { a: ["b"] },
    },
    "a condition": objectOf(
      { kind: { enum: ["a", "b"] } },
      {
        if: { properties: { kind: { const: "a" } } },
        then: objectOf({ n: INTEGER }),
      },
    ),
  }),
)("most values made for %s fit it, and they vary", (_name, schema) => {
  const check = checkerFor({ name: "schema", json: JSON.stringify(schema) });
  const valid = sample(schema).filter((value) => check(value) === null);
  expect(valid.length).toBeGreaterThan(130);
  expect(new Set(valid.map((one) => JSON.stringify(one))).size).toBeGreaterThan(
    20,
  );
});

test.each(
  "date time date-time duration email hostname uri uri-reference uuid ipv4 ipv6 json-pointer byte".split(
    " ",
  ),
)("text of the format %s keeps to it", (format) => {
  const texts = sample({ ...STRING, format }, 50);
  expect(texts.filter((text) => !fitsFormat(format, text))).toEqual([]);
  expect(fitsFormat(format, "not so")).toBe(false);
});

test("a plain string reaches many kinds of text", () => {
  const texts = sample(STRING, 1500);
  const kinds = [
    /^\d+\.\d+\.\d+-\w/,
    /^https:\/\//,
    /^\d{4}-\d\d-\d\d$/,
    /^-\d+$/,
    /^# /m,
    /é/,
    /\p{Emoji_Presentation}/u,
    /^\s+$/,
    /^$/,
  ];
  expect(
    kinds.filter((kind) => !texts.some((text) => kind.test(text))),
  ).toEqual([]);
});

test("defaults and examples are used", () => {
  expect(sample({ ...STRING, default: "usual", examples: ["shown"] })).toEqual(
    expect.arrayContaining(["usual", "shown"]),
  );
});

test.each([
  { $ref: "#" },
  objectOf({ a: { $ref: "#" }, b: { $ref: "#" } }),
  { type: "array", minItems: 1e9, items: { $ref: "#" } },
  { ...STRING, minLength: 1e9 },
  { ...STRING, pattern: "^((a{9999}){9999}){9999}$" },
])("a schema that nothing small fits gives something bounded: %j", (schema) => {
  for (const value of sample(schema, 3))
    expect(JSON.stringify(value).length).toBeLessThan(100_000);
});

test("characters that cannot be seen are shown as escapes of the same meaning", () => {
  const text = "é e\u0301\u00a0\u200b\u202e\u{e0041}😀";
  expect(visibleJson(text)).toBe(
    '"é e\\u0301\\u00a0\\u200b\\u202e\\udb40\\udc41😀"',
  );
  expect(JSON.parse(visibleJson({ text }, 2))).toEqual({ text });
});
