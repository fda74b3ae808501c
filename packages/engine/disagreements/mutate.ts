/** Small changes to an input that is known to be worth something. */
import { isJsonObject, objectOf } from "../runtime/json.ts";
import { character, space } from "./characters.ts";
import { generate, makeKey, makeNumber, type Supply } from "./generate.ts";
import {
  leavesOf,
  placesIn,
  replaceAt,
  withoutKey,
  type Place,
} from "./places.ts";
import { childOf, choicesOf } from "./shapes.ts";

const NUMERALS = "0 1 2 9 10 00 01 12 13 29 31 60 99 256 9007199254740993";

function changeText(supply: Supply, text: string, name: string): string {
  const { random } = supply;
  const letters = [...text];
  const from = random.between(0, letters.length);
  const to = Math.min(from + random.between(1, 4), letters.length);
  const part = letters.slice(from, to).join("");
  const splice = (count: number, added: string): string =>
    letters.toSpliced(from, count, added).join("");
  const replaceOne = (pattern: RegExp, by: (old: string) => string): string => {
    const found = random.pick([...text.matchAll(pattern)]);
    if (!found) return splice(0, character(random));
    const end = found.index + found[0].length;
    return text.slice(0, found.index) + by(found[0]) + text.slice(end);
  };
  return random.pick([
    () => splice(0, character(random)),
    () => splice(1, character(random)),
    () => text + character(random),
    () => splice(to - from, ""),
    () => letters.slice(0, from).join(""),
    () => splice(0, part.repeat(random.pick([1, 1, 2, 30]))),
    () => splice(to - from, part.toUpperCase()),
    () => splice(0, supply.text(name)),
    () =>
      letters.slice(0, from).join("") + supply.text(name).replace(/^./u, ""),
    () => (random.chance(0.5) ? space(random) + text : text + space(random)),
    () => replaceOne(/\d+/g, () => random.word(NUMERALS)),
    () => replaceOne(/\d{1,9}/g, (old) => String(Number(old) + 1)),
    () => replaceOne(/\p{L}+/gu, () => random.word("a b A Z 0 1")),
    () => replaceOne(/[^\p{L}\d]/gu, (old) => old + old),
    () => replaceOne(/[^\0-\x7f]/gu, (old) => old.normalize("NFD")),
  ])();
}

function changeList(
  supply: Supply,
  { shape }: Place,
  items: unknown[],
): unknown[] {
  const { random } = supply;
  const at = random.between(0, items.length);
  const fresh = (): unknown => generate(supply, childOf(shape, at));
  return random.pick([
    () => items.toSpliced(at, 1),
    () => items.toSpliced(at, 0, fresh()),
    () => items.toSpliced(at, 0, random.pick(items) ?? fresh()),
    () => items.toReversed(),
    () => [...items, ...items],
  ])();
}

function changeObject(supply: Supply, { shape }: Place, value: object): object {
  const { random } = supply;
  if (random.chance(0.3))
    return withoutKey(value, random.pick(Object.keys(value)));
  const [key, schema] =
    random.pick(Object.entries(objectOf(shape.properties))) ??
    makeKey(supply, shape);
  return { ...value, [key]: generate(supply, schema, key) };
}

function change(supply: Supply, place: Place, donors: unknown[]): unknown {
  const { random } = supply;
  const { path, shape, schema } = place;
  const name = path.findLast((step) => typeof step === "string") ?? "";
  // An empty schema says less of what belongs here than the value does.
  const isDescribed = Object.keys(shape).length > 0;
  if (choicesOf(shape) || random.chance(isDescribed ? 0.12 : 0.03))
    return generate(supply, schema, name);

  let { value } = place;
  if (Array.isArray(value)) return changeList(supply, place, value);
  if (isJsonObject(value)) return changeObject(supply, place, value);
  // Comparisons go wrong on values that are equal, or nearly so.
  if (random.chance(0.25)) {
    value = random.pick(donors.filter((one) => typeof one === typeof value));
    if (random.chance(0.3)) return value;
  }
  if (typeof value === "string")
    return random.chance(0.1) && !shape.format
      ? supply.text(name)
      : changeText(supply, value, name);
  if (typeof value === "boolean") return !value;
  if (typeof value !== "number") return generate(supply, schema, name);
  return random.pick([
    value + 1,
    value - 1,
    0 - value,
    value * 10,
    value / 2,
    makeNumber(supply, shape, Number.isInteger(value)),
  ]);
}

/** `other` is a second input, from which values may be borrowed. */
export function mutate(
  supply: Supply,
  input: unknown,
  other: unknown,
): unknown {
  const { random, root } = supply;
  let result = input;
  for (let left = random.pick([1, 1, 1, 2, 3]); left > 0; left--) {
    const places = placesIn(root, result);
    const leaves = places.filter(({ value }) => typeof value !== "object");
    const place =
      random.pick(random.chance(0.6) ? leaves : places) ?? places[0];
    if (!place) break;
    const donors = leavesOf(random.chance(0.7) ? result : [result, other]);
    result = replaceAt(result, place.path, change(supply, place, donors));
  }
  return result;
}
