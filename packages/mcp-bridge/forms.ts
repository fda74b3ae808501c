/** A client's form has only flat, plain fields. Any other is typed in as JSON. */
import {
  PrimitiveSchemaDefinitionSchema,
  type ElicitRequestFormParams,
  type PrimitiveSchemaDefinition,
} from "@modelcontextprotocol/sdk/types.js";
import {
  objectOf,
  parseInput,
  type JsonObject,
} from "@rotifer/engine/standalone";
import { acceptsString } from "./json-text.ts";
import { portableSchema } from "./portable-schema.ts";

export type Form = ElicitRequestFormParams["requestedSchema"];

function fieldsOf({ properties }: JsonObject): [string, JsonObject][] {
  return Object.entries(objectOf(properties)).map(([key, field]) => [
    key,
    objectOf(field),
  ]);
}

function plainField(field: JsonObject): PrimitiveSchemaDefinition | undefined {
  const type = field.type ?? (acceptsString(field) ? "string" : undefined);
  return PrimitiveSchemaDefinitionSchema.safeParse({ ...field, type }).data;
}

function textField({
  description,
  ...shape
}: JsonObject): PrimitiveSchemaDefinition {
  const about = typeof description === "string" ? description : "";
  const how = acceptsString(shape)
    ? ""
    : `Type JSON that fits ${JSON.stringify(shape)}`;
  return { type: "string", description: `${about} ${how}`.trim() };
}

export function formFor(schema: JsonObject): Form {
  const portable = portableSchema(schema);
  const fields = fieldsOf(portable);
  const required: unknown[] = [portable.required].flat();
  return {
    type: "object",
    properties: Object.fromEntries(
      fields.map(([key, field]) => [
        key,
        plainField(field) ?? textField(field),
      ]),
    ),
    required: fields
      .map(([key]) => key)
      .filter((key) => required.includes(key)),
  };
}

/** What was entered in `formFor(schema)`, as the values that `schema` describes. */
export function answersTo(schema: JsonObject, entered: JsonObject): JsonObject {
  const fields = new Map(fieldsOf(portableSchema(schema)));
  return Object.fromEntries(
    Object.entries(entered).flatMap(([key, text]) => {
      if (typeof text !== "string" || acceptsString(fields.get(key)))
        return [[key, text]];
      return text.trim() ? [[key, parseInput({ file: key, text })]] : [];
    }),
  );
}
