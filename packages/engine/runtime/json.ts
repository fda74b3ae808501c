export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, and otherwise an empty one. */
export function objectOf(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** The value if it is a list, and otherwise an empty one. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A member of an object or a list, and never an inherited one. */
export function ownMember(container: unknown, key: string): unknown {
  return typeof container === "object" && container !== null
    ? Object.getOwnPropertyDescriptor(container, key)?.value
    : undefined;
}

function decodeStep(step: string): string {
  let text = step;
  try {
    text = decodeURIComponent(step);
  } catch {
    // A % that was meant as it is.
  }
  return text.replaceAll("~1", "/").replaceAll("~0", "~");
}

/** The part of `root` that a reference such as `#/$defs/a` names. Undefined for any other kind. */
export function followPointer(root: unknown, reference: unknown): unknown {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference))
    return undefined;
  return reference.split("/").slice(1).map(decodeStep).reduce(ownMember, root);
}

/** Undefined for text that is not JSON, or not of this shape. */
export function tryParseAs<T>(
  shape: { parse(value: unknown): T },
  text: string,
): T | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Walks level by level, so that no depth can overflow the stack. */
export function isNestedDeeperThan(value: unknown, depth: number): boolean {
  let level: unknown[] = [value];
  for (let reached = 0; level.length > 0; reached++) {
    const next: unknown[] = [];
    for (const item of level) {
      if (typeof item !== "object" || item === null) continue;
      if (reached === depth) return true;
      for (const child of Object.values(item)) {
        if (typeof child === "object") next.push(child);
      }
    }
    level = next;
  }
  return false;
}

/** A copy with the keys of every object in sorted order. */
export function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sortKeys(value[key])]),
  );
}

/**
 * The same text for equal values. Stored hashes depend on it, and RFC 8785 would
 * differ: here, keys that are whole numbers come first, in their numeric order.
 */
export function sortedJson(value: unknown): string {
  return JSON.stringify(sortKeys(value));
}

export const REFUSAL_KEY = "__rotifer_error";

export interface Refusal {
  message?: string;
  details?: unknown;
}

/** A gene refuses an input by returning an object with one reserved key. */
export function asRefusal(output: unknown): Refusal | undefined {
  if (!isJsonObject(output) || !Object.hasOwn(output, REFUSAL_KEY)) return;
  if (Object.keys(output).length > 1) return;
  const body = output[REFUSAL_KEY];
  if (typeof body === "string") return { message: body };
  if (!isJsonObject(body)) return {};
  const message = typeof body.message === "string" ? body.message : undefined;
  return { message, details: body.details };
}
