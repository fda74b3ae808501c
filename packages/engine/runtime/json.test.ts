import { expect, test } from "vitest";
import { followPointer } from "./json.ts";

const schema = {
  anyOf: [{ type: "string" }],
  $defs: { "List<a/b>": { type: "array" }, "100%": { const: 1 } },
};

test.each([
  ["#", schema],
  ["#/anyOf/0", { type: "string" }],
  ["#/$defs/List%3Ca~1b%3E", { type: "array" }],
  ["#/$defs/100%", { const: 1 }],
  ["#/$defs/constructor", undefined],
  ["#/missing/deeper", undefined],
  ["other.json#/anyOf", undefined],
])("the reference %s leads to its part, if there is one", (reference, part) => {
  expect(followPointer(schema, reference)).toEqual(part);
});
