/** The schema of what serde reads or writes for a type. Where that is not certain, it allows anything. */
import { fail } from "../../runtime/failure.ts";
import type { JsonObject } from "../../runtime/json.ts";
import {
  parseType,
  splitBinding,
  splitItems,
  type RustType,
} from "./rust-types.ts";

const TRANSPARENT = /^(&|Box|Cow)$/;
const LISTS = /^(\[\]|Vec|VecDeque|HashSet|BTreeSet)$/;
const TEXTS = /^(str|String|Path|PathBuf)$/;
/** `&mut`, raw pointers, functions, traits, and by convention a type parameter. */
const NOT_DATA = /^(&mut|\*|!|fn|impl|dyn|[A-Z])$/;

export function isOptional({ name, parts: [inner] }: RustType): boolean {
  return name === "Option" || (name === "&" && !!inner && isOptional(inner));
}

export function objectSchema(
  fields: { name: string; schema: JsonObject; optional: boolean }[],
): JsonObject {
  const required = fields.filter((one) => !one.optional).map((one) => one.name);
  return {
    type: "object",
    properties: Object.fromEntries(fields.map((one) => [one.name, one.schema])),
    ...(required.length > 0 && { required }),
  };
}

function integerSchema(signed: boolean, bits: number): JsonObject {
  // Past 32 bits, JSON's own numbers end first.
  if (!(bits <= 32)) return { type: "integer", ...(!signed && { minimum: 0 }) };
  const minimum = signed ? -(2 ** (bits - 1)) : 0;
  return { type: "integer", minimum, maximum: minimum + 2 ** bits - 1 };
}

export class RustSchemas {
  /** The types that were left open. */
  readonly unknown = new Set<string>();
  readonly #code: string;
  readonly #open = new Set<string>();

  /** `code` is the function's file, without comments and literals. */
  constructor(code: string) {
    this.#code = code;
  }

  /** `where` names the type in a message, such as "the parameter f: impl Fn()". */
  of(type: RustType, where: string): JsonObject {
    const { name, parts, length } = type;
    const inner = (place: number): JsonObject =>
      parts[place] ? this.of(parts[place], where) : {};
    if (NOT_DATA.test(name)) {
      fail("bad-argument", `JSON cannot carry ${where}`, {
        hint: "wrap a function that takes and returns plain data, and calls this one",
      });
    }
    const [, sign, bits] = /^([iu])(\d+|size)$/.exec(name) ?? [];
    if (sign)
      return integerSchema(sign === "i", bits === "size" ? 32 : Number(bits));
    if (TRANSPARENT.test(name)) return inner(0);
    if (TEXTS.test(name)) return { type: "string" };
    if (LISTS.test(name)) {
      const size = length !== undefined && {
        minItems: length,
        maxItems: length,
      };
      return { type: "array", items: inner(0), ...size };
    }
    switch (name) {
      case "bool":
        return { type: "boolean" };
      case "char":
        return { type: "string", minLength: 1, maxLength: 1 };
      case "f32":
      case "f64":
        return { type: "number" };
      case "Option":
        return { anyOf: [inner(0), { type: "null" }] };
      case "HashMap":
      case "BTreeMap":
        return { type: "object", additionalProperties: inner(1) };
      case "()":
        if (parts.length === 0) return { type: "null" };
        return {
          type: "array",
          items: parts.map((_, place) => inner(place)),
          minItems: parts.length,
          maxItems: parts.length,
        };
    }
    const schema = this.#declared(name, where);
    if (!schema && name !== "Value") this.unknown.add(name);
    return schema ?? {};
  }

  /** A struct with named fields, or an enum of bare names, whose form serde derives unaided. */
  #declared(name: string, where: string): JsonObject | undefined {
    if (!/^\w+$/.test(name) || this.#open.has(name)) return undefined;
    const [found, ...others] = this.#code.matchAll(
      new RegExp(String.raw`\b(struct|enum)\s+${name}\s*\{([^{}]*)\}`, "g"),
    );
    if (!found || others.length > 0) return undefined;
    const [, kind, body = ""] = found;
    const attributes =
      this.#code.slice(0, found.index).split(/[;{}]/).at(-1) ?? "";
    const isPlain =
      /derive\s*\([^)]*(Serialize|Deserialize)/.test(attributes) &&
      !/\bserde\s*\(/.test(attributes) &&
      !/#\s*\[/.test(body);
    if (!isPlain) return undefined;
    const items = splitItems(body);
    if (kind === "enum") {
      const isBare = items.every((item) => /^\w+$/.test(item));
      return isBare ? { type: "string", enum: items } : undefined;
    }
    this.#open.add(name);
    const fields = items.map(splitBinding).map(({ name = "", type }) => ({
      name,
      schema: this.of(parseType(type), where),
      optional: isOptional(parseType(type)),
    }));
    this.#open.delete(name);
    return objectSchema(fields);
  }
}
