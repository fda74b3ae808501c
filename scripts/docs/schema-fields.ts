/** JSON Schemas, in the few words that fit a table. */
import type { z } from "zod";
import { code, codes, prose } from "./markdown.ts";

export type Schema = z.core.JSONSchema.JSONSchema;

interface Field {
  name: string;
  required: boolean;
  schema: Schema;
}

function alternatives(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternatives) ?? [schema];
}

/** Of a union, the fields of all its members. One that a member lacks is optional. */
export function fieldsOf(schema: Schema): Field[] {
  if (schema.allOf) return schema.allOf.flatMap(fieldsOf);
  const members = alternatives(schema);
  const properties = new Map(
    members.flatMap((member) => Object.entries(member.properties ?? {})),
  );
  return [...properties].map(([name, property]) => ({
    name,
    required: members.every((member) => member.required?.includes(name)),
    schema: typeof property === "boolean" ? {} : property,
  }));
}

export function fieldNames(schema: Schema): string {
  return codes(
    fieldsOf(schema).map(({ name, required }) => name + (required ? "" : "?")),
  );
}

function rangeOf({ minimum, maximum }: Schema): string {
  if (minimum === undefined)
    return maximum === undefined ? "" : ` up to ${maximum}`;
  return ` from ${minimum}${maximum === undefined ? "" : ` to ${maximum}`}`;
}

export function typeOf(schema: Schema): string {
  const members = alternatives(schema);
  if (members.length > 1) return [...new Set(members.map(typeOf))].join(" or ");
  if (schema.enum) return codes(schema.enum.map(String));
  if (schema.const !== undefined) return code(String(schema.const));
  const { type, items } = schema;
  if (type === "array" && typeof items === "object" && !Array.isArray(items))
    return `list of ${typeOf(items)}`;
  return type ? [type].flat().join(" or ") + rangeOf(schema) : "any JSON";
}

export function meaningOf({ required, schema }: Field): string {
  const fallback = JSON.stringify(schema.default) as string | undefined;
  return [
    required && "Required.",
    schema.description && prose(schema.description),
    fallback && `Default: ${code(fallback)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
