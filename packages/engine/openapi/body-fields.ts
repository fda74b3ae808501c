/** The top-level fields of a body, through its allOf and anyOf. */
import { rollup } from "d3-array";
import { either } from "../agents/schema-shapes.ts";
import { listOf, objectOf, type JsonObject } from "../runtime/json.ts";
import type { RequestSchemas } from "./request-schemas.ts";

export interface BodyFields {
  fields: Map<string, JsonObject>;
  required: string[];
  /** Of each of these groups, one must hold. */
  choices: { required: string[]; without: string[] }[][];
  /** The schema of any other field. Undefined where the document says nothing. */
  others: unknown;
  isObject: boolean;
}

function merged(
  parts: BodyFields[],
  join: (schemas: JsonObject[]) => JsonObject,
): Map<string, JsonObject> {
  return rollup(
    parts.flatMap(({ fields }) => [...fields]),
    (alike) => {
      const all = alike.map(([, schema]) => schema);
      return all[0] && all.length === 1 ? all[0] : join(all);
    },
    ([name]) => name,
  );
}

/** Choices that differ only in their wording are one. */
function anyOne(schemas: JsonObject[]): JsonObject {
  const { description } = schemas.find((one) => one.description) ?? {};
  const bare = schemas.map(({ description: _wording, ...rest }) => rest);
  return { ...either(bare), description };
}

function anyOf(variants: BodyFields[]): BodyFields {
  const lists = variants.map(({ required }) => required);
  const required = (lists[0] ?? []).filter((name) =>
    lists.every((list) => list.includes(name)),
  );
  const fields = merged(variants, anyOne);
  const choices = variants.map((variant) => ({
    required: variant.required.filter((name) => !required.includes(name)),
    without: [...fields.keys()].filter(
      (name) => variant.others === false && !variant.fields.has(name),
    ),
  }));
  const isBinding = choices.every(
    (one) => one.required.length + one.without.length > 0,
  );
  return {
    fields,
    required,
    choices: isBinding ? [choices] : [],
    others: variants.every(({ others }) => others === false)
      ? false
      : undefined,
    isObject: true,
  };
}

/** Undefined for a body that may be something other than an object. */
export function bodyFields(
  schemas: RequestSchemas,
  converted: JsonObject,
  depth = 0,
): BodyFields | undefined {
  schemas.spend(depth);
  const schema = schemas.opened(converted);
  const types = [schema.type ?? []].flat().filter((type) => type !== "null");
  if (types.some((type) => type !== "object") || schema.items) return undefined;
  const inner = (list: unknown): (BodyFields | undefined)[] =>
    listOf(list)
      .map(objectOf)
      .filter(({ type }) => type !== "null")
      .map((part) => bodyFields(schemas, part, depth + 1));
  const [all, any] = [inner(schema.allOf), inner(schema.anyOf)];
  if ([...all, ...any].includes(undefined)) return undefined;

  const variants = any.filter((one) => one !== undefined);
  const properties = Object.entries(objectOf(schema.properties));
  const parts: BodyFields[] = [
    {
      fields: new Map(properties.map(([name, one]) => [name, objectOf(one)])),
      required: listOf(schema.required).map(String),
      choices: [],
      others: schema.additionalProperties,
      isObject: types.length > 0 || properties.length > 0,
    },
    ...all.filter((one) => one !== undefined),
    ...(variants.length > 0 ? [anyOf(variants)] : []),
  ];
  return {
    fields: merged(parts, (allOf) => ({ allOf })),
    required: [...new Set(parts.flatMap(({ required }) => required))],
    choices: parts.flatMap(({ choices }) => choices),
    others: parts.find(({ others }) => others !== undefined)?.others,
    isObject: parts.some(({ isObject }) => isObject),
  };
}
