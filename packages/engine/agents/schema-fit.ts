/** Whether what one schema gives suits what another needs. What is not stated passes. */
import { isDeepStrictEqual } from "node:util";
import { objectOf, type JsonObject } from "../runtime/json.ts";
import {
  choicesOf,
  propertiesOf,
  requiredOf,
  typesOf,
  valuesOf,
} from "./schema-shapes.ts";

/** Choices inside choices multiply. Past this, the run's own validation decides. */
const MOST_COMPARISONS = 5000;
const MOST_DEPTH = 32;

/** The step of a path that stands for every item of an array. */
export const EACH_ITEM = "[]";

export interface Misfit {
  path: string[];
  /** Whether no value could fit, rather than only some. */
  isCertain: boolean;
  isMissing?: boolean;
  /** The rest of a sentence about the field. */
  complaint: string;
  wanted: JsonObject;
}

export function describePath(path: readonly string[]): string {
  return path.join(".").replaceAll(`.${EACH_ITEM}`, EACH_ITEM);
}

/** A schema that lists fields is taken to list them all, unless it says otherwise. */
export function listsAllFields(schema: JsonObject): boolean {
  const { additionalProperties: more, patternProperties } = schema;
  if (patternProperties !== undefined) return false;
  return more === undefined ? propertiesOf(schema).size > 0 : more === false;
}

function anyCertain(misfits: Misfit[]): boolean {
  return misfits.some(({ isCertain }) => isCertain);
}

function scalarMisfit(
  given: JsonObject,
  wanted: JsonObject,
): Pick<Misfit, "isCertain" | "complaint"> | undefined {
  const [types, allowed] = [typesOf(given), typesOf(wanted)];
  const strays = types?.filter(
    (type) =>
      allowed &&
      !allowed.includes(type) &&
      !(type === "integer" && allowed.includes("number")),
  );
  if (types && allowed && strays?.length) {
    const mayBeWhole = strays.includes("number") && allowed.includes("integer");
    return {
      isCertain: strays.length === types.length && !mayBeWhole,
      complaint: `must be ${allowed.join(" or ")}, but is ${types.join(" or ")}`,
    };
  }
  const [values, options] = [valuesOf(given), valuesOf(wanted)];
  if (!values || !options || values.length * options.length > MOST_COMPARISONS)
    return undefined;
  const outside = values.filter(
    (value) => !options.some((option) => isDeepStrictEqual(option, value)),
  );
  if (outside.length === 0) return undefined;
  return {
    isCertain: outside.length === values.length,
    complaint: `must be one of ${JSON.stringify(options)}, but can be ${JSON.stringify(outside[0])}`,
  };
}

export function findMisfits(given: JsonObject, wanted: JsonObject): Misfit[] {
  let comparisons = 0;

  function compareFields(
    given: JsonObject,
    wanted: JsonObject,
    path: string[],
  ): Misfit[] {
    const [has, needs] = [propertiesOf(given), propertiesOf(wanted)];
    const always = requiredOf(given);
    const found: Misfit[] = [];
    const note = (key: string, misfit: Omit<Misfit, "path" | "wanted">): void =>
      void found.push({
        ...misfit,
        path: [...path, key],
        wanted: needs.get(key) ?? {},
      });
    for (const key of requiredOf(wanted)) {
      if (always.includes(key)) continue;
      if (!has.has(key) && listsAllFields(given)) {
        const complaint = "is required, but nothing gives it";
        note(key, { isCertain: true, isMissing: true, complaint });
      } else if (has.has(key) && always.length > 0) {
        const complaint = "is required, but may be absent";
        note(key, { isCertain: false, complaint });
      }
    }
    const isClosed =
      wanted.additionalProperties === false && listsAllFields(wanted);
    for (const [key, schema] of has) {
      const need = needs.get(key);
      if (need) found.push(...compare(schema, need, [...path, key]));
      else if (isClosed)
        note(key, {
          isCertain: always.includes(key),
          complaint: "is given, but not allowed",
        });
    }
    return found;
  }

  function compare(
    given: JsonObject,
    wanted: JsonObject,
    path: string[],
  ): Misfit[] {
    if (++comparisons > MOST_COMPARISONS || path.length > MOST_DEPTH) return [];
    const sources = choicesOf(given)?.map((one) => compare(one, wanted, path));
    if (sources?.every(anyCertain)) return sources[0] ?? [];
    if (sources)
      return sources.flat().map((one) => ({ ...one, isCertain: false }));
    const options = choicesOf(wanted)?.map((one) => compare(given, one, path));
    if (options) {
      return (
        options.find(({ length }) => length === 0) ??
        options.find((misfits) => !anyCertain(misfits)) ??
        options[0] ??
        []
      );
    }
    const scalar = scalarMisfit(given, wanted);
    if (scalar) return [{ ...scalar, path, wanted }];
    const items =
      given.items && wanted.items
        ? compare(objectOf(given.items), objectOf(wanted.items), [
            ...path,
            EACH_ITEM,
          ])
        : [];
    return [...compareFields(given, wanted, path), ...items];
  }

  return compare(given, wanted, []);
}

const MOST_FITS = 6;
const MOST_FIT_DEPTH = 3;

function* fieldsUnder(
  expression: string,
  schema: JsonObject,
  depth = 0,
): Generator<[expression: string, key: string, schema: JsonObject]> {
  if (depth === MOST_FIT_DEPTH) return;
  for (const [key, field] of propertiesOf(schema)) {
    const inner = /^[A-Za-z_$][\w$]*$/.test(key)
      ? `${expression}.${key}`
      : `${expression}[${JSON.stringify(key)}]`;
    yield [inner, key, field];
    yield* fieldsUnder(inner, field, depth + 1);
  }
}

/** Expressions whose value would suit. Fields of the same name come first, then in the order of `roots`. */
export function findFits(
  roots: Iterable<[expression: string, schema: JsonObject]>,
  { path, wanted }: Pick<Misfit, "path" | "wanted">,
): string[] {
  const wantsWhole = typesOf(wanted) !== undefined;
  return [...roots]
    .flatMap(([root, schema]) => [
      ...fieldsUnder(root, schema),
      ...(wantsWhole ? [[root, "", schema] as const] : []),
    ])
    .filter(([, , schema]) => typesOf(schema))
    .filter(([, , schema]) => !anyCertain(findMisfits(schema, wanted)))
    .sort(
      ([, one], [, other]) =>
        Number(other === path.at(-1)) - Number(one === path.at(-1)),
    )
    .slice(0, MOST_FITS)
    .map(([expression]) => expression);
}
