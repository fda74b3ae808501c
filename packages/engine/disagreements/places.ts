/** The values within a value, and copies with one of them replaced. */
import { isJsonObject } from "../runtime/json.ts";
import { childOf, shapeFor, type Shape } from "./shapes.ts";

export type Path = readonly (string | number)[];

export interface Place {
  path: Path;
  value: unknown;
  schema: unknown;
  shape: Shape;
}

export function childrenOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isJsonObject(value) ? Object.entries(value) : [];
}

/** The whole first, and then level by level. */
export function placesIn(root: unknown, whole: unknown): Place[] {
  const at = (path: Path, schema: unknown, value: unknown): Place => ({
    path,
    value,
    schema,
    shape: shapeFor(root, schema, value),
  });
  const places = [at([], root, whole)];
  for (const { path, value, shape } of places) {
    for (const [step, child] of childrenOf(value))
      places.push(at([...path, step], childOf(shape, step), child));
  }
  return places;
}

export function mapChildren(
  value: unknown,
  change: (child: unknown, step: string | number) => unknown,
): unknown {
  if (Array.isArray(value)) return value.map(change);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, change(child, key)]),
  );
}

export function replaceAt(whole: unknown, path: Path, value: unknown): unknown {
  if (path.length === 0) return value;
  return mapChildren(whole, (child, step) =>
    step === path[0] ? replaceAt(child, path.slice(1), value) : child,
  );
}

export function withoutKey(value: object, key: string | undefined): object {
  return Object.fromEntries(
    Object.entries(value).filter(([other]) => other !== key),
  );
}

/** Every string, number, boolean and null in a value. */
export function leavesOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null
    ? Object.values(value).flatMap(leavesOf)
    : [value];
}
