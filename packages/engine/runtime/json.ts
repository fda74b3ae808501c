export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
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
