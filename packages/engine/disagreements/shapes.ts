/**
 * A schema as a guide to making values. It only needs to be mostly right:
 * whether a value fits is decided by the real validator, in the sandbox.
 */
import {
  followPointer,
  isJsonObject,
  listOf,
  objectOf,
  ownMember,
  type JsonObject,
} from "../runtime/json.ts";
import { findDifference } from "../testing/difference.ts";
import { fitsFormat } from "./formats.ts";

/** A schema with its references followed, and one branch of each union taken. */
export type Shape = JsonObject;

export type Choose = (branches: unknown[]) => unknown;

/** References can form a cycle, or double at every step. */
const MOST_PARTS = 100;

export function numberIn(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

function findNamed(schema: unknown, ref: string): unknown {
  if (typeof schema !== "object" || schema === null) return undefined;
  const { $id, $anchor, $dynamicAnchor } = objectOf(schema);
  const anchor = $anchor ?? $dynamicAnchor;
  if ($id === ref || (typeof anchor === "string" && `#${anchor}` === ref))
    return schema;
  for (const child of Object.values(schema)) {
    const found = findNamed(child, ref);
    if (found) return found;
  }
  return undefined;
}

function follow(root: unknown, ref: string): unknown {
  const [base = "", pointer = ""] = ref.split("#");
  const start = (base && findNamed(root, base)) || root;
  if (pointer === "") return start;
  if (!pointer.startsWith("/")) return findNamed(start, `#${pointer}`);
  return followPointer(start, `#${pointer}`);
}

function both(key: string, one: unknown, other: unknown): unknown {
  if (one === undefined) return other;
  if (typeof one === "number" && typeof other === "number") {
    if (/^(min|exclusiveMin)/.test(key)) return Math.max(one, other);
    if (/^(max|exclusiveMax)/.test(key)) return Math.min(one, other);
  }
  switch (key) {
    case "required":
      return [...listOf(one), ...listOf(other)];
    case "items":
      return Array.isArray(other) ? other : { allOf: [one, other] };
    case "type":
    case "enum": {
      const others = [other].flat();
      const common = [one].flat().filter((item) => others.includes(item));
      if (common.length > 0) return common;
      return one === "integer" ? one : other;
    }
    case "properties": {
      const merged = Object.entries(objectOf(other)).map(
        ([name, schema]): [string, unknown] => [
          name,
          { allOf: [ownMember(one, name), schema] },
        ],
      );
      return { ...objectOf(one), ...Object.fromEntries(merged) };
    }
    default:
      return other;
  }
}

export function shapeOf(root: unknown, schema: unknown, choose: Choose): Shape {
  const shape = new Map<string, unknown>();
  const parts = [schema];
  for (const [count, part] of parts.entries()) {
    if (count > MOST_PARTS) break;
    if (!isJsonObject(part)) continue;
    const { $ref, $dynamicRef, $recursiveRef, allOf, anyOf, oneOf, ...rest } =
      part;
    for (const [key, value] of Object.entries(rest))
      shape.set(key, both(key, shape.get(key), value));
    const ref = $ref ?? $dynamicRef ?? $recursiveRef;
    if (typeof ref === "string") parts.push(follow(root, ref));
    parts.push(...listOf(allOf));
    for (const union of [anyOf, oneOf])
      if (Array.isArray(union)) parts.push(choose(union));
    if (part.if !== undefined)
      parts.push(choose([{ allOf: [part.if, part.then] }, part.else ?? {}]));
  }
  return Object.fromEntries(shape);
}

export function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

const IMPLIED_TYPES = Object.entries({
  object: [
    "properties",
    "required",
    "additionalProperties",
    "patternProperties",
  ],
  array: ["items", "prefixItems", "minItems", "contains"],
  string: ["pattern", "format", "minLength", "maxLength"],
  number: ["minimum", "maximum", "exclusiveMinimum", "multipleOf"],
});

/** None, for a shape that allows anything. */
export function typesOf(shape: Shape): unknown[] {
  if (shape.type !== undefined)
    return [shape.type, shape.nullable === true ? "null" : []].flat();
  return IMPLIED_TYPES.filter(([, keys]) =>
    keys.some((key) => key in shape),
  ).map(([type]) => type);
}

/** The only values that it allows, if it lists them. */
export function choicesOf(shape: Shape): unknown[] | undefined {
  if ("const" in shape) return [shape.const];
  return Array.isArray(shape.enum) ? shape.enum : undefined;
}

export function tupleOf(shape: Shape): unknown[] {
  return listOf(shape.prefixItems ?? shape.items);
}

/** The schema of an item or a property. */
export function childOf(shape: Shape, step: string | number): unknown {
  if (typeof step === "number") {
    const rest = Array.isArray(shape.items)
      ? shape.additionalItems
      : shape.items;
    return tupleOf(shape)[step] ?? rest;
  }
  return (
    ownMember(shape.properties, step) ??
    Object.values(objectOf(shape.patternProperties))[0] ??
    shape.additionalProperties
  );
}

function looksLike(shape: Shape, value: unknown): boolean {
  const types = typesOf(shape).map((type) =>
    type === "integer" ? "number" : type,
  );
  return (
    (types.length === 0 || types.includes(typeOf(value))) &&
    (choicesOf(shape)?.some((choice) => !findDifference(choice, value)) ??
      true) &&
    (typeof value !== "string" || fitsFormat(shape.format, value))
  );
}

/** The shape that takes, in each union, the branch that the value seems to be of. */
export function shapeFor(
  root: unknown,
  schema: unknown,
  value: unknown,
): Shape {
  let parts = 0;
  const choose =
    (subject: unknown, depth: number): Choose =>
    (branches) =>
      branches.find((branch) => fits(branch, subject, depth)) ?? branches[0];

  function fits(branch: unknown, subject: unknown, depth: number): boolean {
    if (parts++ > MOST_PARTS) return true;
    const shape = shapeOf(root, branch, choose(subject, depth));
    if (!looksLike(shape, subject)) return false;
    if (!isJsonObject(subject) || depth > 0) return true;
    return (
      listOf(shape.required).every((key) =>
        Object.hasOwn(subject, String(key)),
      ) &&
      Object.entries(subject).every(([key, child]) =>
        fits(childOf(shape, key), child, depth + 1),
      )
    );
  }
  return shapeOf(root, schema, choose(value, 0));
}
