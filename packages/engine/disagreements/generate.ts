/** Random values for a schema, small and often at its edges. */
import { listOf, objectOf } from "../runtime/json.ts";
import { plainWord, word } from "./characters.ts";
import { makeFormat } from "./formats.ts";
import { textFor } from "./patterns.ts";
import type { Random } from "./random.ts";
import {
  childOf,
  choicesOf,
  numberIn,
  shapeOf,
  tupleOf,
  typesOf,
  type Shape,
} from "./shapes.ts";

/** What one input is made of. */
export interface Supply {
  random: Random;
  /** The schema within which references point. */
  root: unknown;
  /** Free text for the property of this name. */
  text(name: string): string;
  /** Numbers that the rivals' code mentions. */
  numbers: readonly number[];
}

/** Past either of these, only what the schema demands is added. */
const ROOMY_DEPTH = 5;
const ROOMY_VALUES = 40;
/** Past either of these, the schema is given up on. */
const MOST_DEPTH = 24;
const MOST_VALUES = 3000;
const MOST_LENGTH = 10_000;

const ANY_TYPE = ["string", "string", "integer", "number", "boolean", "null"];
const EDGES = [0, 1, -1, 2, 10, 100, 255, 256, 1000, 1024, 65_536, 1e6];
const FAR_EDGES = [2 ** 31 - 1, 2 ** 31, 2 ** 32, 2 ** 53 - 1, 1e21];
const FRACTIONS = [0.5, 1.5, 2.5, 0.1, 0.2, 1.005, 0.999, 1e-7, 1234.5678];

export function makeNumber(
  { random, numbers }: Supply,
  shape: Shape,
  isWhole: boolean,
): number {
  const step = numberIn(shape.multipleOf) ?? (isWhole ? 1 : undefined);
  const above = numberIn(shape.exclusiveMinimum) ?? -Infinity;
  const below = numberIn(shape.exclusiveMaximum) ?? Infinity;
  const least = Math.max(numberIn(shape.minimum) ?? -Infinity, above);
  const most = Math.min(numberIn(shape.maximum) ?? Infinity, below);
  const signed = (value = 0): number => (random.chance(0.25) ? -value : value);
  const nudge = (): number => random.between(0, 2) * (step ?? 0.5);
  let value = 0;
  for (let tries = 0; tries < 20; tries++) {
    value = random.pick([
      () => random.between(-3, 12),
      () => signed(random.between(0, 10 ** random.between(1, 5))),
      () => signed(random.pick(random.chance(0.8) ? EDGES : FAR_EDGES)),
      () => signed(random.pick(FRACTIONS)),
      () => random.between(-9999, 9999) / 100,
      () => (random.pick(numbers) ?? 0) + random.between(-1, 1),
      () => least + nudge(),
      () => most - nudge(),
      () => least + random.fraction() * (most - least),
    ])();
    if (step !== undefined) value = Math.round(value / step) * step;
    if (value >= least && value <= most && value > above && value < below)
      break;
  }
  return Number.isFinite(value) ? value + 0 : 0;
}

function makeString(supply: Supply, shape: Shape, name: string): string {
  const { random } = supply;
  const least = Math.min(numberIn(shape.minLength) ?? 0, MOST_LENGTH);
  const most = numberIn(shape.maxLength) ?? Infinity;
  const formatted = makeFormat(random, shape.format);
  const { pattern } = shape;
  // A pattern may forbid little, and free text is then the richer source.
  if (typeof pattern === "string" && random.chance(formatted ? 0.5 : 0.85))
    return textFor(random, pattern, 4 + random.between(0, 2 * least));
  if (formatted !== undefined) return formatted;
  const wanted = most <= 300 && random.chance(0.1) ? most : least;
  const letters = [...supply.text(name)];
  while (letters.length < wanted) letters.push(...(supply.text(name) || "a"));
  return letters.slice(0, most).join("");
}

/** A name for a property that the schema does not list, and its schema. */
export function makeKey(supply: Supply, shape: Shape): [string, unknown] {
  const { random, root } = supply;
  const patterned = random.pick(
    Object.entries(objectOf(shape.patternProperties)),
  );
  if (patterned) return [textFor(random, patterned[0]), patterned[1]];
  const names = shapeOf(root, shape.propertyNames, (all) => random.pick(all));
  const key =
    shape.propertyNames === undefined
      ? (random.chance(0.8) ? plainWord : word)(random)
      : String(generate(supply, { type: "string", ...names }));
  return [key, shape.additionalProperties];
}

export function generate(supply: Supply, schema: unknown, name = ""): unknown {
  const { random, root } = supply;
  let made = 0;
  const hasRoom = (depth: number): boolean =>
    depth < ROOMY_DEPTH && made < ROOMY_VALUES;

  function makeArray(shape: Shape, key: string, depth: number): unknown[] {
    const tuple = tupleOf(shape).length;
    const least = Math.min(numberIn(shape.minItems) ?? 0, MOST_VALUES);
    const isClosed = tuple > 0 && !childOf(shape, tuple);
    const most = Math.min(
      numberIn(shape.maxItems) ?? Infinity,
      isClosed ? Math.max(tuple, least) : Infinity,
    );
    const extra = hasRoom(depth) ? random.pick([0, 1, 2, 2, 3, 4, 6, 12]) : 0;
    const length = Math.min(Math.max(least, tuple) + extra, most);
    const items: unknown[] = [];
    for (let at = 0; at < length && made < MOST_VALUES; at++) {
      if (at >= Math.max(least, tuple) && !hasRoom(depth)) break;
      const repeats = at > tuple && !shape.uniqueItems && random.chance(0.15);
      const contained = at === tuple ? shape.contains : undefined;
      items.push(
        repeats
          ? random.pick(items.slice(tuple))
          : make({ allOf: [childOf(shape, at), contained] }, key, depth + 1),
      );
    }
    if (!shape.uniqueItems) return items;
    return [
      ...new Map(items.map((one) => [JSON.stringify(one), one])).values(),
    ];
  }

  function makeObject(shape: Shape, depth: number): object {
    const listed = Object.keys(objectOf(shape.properties));
    const required = listOf(shape.required).map(String);
    const least = Math.min(numberIn(shape.minProperties) ?? 0, ROOMY_VALUES);
    const share = hasRoom(depth) ? random.pick([0.2, 0.5, 0.9]) : 0;
    const keys = new Set([
      ...listed.filter((key) => required.includes(key) || random.chance(share)),
      ...required,
    ]);
    for (const key of listed) if (keys.size < least) keys.add(key);
    const needs = objectOf(shape.dependentRequired ?? shape.dependencies);
    for (const key of keys)
      for (const other of listOf(needs[key])) keys.add(String(other));
    const entries = [...keys].map((key): [string, unknown] => [
      key,
      make(childOf(shape, key), key, depth + 1),
    ]);
    // Beside listed properties, others are added only if the schema describes them.
    const isMap =
      shape.patternProperties !== undefined ||
      typeof shape.additionalProperties === "object" ||
      (keys.size + listed.length === 0 && shape.additionalProperties !== false);
    const extra = isMap && hasRoom(depth) ? random.between(0, 3) : 0;
    for (let left = Math.max(extra, least - keys.size); left > 0; left--) {
      const [key, child] = makeKey(supply, shape);
      if (!keys.has(key)) entries.push([key, make(child, key, depth + 1)]);
    }
    return Object.fromEntries(entries);
  }

  function make(part: unknown, key: string, depth: number): unknown {
    if (made++ > MOST_VALUES || depth > MOST_DEPTH) return null;
    const pickShape = (): Shape =>
      shapeOf(root, part, (all) => random.pick(all));
    let shape = pickShape();
    // Out of room, a union takes a branch that ends the recursion, if it can.
    for (let tries = 0; tries < 4 && !hasRoom(depth) && nests(shape); tries++)
      shape = pickShape();

    const given = [shape.default, shape.example, ...listOf(shape.examples)];
    const examples = given.filter((example) => example !== undefined);
    if (examples.length > 0 && random.chance(0.2)) return random.pick(examples);
    const choices = choicesOf(shape);
    if (choices) return random.pick(choices) ?? null;
    const nested = hasRoom(depth + 2) ? ["array", "object"] : [];
    const type =
      random.pick(typesOf(shape)) ?? random.pick([...ANY_TYPE, ...nested]);
    switch (type) {
      case "object":
        return makeObject(shape, depth);
      case "array":
        return makeArray(shape, key, depth);
      case "string":
        return makeString(supply, shape, key);
      case "integer":
      case "number":
        return makeNumber(supply, shape, type === "integer");
      case "boolean":
        return random.chance(0.5);
      default:
        return null;
    }
  }

  return make(schema, name, 0);
}

function nests(shape: Shape): boolean {
  return typesOf(shape).some((type) => type === "object" || type === "array");
}
