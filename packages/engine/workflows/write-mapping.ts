/** A step's MAP values as the mapping of a node, fitted to the types that its operation takes. */
import { fieldAt } from "../agents/expression-shapes.ts";
import type { Mapping } from "../runtime/graph/model.ts";
import { objectOf, type JsonObject } from "../runtime/json.ts";
import type { Code } from "./code.ts";
import {
  wantedTypes,
  wantsOnlyText,
  type Mapped,
  type MappedObject,
} from "./mapping.ts";
import type { Param } from "./parse.ts";
import { loneCode } from "./template.ts";
import type { CodeWriter } from "./write-code.ts";

/** In a mapping, `{{` anywhere makes a template. One placeholder alone is its expression again. */
function asMapped(expression: string): string {
  return expression.includes("{{") ? `{{ ${expression} }}` : expression;
}

/** Where a value stands: at the top of the input, in a field of an object, or in an array. */
type Place = "top" | "field" | "item";

function hasPlainKeys(value: Mapped): value is MappedObject {
  const keys = value.kind === "object" ? [...value.fields.keys()] : [];
  return keys.length > 0 && keys.every((key) => /^[^.]+$/.test(key));
}

function wantsOnly(
  schema: JsonObject | undefined,
  ...types: string[]
): boolean {
  const wanted = wantedTypes(schema);
  return wanted.length > 0 && wanted.every((type) => types.includes(type));
}

export class MappingWriter {
  readonly #writer: CodeWriter;
  readonly #params: ReadonlyMap<string, Param>;

  constructor(writer: CodeWriter, params: ReadonlyMap<string, Param>) {
    this.#writer = writer;
    this.#params = params;
  }

  write(value: Mapped, schema: JsonObject): Mapping {
    return hasPlainKeys(value)
      ? Object.fromEntries(this.#fields(value, schema, []))
      : asMapped(this.#expression(value, schema, "top"));
  }

  #fields(
    { fields }: MappedObject,
    schema: JsonObject | undefined,
    path: string[],
  ): [string, string][] {
    return [...fields].flatMap(([key, value]): [string, string][] => {
      const [inner, wanted] = [
        [...path, key],
        schema && fieldAt(schema, [key]),
      ];
      if (hasPlainKeys(value) && !wantsOnlyText(wanted))
        return this.#fields(value, wanted, inner);
      const isTemplate =
        value.kind === "text" &&
        value.template.length > 1 &&
        value.template.some(
          (part) => typeof part === "string" && part.trim() !== "",
        ) &&
        value.template.some((part) => typeof part !== "string") &&
        !wantsOnly(wanted, "object", "array");
      const text = isTemplate
        ? this.#writer.template(value.template)
        : asMapped(
            this.#expression(value, wanted, path.length > 0 ? "field" : "top"),
          );
      return [[inner.join("."), text]];
    });
  }

  #lone(code: Code, wanted: JsonObject | undefined, place: Place): string {
    const writer = this.#writer;
    const { root, name = "" } = writer.loneReference(code) ?? {};
    const declared =
      root === "params" ? this.#params.get(name)?.type : undefined;
    const text = writer.expression(code);
    const isCount = /\.length$/.test(text);
    if (
      wantsOnlyText(wanted) &&
      (isCount || (declared && declared !== "string"))
    )
      return place === "field" && !isCount
        ? `${text} == null ? undefined : asText(${text})`
        : `asText(${text})`;
    if (declared === "string" && wantsOnly(wanted, "number", "integer"))
      return `${text} && Number(${text})`;
    // At the top, the node's refuseEmpty decides.
    if (place === "top") return text;
    // Sent as "", a field that the API knows would be wiped. Left out, one of a free-form filter would widen it.
    const types = wantedTypes(wanted);
    const staysEmpty =
      types.length === 0 || (place === "item" && types.includes("string"));
    return writer.orElse(code, staysEmpty ? '""' : "undefined");
  }

  #expression(
    value: Mapped,
    wanted: JsonObject | undefined,
    place: Place,
  ): string {
    const asString = wantsOnlyText(wanted);
    if (value.kind === "literal")
      return JSON.stringify(
        asString && value.value !== null ? value.written : value.value,
      );
    if (value.kind === "text") {
      const code = value.keepsType && loneCode(value.template);
      if (code) return this.#lone(code, wanted, place);
      const text = this.#writer.text(value.template);
      const isFilledIn = value.template.some(
        (part) => typeof part !== "string",
      );
      return isFilledIn && wantsOnly(wanted, "object", "array")
        ? `JSON.parse(${text})`
        : text;
    }
    const inner = asString ? undefined : wanted;
    const parts =
      value.kind === "array"
        ? value.items.map((item) =>
            this.#expression(item, objectOf(inner?.items), "item"),
          )
        : [...value.fields].map(
            ([key, field]) =>
              `${JSON.stringify(key)}: ${this.#expression(field, inner && fieldAt(inner, [key]), "field")}`,
          );
    const whole =
      value.kind === "array"
        ? `[${parts.join(", ")}]`
        : `{${parts.join(", ")}}`;
    return asString ? `JSON.stringify(${whole})` : whole;
  }
}
