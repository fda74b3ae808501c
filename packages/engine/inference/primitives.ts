/** The schemas of types that have no parts. */
import { escapeRegExp } from "es-toolkit/string";
import ts from "typescript";
import type { JsonObject } from "../runtime/json.ts";

const { TypeFlags } = ts;

function stringSchema(type: ts.Type): JsonObject {
  if (!(type.flags & TypeFlags.TemplateLiteral)) return { type: "string" };
  // The flag says so.
  const { texts } = type as ts.TemplateLiteralType;
  const escaped = texts.map(escapeRegExp);
  return { type: "string", pattern: `^${escaped.join("[\\s\\S]*")}$` };
}

/** Undefined for any other type. */
export function primitiveSchema(
  checker: ts.TypeChecker,
  type: ts.Type,
): JsonObject | undefined {
  const { flags } = type;
  if (flags & (TypeFlags.Any | TypeFlags.Unknown)) return {};
  if (flags & TypeFlags.Null) return { type: "null" };
  if (flags & TypeFlags.Boolean) return { type: "boolean" };
  if (flags & TypeFlags.BooleanLiteral)
    return {
      type: "boolean",
      enum: [checker.typeToString(type) === "true"],
    };
  if (type.isStringLiteral() || type.isNumberLiteral())
    return { type: typeof type.value, enum: [type.value] };
  if (type.isUnion()) return undefined;
  if (flags & TypeFlags.StringLike) return stringSchema(type);
  if (flags & TypeFlags.NumberLike) return { type: "number" };
  if (flags & TypeFlags.NonPrimitive) return { type: ["object", "array"] };
  return undefined;
}
