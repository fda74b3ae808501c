import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./json-files.ts";
import { removeMember, setJsonKeys, setMember } from "./json-edits.ts";

const parse = (text) => parseJson({ file: "config", text });
const commentsOf = (text) => text.match(/\/\/ 😀,}|\/\* ,"} \*\//g) ?? [];

const gap = fc
  .array(fc.constantFrom(" ", "\t", "\n", "\r\n", "// 😀,}\n", '/* ,"} */'), {
    maxLength: 3,
  })
  .map((parts) => parts.join(""));

const objectText = fc
  .tuple(
    fc.shuffledSubarray(["a", "ours", "b"]),
    fc.array(gap, { minLength: 7, maxLength: 7 }),
    fc.boolean(),
  )
  .map(([keys, gaps, trails]) => {
    const members = keys.map(
      (key, n) => `${gaps[2 * n]}"${key}": ["//"]${gaps[2 * n + 1]}`,
    );
    return `{"servers": {${members.join(",")}${trails && keys.length ? "," : ""}${gaps[6]}}}`;
  });

test("setting or removing a member keeps every other member and comment", () => {
  fc.assert(
    fc.property(objectText, (text) => {
      const { ours: _ours, ...others } = parse(text).servers;
      const set = setMember(text, ["servers", "ours"], { n: [1] });
      const removed = removeMember(text, ["servers", "ours"]);
      expect(parse(set).servers).toEqual({ ...others, ours: { n: [1] } });
      expect(parse(removed).servers).toEqual(others);
      for (const edited of [set, removed]) {
        expect(commentsOf(edited)).toEqual(commentsOf(text));
        // Most clients read strict JSON, so no trailing comma may appear.
        const trails = (json) =>
          /,\s*}/.test(json.replace(/\/\/ 😀,}|\/\* ,"} \*\//g, ""));
        if (!trails(text)) expect(trails(edited)).toBe(false);
      }
    }),
    { seed: 4, numRuns: 2000 },
  );
});

test("the neighbours of a key keep their layout and their comments", () => {
  const text =
    '{\n  "a": [1, 2], // of a\n  "b": 2,\n  "c": {"x": 1} // of c\n}';
  expect(setJsonKeys(text, { b: undefined, d: true })).toBe(
    '{\n  "a": [1, 2], // of a\n  "c": {"x": 1}, // of c\n  "d": true\n}',
  );
});

test("so do those of an item", () => {
  const text = '{"list": [\n  1, // one\n  2,\n  3 // three\n]}';
  expect(setMember(removeMember(text, ["list", 1]), ["list", 2], 4)).toBe(
    '{"list": [\n  1, // one\n  3, // three\n  4\n]}',
  );
});
