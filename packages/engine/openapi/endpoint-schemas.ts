/** An operation's schemas by where each value goes, cut to what a model should read. */
import { z } from "zod";
import { objectSchema, standalone } from "../agents/schema-shapes.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { listOf, objectOf, type JsonObject } from "../runtime/json.ts";
import type { ApiOperation } from "./api.ts";
import { MOST_SHOWN_DEPTH, replySchema } from "./reply-schema.ts";
import { planRequest, type RequestPlan } from "./request-plan.ts";

const Schema = z.record(z.string(), z.unknown()).optional();

export const Endpoint = z.object({
  method: z.string(),
  path: z.string(),
  requestBody: Schema,
  pathParameters: Schema,
  queryParameters: Schema,
  headerParameters: Schema,
  cookieParameters: Schema,
  response: Schema,
  problem: z.string().optional(),
});
export type Endpoint = z.infer<typeof Endpoint>;

const PLACES = {
  requestBody: /body$/,
  pathParameters: /^path$/,
  queryParameters: /^query$/,
  headerParameters: /^header$/,
  cookieParameters: /^cookie$/,
};

function cut(value: unknown, depth: number): JsonObject {
  const { properties, items, anyOf, additionalProperties, ...rest } =
    objectOf(value);
  if (depth === MOST_SHOWN_DEPTH) return rest;
  const inner = (schema: unknown): unknown =>
    Array.isArray(schema)
      ? schema.map(inner)
      : typeof schema === "object"
        ? cut(schema, depth + 1)
        : schema;
  const fields = Object.entries(objectOf(properties)).map(
    ([name, schema]): [string, unknown] => [name, inner(schema)],
  );
  return {
    ...rest,
    properties: fields[0] && Object.fromEntries(fields),
    items: inner(items),
    additionalProperties: inner(additionalProperties),
    anyOf: Array.isArray(anyOf)
      ? anyOf.map((one) => cut(one, depth))
      : undefined,
  };
}

/** Each is an object of the gene's own input keys, which are also what MAP takes. */
function byPlace({ inputs, inputSchema }: RequestPlan): Partial<Endpoint> {
  const { allOf, anyOf, ...flat } = inputSchema;
  const fields = objectOf(standalone(flat).properties);
  const choices = anyOf ?? objectOf(listOf(allOf)[0]).anyOf;
  const schemas = Object.entries(PLACES).flatMap(([name, place]) => {
    const here = [...inputs].filter(([, { field }]) => place.test(field.in));
    if (here.length === 0) return [];
    const schema = objectSchema(
      here.map(([key]) => [key, fields[key]]),
      here.filter(([, { required }]) => required).map(([key]) => key),
    );
    const whole =
      name === "requestBody" ? { ...schema, anyOf: choices } : schema;
    return [[name, cut(whole, 0)] as const];
  });
  return Object.fromEntries(schemas);
}

export function endpointOf(operation: ApiOperation): Endpoint {
  const { method, path } = operation;
  try {
    const response = replySchema(operation, { typed: true });
    return { method, path, ...byPlace(planRequest(operation)), response };
  } catch (error) {
    return { method, path, problem: expectedFailure(error).message };
  }
}
