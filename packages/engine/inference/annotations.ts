/** What JSDoc and default values add to the schema of a type. */
import ts from "typescript";
import { fail } from "../runtime/failure.ts";
import { isJsonObject, type JsonObject } from "../runtime/json.ts";
import { isBuiltIn, type TypedProgram } from "./typed-program.ts";

const COUNTS = /^(min|max)(Length|Items|Properties)$/;
const BOUNDS =
  /^(minimum|maximum|exclusiveMinimum|exclusiveMaximum|multipleOf)$/;
const SHORT_NAMES = new Map([
  ["min", "minimum"],
  ["max", "maximum"],
  ["defaultValue", "default"],
]);

/** The value of an expression that is JSON in all but spelling. */
function literalValue(node: ts.Expression): unknown {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isNumericLiteral(node))
    return Number.isFinite(Number(node.text)) ? Number(node.text) : undefined;
  if (node.kind === ts.SyntaxKind.TrueKeyword) return true;
  if (node.kind === ts.SyntaxKind.FalseKeyword) return false;
  if (node.kind === ts.SyntaxKind.NullKeyword) return null;
  if (ts.isAsExpression(node) || ts.isParenthesizedExpression(node))
    return literalValue(node.expression);
  if (ts.isPrefixUnaryExpression(node)) {
    const value = literalValue(node.operand);
    const isMinus = node.operator === ts.SyntaxKind.MinusToken;
    return isMinus && typeof value === "number" ? -value : undefined;
  }
  if (ts.isArrayLiteralExpression(node)) {
    const items = node.elements.map(literalValue);
    return items.includes(undefined) ? undefined : items;
  }
  if (!ts.isObjectLiteralExpression(node)) return undefined;
  const entries = node.properties.map((one): [string, unknown] =>
    ts.isPropertyAssignment(one) && "text" in one.name
      ? [one.name.text, literalValue(one.initializer)]
      : ["", undefined],
  );
  return entries.some(([, value]) => value === undefined)
    ? undefined
    : Object.fromEntries(entries);
}

function parseLiteral(text: string): unknown {
  const { statements } = ts.createSourceFile(
    "value.ts",
    `(${text})`,
    ts.ScriptTarget.ESNext,
  );
  const [only] = statements;
  return statements.length === 1 && only && ts.isExpressionStatement(only)
    ? literalValue(only.expression)
    : undefined;
}

/** Whether a value is of the right kind for a schema. Its insides are not checked. */
function isOfKind(value: unknown, schema: JsonObject): boolean {
  if (Array.isArray(schema.enum)) return schema.enum.includes(value);
  if (Array.isArray(schema.anyOf))
    return schema.anyOf
      .filter(isJsonObject)
      .some((one) => isOfKind(value, one));
  const kind =
    value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const types = [schema.type ?? kind].flat();
  return (
    types.includes(kind) ||
    (types.includes("integer") && Number.isInteger(value))
  );
}

/** People write `@default 5`, `@default "-"`, `@default kebab`, and prose too. */
function taggedValue(text: string, schema: JsonObject): unknown {
  const bare = text.replace(/^`([^`]*)`$/, "$1");
  const word =
    /^[\w.-]+$/.test(bare) && bare !== "undefined" ? bare : undefined;
  return [parseLiteral(bare) ?? word, word].find(
    (value) => value !== undefined && isOfKind(value, schema),
  );
}

function isPattern(text: string): boolean {
  try {
    return text !== "" && Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

/** The keywords that a tag stands for, or what its text should have been. */
function keywordsOf(
  name: string,
  text: string,
  schema: JsonObject,
): JsonObject | string {
  const number = Number(text.split(/\s/)[0]?.replaceAll("_", "") || NaN);
  if (COUNTS.test(name))
    return Number.isInteger(number) && number >= 0
      ? { [name]: number }
      : "a whole number";
  if (BOUNDS.test(name))
    return Number.isFinite(number) ? { [name]: number } : "a number";
  switch (name) {
    case "pattern":
      return isPattern(text) ? { pattern: text } : "a regular expression";
    case "format":
    case "title":
      return text === "" ? {} : { [name]: text };
    case "uniqueItems":
    case "deprecated":
      return { [name]: text !== "false" };
    case "integer": {
      const whole = (type: unknown): unknown =>
        type === "number" ? "integer" : type;
      const { type = "number" } = schema;
      if (schema.anyOf) return { multipleOf: 1 };
      return { type: Array.isArray(type) ? type.map(whole) : whole(type) };
    }
    case "default":
    case "example": {
      const value = taggedValue(text, schema);
      if (value === undefined) return {};
      if (name === "default") return { default: value };
      return { examples: [...[schema.examples ?? []].flat(), value] };
    }
    default:
      return {};
  }
}

export function descriptionOf(node: ts.Node): string {
  const found = ts.isJSDocPropertyLikeTag(node)
    ? [node]
    : ts
        .getJSDocCommentsAndTags(node)
        .filter((doc) => ts.isJSDoc(doc) || ts.isJSDocParameterTag(doc));
  const text = found
    .map(({ comment }) => ts.getTextOfJSDocComment(comment))
    .find(Boolean);
  return (text ?? "").trim().replace(/^- /, "");
}

/** The default in `limit = 10`, or in `@param [limit=10]`. */
function declaredDefault(node: ts.Node, schema: JsonObject): unknown {
  const isBinding = ts.isParameter(node) || ts.isBindingElement(node);
  if (isBinding && node.initializer) {
    const value = literalValue(node.initializer);
    return isOfKind(value, schema) ? value : undefined;
  }
  const tag = ts.isParameter(node) ? ts.getJSDocParameterTags(node)[0] : node;
  if (!tag || !ts.isJSDocPropertyLikeTag(tag) || !tag.isBracketed) return;
  const after = tag.getSourceFile().text.slice(tag.name.end, tag.end);
  const text = /^\s*=(.*?)\](?:\s|$)/.exec(after)?.[1];
  return text === undefined ? undefined : taggedValue(text.trim(), schema);
}

/** Adds what a declaration says of its value. A mistake in a package's tags is passed over. */
export function annotate(
  program: TypedProgram,
  plain: JsonObject,
  node: ts.Node | undefined,
): JsonObject {
  if (!node || isBuiltIn(node)) return plain;
  const schema = { ...plain };
  const description = descriptionOf(node);
  if (description) schema.description = description;
  for (const tag of ts.getJSDocTags(node)) {
    const name = tag.tagName.text;
    const text = ts.getTextOfJSDocComment(tag.comment)?.trim() ?? "";
    const keywords = keywordsOf(SHORT_NAMES.get(name) ?? name, text, schema);
    if (typeof keywords !== "string") Object.assign(schema, keywords);
    else if (program.isOwn(node)) {
      fail("bad-type", `@${name} needs ${keywords}`, {
        hint: "correct the tag, or remove it",
        location: program.locate(tag),
      });
    }
  }
  const value = declaredDefault(node, schema);
  return value === undefined ? schema : { ...schema, default: value };
}
