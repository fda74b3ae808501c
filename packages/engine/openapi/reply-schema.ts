/** What an operation answers when it succeeds, as far as its document is to be believed. */
import { shorten } from "../presentation/preview.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { listOf, objectOf, type JsonObject } from "../runtime/json.ts";
import type { ApiOperation } from "./api.ts";
import { isJsonType, oneLine, resolved, textOf } from "./document-values.ts";

export const MOST_SHOWN_DEPTH = 5;
const MOST_PARTS = 400;
const MOST_VARIANTS = 100;

export const PLAIN_MEDIA_TYPE = /^[\w.+/;= -]+$/;

/** A fault in what describes the reply is no reason not to call an operation. */
function lenient(root: JsonObject, value: unknown): JsonObject {
  try {
    return resolved(root, value);
  } catch (error) {
    expectedFailure(error);
    return {};
  }
}

function jsonReplyOf({
  document,
  definition,
}: ApiOperation): { type: string; schema: unknown } | undefined {
  for (const [status, reply] of Object.entries(
    objectOf(definition.responses),
  )) {
    if (!status.startsWith("2")) continue;
    const content = objectOf(lenient(document.root, reply).content);
    const type = Object.keys(content).find(isJsonType);
    if (type) return { type, schema: objectOf(content[type]).schema };
  }
  return undefined;
}

export function acceptOf(operation: ApiOperation): string | undefined {
  const type = jsonReplyOf(operation)?.type;
  return type && PLAIN_MEDIA_TYPE.test(type) ? type : undefined;
}

/** These schemas, and those that they are made of. */
function variantsOf(root: JsonObject, values: unknown[]): JsonObject[] {
  const waiting = [...values];
  const found: JsonObject[] = [];
  while (waiting.length > 0 && found.length < MOST_VARIANTS) {
    const schema = lenient(root, waiting.shift());
    found.push(schema);
    for (const key of ["allOf", "oneOf", "anyOf"])
      waiting.push(...listOf(schema[key]).slice(0, MOST_VARIANTS));
  }
  return found;
}

/**
 * The fields and types of the first 2xx JSON reply, level by level until it is
 * large. Unless `typed`, any value fits it: types are only named, in `title`,
 * since a call that has had its effect must not fail over a document's mistake.
 */
export function replySchema(
  operation: ApiOperation,
  { typed }: { typed: boolean },
): JsonObject | undefined {
  const { root } = operation.document;
  const written = jsonReplyOf(operation)?.schema;
  if (written === undefined) return undefined;
  const top: JsonObject = {};
  const queue: { into: JsonObject; values: unknown[]; depth: number }[] = [
    { into: top, values: [written], depth: 0 },
  ];
  const inner = (values: unknown[], depth: number): JsonObject => {
    const into = {};
    queue.push({ into, values, depth });
    return into;
  };
  for (const { into, values, depth } of queue) {
    const variants = variantsOf(root, values);
    const types = new Set(
      variants.flatMap(({ type }) => [type ?? []].flat().map(textOf)),
    );
    if (types.size > 0 && variants.some(({ nullable }) => nullable === true))
      types.add("null");
    if (types.size > 0 && !typed) into.title = [...types].join(" or ");
    if (types.size > 0 && typed)
      into.type = types.size > 1 ? [...types] : [...types][0];
    const description = oneLine(variants[0]?.description);
    if (description && depth <= 2) into.description = shorten(description, 120);
    if (depth === MOST_SHOWN_DEPTH || queue.length > MOST_PARTS) continue;

    const fields = new Map<string, unknown[]>();
    for (const { properties } of variants) {
      for (const [name, field] of Object.entries(objectOf(properties))) {
        if (fields.size >= MOST_PARTS) break;
        if (lenient(root, field).writeOnly !== true)
          fields.set(name, [...(fields.get(name) ?? []), field]);
      }
    }
    if (fields.size > 0) {
      into.properties = Object.fromEntries(
        [...fields].map(([name, all]) => [name, inner(all, depth + 1)]),
      );
      if (!typed) into.additionalProperties = true;
    }
    const items = variants.flatMap((variant) => variant.items ?? []);
    if (items.length > 0) into.items = inner(items, depth + 1);
  }
  return top;
}
