/** The inputs that are one step simpler than a given one. */
import { isJsonObject } from "../runtime/json.ts";
import {
  childrenOf,
  leavesOf,
  mapChildren,
  placesIn,
  replaceAt,
  withoutKey,
  type Place,
} from "./places.ts";
import { choicesOf, numberIn, typeOf } from "./shapes.ts";

/** Up to this length, every stretch of a text or a list is tried for removal. */
const SHORT = 10;
const PLAINEST_FIRST = "a0b1A ";

function weightOf(leaf: unknown): number {
  if (typeof leaf === "number") return Math.log2(1 + Math.abs(leaf));
  if (typeof leaf !== "string") return Number(leaf);
  let weight = 0;
  for (const letter of leaf) {
    const place = PLAINEST_FIRST.indexOf(letter);
    weight += place >= 0 ? place : 10 + (letter.codePointAt(0) ?? 0);
  }
  return weight;
}

function lengthOf(value: unknown): number {
  if (typeof value === "string") return 1 + [...value].length;
  if (typeof value === "number")
    return Number.isInteger(value)
      ? 1 + Number(value < 0)
      : 2 + String(value).length;
  return childrenOf(value).reduce(
    (sum, [step, child]) =>
      sum + lengthOf(child) + (typeof step === "string" ? step.length : 0),
    1,
  );
}

/** Negative if `one` is simpler: shorter, or else of plainer letters and smaller numbers. */
export function bySimplicity(one: unknown, other: unknown): number {
  const weigh = (value: unknown): number =>
    leavesOf(value).reduce<number>((sum, leaf) => sum + weightOf(leaf), 0);
  return lengthOf(one) - lengthOf(other) || weigh(one) - weigh(other);
}

/** Long stretches first, so that most of an input goes in a few steps. */
function* removals<T>(items: readonly T[]): Generator<T[]> {
  const isShort = items.length <= SHORT;
  for (
    let size = items.length;
    size > 0;
    size = isShort ? size - 1 : size >> 1
  ) {
    const stride = isShort || size < 4 ? 1 : size;
    for (let at = 0; at + size <= items.length; at += stride)
      yield items.toSpliced(at, size);
  }
}

function* smallerNumbers(value: number, { shape }: Place): Generator<number> {
  const least = numberIn(shape.minimum) ?? 0;
  yield* [0, 1, least, -1, Math.abs(value), Math.trunc(value)];
  yield* [0.5, 0.1, -0.5, value % 1];
  for (const digits of [1, 2, 3, 6]) yield Number(value.toPrecision(digits));
  const step = numberIn(shape.multipleOf) ?? 1;
  // Shrinking by a half, a quarter and so on finds a threshold as bisection would.
  for (let share = value / step / 2; Math.abs(share) >= 1; share /= 2)
    yield value - Math.trunc(share) * step;
  yield value - Math.sign(value) * step;
}

function* shorter(place: Place): Generator<unknown> {
  const { value, shape } = place;
  const choices = choicesOf(shape);
  if (choices) return yield* choices;
  if (typeof value === "string") {
    for (const rest of removals([...value])) yield rest.join("");
  } else if (typeof value === "number") yield* smallerNumbers(value, place);
  else if (value === true) yield false;
  else if (Array.isArray(value)) yield* removals(value);
  else if (isJsonObject(value)) {
    for (const key of Object.keys(value)) yield withoutKey(value, key);
  }
  // A tree gives way to one of its branches.
  const children = childrenOf(value).map(([, child]) => child);
  const below = children.flatMap(childrenOf).map(([, child]) => child);
  yield* children;
  yield* below.filter((child) => typeOf(child) === typeOf(value));
}

function* plainer({ value }: Place): Generator<unknown> {
  if (isJsonObject(value)) {
    for (const [key, child] of Object.entries(value))
      if (!("a" in value)) yield { ...withoutKey(value, key), a: child };
  }
  if (typeof value !== "string") return;
  const letters = [...value];
  for (const [at, letter] of letters.entries()) {
    for (const plain of plainerThan(letter))
      if (weightOf(plain) < weightOf(letter))
        yield letters.with(at, plain).join("");
  }
}

function plainerThan(token: string): string[] {
  if (/^\d/.test(token)) return ["0", "1"];
  if (/^\p{Lu}/u.test(token)) return ["a", "A"];
  if (/^[a-z]/.test(token)) return ["a", "b"];
  return /^\s/.test(token) ? ["a", " "] : ["a"];
}

function replaceLeaves(
  value: unknown,
  change: (leaf: unknown) => unknown,
): unknown {
  return typeof value === "object"
    ? mapChildren(value, (child) => replaceLeaves(child, change))
    : change(value);
}

/** Parts that must stay equal to each other can only change together. */
function* together(input: unknown): Generator<unknown> {
  const leaves = leavesOf(input);
  const TOKEN = /\d+|[a-z]+|[^]/giu;
  const tokens = leaves.flatMap((leaf) =>
    typeof leaf === "string" ? [leaf, ...(leaf.match(TOKEN) ?? [])] : [],
  );
  for (const token of new Set(tokens)) {
    for (const plain of ["", ...plainerThan(token)]) {
      yield replaceLeaves(input, (leaf) => {
        if (leaf === token) return plain;
        return typeof leaf === "string"
          ? leaf.replace(TOKEN, (found) => (found === token ? plain : found))
          : leaf;
      });
    }
  }
  for (const number of new Set(
    leaves.filter((leaf) => typeof leaf === "number"),
  ))
    for (const plain of [0, 1])
      yield replaceLeaves(input, (leaf) => (leaf === number ? plain : leaf));
}

/** Each is strictly simpler, so shrinking ends. Not all of them fit the schema. */
export function* simplerThan(
  root: unknown,
  input: unknown,
): Generator<unknown> {
  const places = placesIn(root, input);
  function* inPlace(
    make: (place: Place) => Iterable<unknown>,
  ): Generator<unknown> {
    for (const place of places)
      for (const value of make(place))
        if (bySimplicity(value, place.value) < 0)
          yield replaceAt(input, place.path, value);
  }
  yield* inPlace(shorter);
  for (const candidate of together(input))
    if (bySimplicity(candidate, input) < 0) yield candidate;
  yield* inPlace(plainer);
}
