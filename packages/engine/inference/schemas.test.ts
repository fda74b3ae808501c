import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../project.fixture.ts";
import { checkerFor } from "../runtime/sandbox/schemas.ts";
import { sampleInput } from "../testing/sample-input.ts";
import { askTypes } from "./type-thread.ts";

function infer(source, files = {}, seconds?) {
  const root = temporaryFolder();
  writeFiles(root, { "g/index.ts": source, ...files });
  return askTypes("schemas", { root, entry: "g/index.ts" }, undefined, seconds);
}

const taking = (type, before = "") =>
  `${before}\nexport function express(input: { v: ${type} }) { return input; }`;

const LINKED = "interface Link { n: number; next?: Link }";
const JSON_TYPE =
  "type Json = string | number | boolean | null | Json[] | { [key: string]: Json };";

/** A type, what it needs, values that it has, and values that it has not. */
const TYPES = [
  ["string | number | null", "", ["a", 1, null], [true, {}]],
  [`"a" | "b" | 3 | true`, "", ["a", 3, true], ["c", 4, false]],
  ["Size", `enum Size { S = "s", L = "l" }`, ["s"], ["S"]],
  ["(typeof ALL)[number]", `const ALL = ["x", "y"] as const;`, ["y"], ["z"]],
  ["readonly boolean[][]", "", [[], [[true]]], [[true], [[1]]]],
  ["[string, number?]", "", [["a"], ["a", 1]], [[], [1], ["a", 1, 2]]],
  ["[string, ...number[]]", "", [["a"], ["a", 1, 2]], [[], ["a", "b"]]],
  ["Record<string, number>", "", [{}, { a: 1 }], [{ a: "1" }, []]],
  [`Record<"a" | "b", 1>`, "", [{ a: 1, b: 1 }], [{ a: 1 }]],
  ["{ a: 1 } & Partial<{ b: 2 }>", "", [{ a: 1 }], [{ b: 2 }, { a: 1, b: 1 }]],
  ["{ a: string | undefined }", "", [{}, { a: "" }], [{ a: null }]],
  [
    `{ kind: "dot" } | { kind: "box"; side: number }`,
    "",
    [{ kind: "dot" }, { kind: "box", side: 1 }],
    [{ kind: "box" }, { kind: "arc" }],
  ],
  ["`id.${string}`", "", ["id.7"], ["idx7", "an id.7"]],
  [`string & { __brand: "id" }`, "", ["a"], [{}]],
  ["Box<1>", "interface Box<T> { held: T }", [{ held: 1 }], [{ held: 2 }]],
  ["Link", LINKED, [{ n: 1, next: { n: 2 } }], [{ n: 1, next: { next: {} } }]],
  ["Json", JSON_TYPE, [[{ a: [null] }], 1], []],
  [
    "Sum",
    "type Sum = { add: [Sum, Sum] } | number;",
    [{ add: [1, { add: [2, 3] }] }],
    [{ add: [1, { add: ["2", 3] }] }],
  ],
  [
    "Age[]",
    "/** @integer @minimum 18 @exclusiveMaximum 130 */ type Age = number;",
    [[18]],
    [[17], [130], [20.5]],
  ],
  ["ArrayLike<number>", "", [[1]], [["a"], { length: 0 }]],
  ["unknown", "", [null, [], "a"], []],
];

test.each(TYPES)("%s", async (type, before, fitting, others) => {
  const types = await infer(taking(type, before));
  for (const name of ["inputSchema", "outputSchema"]) {
    const { schema } = types[name];
    const check = checkerFor({ name, json: JSON.stringify(schema) });
    for (const v of fitting) expect(check({ v })).toBeNull();
    for (const v of others) expect(check({ v })).not.toBeNull();
    for (let n = 0; n < 10; n++)
      expect(check(sampleInput(schema, n))).toBeNull();
  }
});

test("JSDoc and destructuring give descriptions, defaults and bounds, whatever the line endings", async () => {
  const source = `import type { Query } from "../lib/query.js";
export const express = async ({ limit = 10 }: Query) => ({ limit });`;
  const query = `/** A search. */
export interface Query {
  /**
   * What to find,
   * in words.
   * @minLength 1
   * @pattern ^[a-z ]+$
   * @example "red shoes"
   */
  text: string;
  /** @min 1 @max 50 */
  limit?: number;
  /** @default best */
  order?: "best" | "new";
  /** @default whatever suits the caller */
  exact?: boolean;
}`;
  for (const text of [query, `\ufeff${query.replaceAll("\n", "\r\n")}`]) {
    const types = await infer(source, { "lib/query.ts": text });
    expect(types.inputSchema.schema).toEqual({
      type: "object",
      description: "A search.",
      properties: {
        text: {
          type: "string",
          description: "What to find,\nin words.",
          minLength: 1,
          pattern: "^[a-z ]+$",
          examples: ["red shoes"],
        },
        limit: { type: "number", minimum: 1, maximum: 50, default: 10 },
        order: { type: "string", enum: ["best", "new"], default: "best" },
        exact: { type: "boolean" },
      },
      required: ["text"],
    });
    expect(types.outputSchema.schema.required).toEqual(["limit"]);
  }
});

test("an output is described as JSON.stringify writes it, without its refusals", async () => {
  const { outputSchema } = await infer(`
    class Point { x = 1; #y = 2; get far() { return true; } move() {} }
    export function express(bad: boolean) {
      if (bad) return { __rotifer_error: "no" };
      return { at: new Date(), point: new Point(), site: new URL("a:b"), gaps: [1, undefined] };
    }`);
  expect(outputSchema.schema.properties).toEqual({
    at: { type: "string", format: "date-time" },
    point: {
      type: "object",
      properties: { x: { type: "number" } },
      required: ["x"],
    },
    site: { type: "string" },
    gaps: { type: "array", items: { type: ["number", "null"] } },
  });
});

test.each([
  ["Map<string, number>", "Map<string, number>", true],
  ["Set<string> | null", "Set<string>", true],
  ["bigint", "bigint", true],
  ["() => void", "() => void", true],
  ["RegExp", "RegExp", true],
  ["Uint8Array", "Uint8Array<ArrayBufferLike>", true],
  ["Promise<1>", "Promise<1>", true],
  ["Date", "Date", false],
])("%s is named, with its place", async (type, name, inOutputToo) => {
  const types = await infer(
    taking("Item[]", `interface Item {\n  bad: ${type};\n}`),
  );
  expect(types.inputSchema.error).toMatchObject({
    message: `input.v[].bad has the type ${name}, which JSON cannot carry`,
    location: { file: "g/index.ts", line: 2, column: 3 },
  });
  expect("error" in types.outputSchema).toBe(inOutputToo);
});

test("an Iterable can be given as an array, and cannot be returned", async () => {
  const { inputSchema, outputSchema } = await infer(taking("Iterable<string>"));
  expect(inputSchema.schema.properties.v).toEqual({
    type: "array",
    items: { type: "string" },
  });
  expect(outputSchema.error.message).toMatch(/Iterable<string>/);
});

test("a part that a value can do without is left out, and named", async () => {
  const { inputSchema } = await infer(
    taking("{ find: string | RegExp; onDone?: () => void }"),
  );
  expect(inputSchema.schema.properties.v.properties).toEqual({
    find: { type: "string" },
  });
  expect(inputSchema.notes).toEqual([
    expect.stringContaining("input.v.find has the type RegExp"),
    expect.stringContaining("input.v.onDone has the type () => void"),
  ]);
});

test("a type that is not found, and a mistaken tag, are errors", async () => {
  const missing = await infer(
    taking("{ a?: Gone }", `import type { Gone } from "./gone.ts";`),
  );
  expect(missing.inputSchema.error.message).toMatch(/Gone, which cannot be/);
  const tagged = await infer(
    taking("A", "/** @minimum few */ type A = number"),
  );
  expect(tagged.inputSchema.error.message).toBe("@minimum needs a number");
});

test("a type that doubles at each level stays small, and one that never ends is refused", async () => {
  const levels = Array.from(
    { length: 40 },
    (_, n) => `interface T${n + 1} { a: T${n}; b: T${n} }`,
  );
  const doubling = await infer(
    taking("T40", ["type T0 = 1;", ...levels].join("\n")),
  );
  expect(JSON.stringify(doubling.inputSchema.schema).length).toBeLessThan(20e3);
  const endless = await infer(
    taking("Nest<1>", "interface Nest<T> { a: Nest<[T]>; b: Nest<T[]> }"),
  );
  expect(endless.inputSchema.error.message).toMatch(/nested more than 48/);
});

test("a type that the checker would not finish is given up, and the next is read", async () => {
  const slow = taking(
    "Go<[]>",
    `type D = 0|1|2|3|4|5|6|7|8|9;
     type Go<T extends 1[]> = T["length"] extends 900 ? 1
       : \`\${D}\${D}\${D}\${D}\${Exclude<D, 9>}\${T["length"]}\` extends "" ? 2 : Go<[...T, 1]>;`,
  );
  const { failure } = await infer(slow, {}, 0.2).catch((error) => error);
  expect(failure.message).toMatch(/took more than the 0.2 s allowed/);
  expect((await infer(taking("1"))).inputSchema.schema.required).toEqual(["v"]);
});

test("huge comments and bounds make no huge schema or sample", async () => {
  const wordy = `/** ${"word ".repeat(120_000)} */ type W = 1;`;
  const { inputSchema } = await infer(taking("{ a: W; b: W }", wordy));
  expect(inputSchema.error.message).toMatch(/larger than 1 MiB/);
  const many = { type: "array", minItems: 1e9, maxItems: 1e9 };
  expect(sampleInput({ ...many, items: many }, 0).length).toBe(2000);
});
