import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assetPath } from "../../runtime/assets.ts";
import { engineModule } from "../../runtime/sandbox/engine.ts";
import { sha256 } from "../../runtime/sha256.ts";
import { meter } from "../../runtime/wasm/meter.ts";
import { splitSections } from "../../runtime/wasm/sections.ts";
import { runProgram, trainingProgram } from "./training.ts";

const engine = new Uint8Array(readFileSync(assetPath("engine.wasm")));
const untuned = new WebAssembly.Module(meter(engine));

function expectTheSameFromBoth(program) {
  const [tuned, plain] = [engineModule(), untuned].map((module) => {
    const { fuel, memory } = runProgram(module, splitSections(engine), program);
    return { fuel, memory: sha256(memory) };
  });
  expect(tuned).toEqual(plain);
}

test("the tuned engine leaves the same memory for the same fuel on its training", () => {
  expectTheSameFromBoth(trainingProgram());
});

const VALUES = `0, -0, 1, -7, 31, 2 ** 31 - 1, -(2 ** 31), 2 ** 53, 0.5, NaN, 1 / 0,
  JSON.parse("3"), 5n, 2n ** 70n, true, null, undefined, "", "2", "length", "輪",
  "ab".repeat(400) + "c".repeat(400), Symbol(), [], [1, , 3], new Uint8Array(4),
  { x: 1 }, Object.freeze({ x: 2 }), Object.create({ x: 3 }), new Proxy({}, {}),
  { get x() { return [] }, valueOf: () => 4 }, (n) => n`;

const place = fc.constantFrom("a", "b", "c", "outer", "a.x", "b[c]", "this.x");
const operator = fc.constantFrom(
  ..."+ - * / % & | ^ << >> >>> < <= > >= == != === !== && || ?? in".split(" "),
);
const { expression } = fc.letrec((tie) => {
  const part = tie("expression");
  const spell = (parts, text) => fc.tuple(...parts).map(text);
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      place,
      fc.constantFrom("0", "1", "300", "1.5", '"x"', "[a]", "({ x: b })"),
      spell([part, operator, part], ([x, op, y]) => `(${x} ${op} ${y})`),
      spell(
        [fc.constantFrom("!", "~", "-", "typeof "), part],
        ([op, x]) => `(${op}${x})`,
      ),
      spell(
        [place, fc.constantFrom("=", "+="), part],
        ([x, op, y]) => `(${x} ${op} ${y})`,
      ),
      spell([place, fc.constantFrom("++", "--")], ([x, op]) => `(${x}${op})`),
      spell([part, part, part], ([x, y, z]) => `(${x} ? ${y} : ${z})`),
      spell([part], ([x]) => `(${x}).length`),
    ),
  };
});

test("and on random expressions, with operands that no shortcut expects", () => {
  const functions = fc
    .sample(expression, { seed: 1, numRuns: 400 })
    .map((text) => `function (a, b) { let c = outer; return ${text} }`);
  expectTheSameFromBoth(`
    let outer;
    const values = [${VALUES}];
    const at = (n) => values[n % values.length];
    globalThis.results = [${functions}].map((f, n) => values.map((a, m) => {
      outer = at(n + 3 * m);
      try { return f.call({ x: at(m + 1) }, a, at(n * 7 + m * 5)) } catch (error) { return error.message }
    }));`);
});

test("and on random regular expressions", () => {
  const atom = fc.constantFrom(
    ...String.raw`a b . \w \d \s [^a] [é-輪] (a|b) (\w)\1 (?:ab|a) (a*)`.split(
      " ",
    ),
  );
  const repeat = fc.constantFrom("", "", "*", "+", "?", "*?", "{2,3}");
  const anchor = fc.constantFrom(
    "",
    "",
    "",
    "^",
    "$",
    "\\b",
    "(?=a)",
    "(?<!b)",
  );
  const pattern = fc
    .array(fc.tuple(anchor, atom, repeat), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.flat().join(""));
  const flags = fc.constantFrom("g", "gi", "gu", "gm", "y", "gs");
  const patterns = fc.sample(fc.tuple(pattern, flags), {
    seed: 1,
    numRuns: 300,
  });
  const texts = ["", "aab abab 12\nBA", "é輪🦠 ab", "ab".repeat(20)];
  expectTheSameFromBoth(`
    globalThis.results = ${JSON.stringify(patterns)}.map(([source, flags]) =>
      ${JSON.stringify(texts)}.map((text) => text.replace(new RegExp(source, flags), "<$&$1>")));`);
});
