import {
  Ajv,
  type ErrorObject,
  type Options,
  type ValidateFunction,
} from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { LRUCache } from "lru-cache";
import { fail, messageOf } from "../failure.ts";
import { isJsonObject } from "../json.ts";
import type { SchemaText } from "./jobs.ts";

/** Gives why a value does not fit, or null if it does. */
export type Checker = (value: unknown) => string | null;

const OPTIONS: Options = {
  strict: false,
  logger: false,
  // Compiling still rejects a malformed keyword, at a fraction of the cost.
  meta: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
};

function dialectFor(schema: unknown): typeof Ajv {
  const declared = isJsonObject(schema) ? String(schema.$schema) : "";
  if (declared.includes("2020-12")) return Ajv2020;
  return declared.includes("2019-09") ? Ajv2019 : Ajv;
}

/** Patterns are Unicode-aware, except those that only parse the older way. */
function toRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

function describeError(error: ErrorObject): string {
  const place = error.instancePath || "the value";
  const params: Record<string, unknown> = error.params;
  const which =
    params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
  const suffix = which === undefined ? "" : `: ${JSON.stringify(which)}`;
  return `${place} ${error.message ?? "is not allowed"}${suffix}`;
}

function compile({ name, json }: SchemaText): ValidateFunction {
  const schema: unknown = JSON.parse(json);
  const Dialect = dialectFor(schema);
  const regExp = Object.assign(toRegExp, { code: "toRegExp" });
  try {
    // An instance of its own, so that no schema sees another's $id.
    const ajv = new Dialect({ ...OPTIONS, code: { regExp } });
    return ajv.compile(
      isJsonObject(schema) ? { ...schema, $async: false } : Boolean(schema),
    );
  } catch (error) {
    return badSchema(name, error);
  }
}

function badSchema(name: string, error: unknown): never {
  return fail(
    "bad-schema",
    `${name} is not a usable JSON Schema: ${messageOf(error)}`,
    {
      hint: "correct the schema; a $ref can only point within it",
    },
  );
}

const compiled = new LRUCache<string, ValidateFunction>({ max: 500 });

/** Schemas are untrusted: call this, and its result, under a deadline. */
export function checkerFor(schema: SchemaText): Checker {
  let validate = compiled.get(schema.json);
  if (!validate) compiled.set(schema.json, (validate = compile(schema)));
  return (value) => {
    try {
      if (validate(value)) return null;
    } catch (error) {
      badSchema(schema.name, error);
    }
    return [...new Set(validate.errors?.map(describeError))].join("; ");
  };
}
