/** Puts the parts of a schema together. */
import { isJsonObject, type JsonObject } from "../runtime/json.ts";

const PREFIX = "#/definitions/";
const REFERENCE = /"\$ref":"#\/definitions\/(\w+)"/g;

function hasOnly(schema: JsonObject, keys: string[]): boolean {
  return Object.keys(schema).join() === keys.join();
}

/** The shortest schema that allows what any of these do. */
export function joinChoices(all: JsonObject[]): JsonObject {
  const flat = all.flatMap((one): JsonObject[] =>
    hasOnly(one, ["anyOf"]) ? [one.anyOf].flat().filter(isJsonObject) : [one],
  );
  if (flat.some((one) => hasOnly(one, []))) return {};
  const plain = new Set<unknown>();
  const literals = new Map<unknown, unknown[]>();
  const others = new Map<string, JsonObject>();
  for (const one of flat) {
    if (hasOnly(one, ["type"])) {
      for (const type of [one.type].flat()) plain.add(type);
    } else if (hasOnly(one, ["type", "enum"])) {
      const values = literals.get(one.type) ?? [];
      literals.set(one.type, values);
      for (const value of [one.enum].flat()) values.push(value);
    } else others.set(JSON.stringify(one), one);
  }
  if (new Set(literals.get("boolean")).size === 2) plain.add("boolean");
  const types = [...plain].sort(
    (one, other) => Number(one === "null") - Number(other === "null"),
  );
  const choices: JsonObject[] = [
    ...[...literals]
      .filter(([type]) => !plain.has(type))
      .map(([type, values]) => ({ type, enum: [...new Set(values)] })),
    ...others.values(),
  ];
  if (choices.length === 0 && types.length > 1) return { type: types };
  choices.push(...types.map((type) => ({ type })));
  const [only] = choices;
  if (only && choices.length === 1) return only;
  // MCP clients, and forms, look for the type at the top.
  const areObjects = choices.every(({ type }) => type === "object");
  return { ...(areObjects && { type: "object" }), anyOf: choices };
}

/** The named parts of one schema. */
export class Definitions<Key> {
  readonly #names = new Map<Key, string>();
  readonly #schemas = new Map<string, JsonObject>();

  has(key: Key): boolean {
    return this.#names.has(key);
  }

  /** `schema` can come with a later call. One that never comes allows nothing. */
  refer(key: Key, wanted = "", schema?: JsonObject): JsonObject {
    let name = this.#names.get(key);
    if (name === undefined) {
      const stem = /^[A-Za-z]\w*$/.test(wanted) ? wanted : "Part";
      name = stem;
      for (let n = 2; this.#schemas.has(name); n++) name = `${stem}${n}`;
      this.#names.set(key, name);
      this.#schemas.set(name, { not: {} });
    }
    if (schema) this.#schemas.set(name, schema);
    return { $ref: PREFIX + name };
  }

  /** Adds the definitions that a schema uses. Its own top is never a reference. */
  complete({ $ref, ...rest }: JsonObject): JsonObject {
    const name = typeof $ref === "string" ? $ref.slice(PREFIX.length) : "";
    const top = { ...this.#schemas.get(name), ...rest };
    const used = new Map([["", top]]);
    // A Map's iterator also visits what is added on the way.
    for (const schema of used.values()) {
      for (const [, one = ""] of JSON.stringify(schema).matchAll(REFERENCE))
        used.set(one, this.#schemas.get(one) ?? {});
    }
    used.delete("");
    return used.size === 0
      ? top
      : { ...top, definitions: Object.fromEntries(used) };
  }
}
