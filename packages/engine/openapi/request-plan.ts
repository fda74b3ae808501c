/**
 * How an operation's gene takes its input: one flat object, with the
 * parameters and the top-level fields of the body under their own names.
 */
import { objectOf, type JsonObject } from "../runtime/json.ts";
import type { ApiOperation } from "./api.ts";
import { bodyFields, type BodyFields } from "./body-fields.ts";
import { credentialsOf, type Credentials } from "./credentials.ts";
import { cannotImport, isJsonType, resolved } from "./document-values.ts";
import type { Call } from "./gene/request.ts";
import type { Field } from "./gene/styles.ts";
import {
  parametersOf,
  styleOf,
  takeDigits,
  type Parameter,
} from "./parameters.ts";
import { acceptOf, PLAIN_MEDIA_TYPE } from "./reply-schema.ts";
import { RequestSchemas } from "./request-schemas.ts";

type Encoding = NonNullable<Call["body"]>["encoding"];

/** In the order in which they are preferred. */
const ENCODINGS: [Encoding, (mediaType: string) => boolean][] = [
  ["json", (type) => isJsonType(type) || type === "*/*"],
  ["form", (type) => /^application\/x-www-form-urlencoded/i.test(type)],
  ["multipart", (type) => /^multipart\/form-data/i.test(type)],
  ["raw", (type) => !/^multipart\//i.test(type)],
];

const FILE: JsonObject = {
  description: "A file: its text, or an object with its text or base64.",
  type: ["string", "object"],
  properties: Object.fromEntries(
    ["text", "base64", "name", "type"].map((key) => [key, { type: "string" }]),
  ),
  additionalProperties: false,
  anyOf: [{ required: ["text"] }, { required: ["base64"] }],
};

export interface RequestPlan {
  call: Call;
  inputSchema: JsonObject;
  credentials: Credentials;
  /** By input key. */
  inputs: Map<string, Parameter>;
}

interface Body extends Partial<Pick<BodyFields, "choices" | "others">> {
  sent: NonNullable<Call["body"]>;
  parts: Parameter[];
}

function isFile({ format, contentMediaType }: JsonObject): boolean {
  return format === "binary" || contentMediaType !== undefined;
}

function bodyOf(
  { document, definition, method }: ApiOperation,
  schemas: RequestSchemas,
): Body | undefined {
  const written = resolved(document.root, definition.requestBody);
  const content = objectOf(written.content);
  const types = Object.keys(content);
  if (types.length === 0) return undefined;
  if (method === "GET" || method === "HEAD") {
    if (written.required !== true) return undefined;
    cannotImport(`it needs a body with ${method}, which fetch cannot send`);
  }
  const [encoding, fits] =
    ENCODINGS.find(([, fits]) => types.some(fits)) ??
    cannotImport(`its body is ${types.join(" or ")}, which cannot be sent`);
  const type = types.find(fits) ?? "";
  const media = objectOf(content[type]);
  const required =
    written.required === true ||
    document.preset?.conventions.bodiesAreRequired === true;
  const anyType = encoding === "json" ? "json" : "octet-stream";
  const sent = {
    encoding,
    type: PLAIN_MEDIA_TYPE.test(type) ? type : `application/${anyType}`,
    required,
  };
  const schema = schemas.convert(media.schema);
  const flat = encoding === "raw" ? undefined : bodyFields(schemas, schema);
  if (encoding === "raw" || (encoding === "json" && !flat?.isObject)) {
    const field: Field = { name: "body", in: "whole-body" };
    const whole = encoding === "raw" ? FILE : schema;
    return { sent, parts: [{ field, schema: whole, required }] };
  }
  if (!flat) cannotImport(`its ${type} body is not an object`);

  const names = new Set([...flat.fields.keys(), ...flat.required]);
  const parts = [...names].map((name): Parameter => {
    const part = {
      schema: { ...flat.fields.get(name) },
      required: flat.required.includes(name),
    };
    const written = objectOf(objectOf(media.encoding)[name]);
    const field: Field = { name, in: "body" };
    if (takeDigits(part.schema)) field.long = true;
    if (encoding === "form") {
      const isJson = isJsonType(String(written.contentType)) && !written.style;
      const style = isJson ? { json: true } : styleOf(written, "query");
      return { ...part, field: { ...field, ...style } };
    }
    const isList = isFile(objectOf(part.schema.items));
    if (encoding === "json" || !(isList || isFile(part.schema)))
      return { ...part, field };
    return {
      ...part,
      field: { ...field, file: true },
      schema: isList ? { type: "array", items: FILE } : FILE,
    };
  });
  return { sent, parts, choices: flat.choices, others: flat.others ?? true };
}

/** The first to have a name keeps it. A later one is told apart by its place, as in `body_name`. */
function keyed(parts: Parameter[]): Map<string, Parameter> {
  const names = new Set(parts.map(({ field }) => field.name));
  const inputs = new Map<string, Parameter>();
  for (const part of parts) {
    const { name, in: place } = part.field;
    let key = name;
    while (inputs.has(key) || (key !== name && names.has(key)))
      key = `${place === "whole-body" ? "request" : place}_${key}`;
    const field = key === name ? part.field : { ...part.field, key };
    inputs.set(key, { ...part, field });
  }
  return inputs;
}

function inputSchemaOf(
  inputs: Map<string, Parameter>,
  body: Body | undefined,
  others: unknown,
): JsonObject {
  const all = [...inputs];
  const inBody = all.filter(([, { field }]) => field.in === "body");
  const keysOf = (names: string[]): string[] =>
    names.map(
      (name) =>
        inBody.find(([, { field }]) => field.name === name)?.[0] ?? name,
    );
  const needed = (list: typeof all): string[] =>
    list.filter(([, { required }]) => required).map(([key]) => key);
  const isOptional = body?.sent.required === false;
  const required = needed(
    all.filter(([, { field }]) => !isOptional || field.in !== "body"),
  );
  const withBody = needed(inBody);
  const choices = (isOptional ? [] : (body?.choices ?? [])).map((lists) => ({
    anyOf: lists.map(({ required, without }) => ({
      required: keysOf(required),
      ...(without[0] && {
        properties: Object.fromEntries(
          keysOf(without).map((key) => [key, false]),
        ),
      }),
    })),
  }));
  return {
    type: "object",
    properties: Object.fromEntries(
      all.map(([key, { schema }]) => [key, schema]),
    ),
    ...(required.length > 0 && { required }),
    // A body that may be left out must still be whole once any of it is given.
    ...(isOptional &&
      withBody.length > 0 && {
        dependencies: Object.fromEntries(
          inBody.map(([key]) => [key, withBody]),
        ),
      }),
    ...(choices.length > 1 ? { allOf: choices } : choices[0]),
    additionalProperties: others,
  };
}

/** Without a fragment, which only tells operations of one path apart. */
function routeOf({ path, document }: ApiOperation): string {
  if (!path.startsWith("/")) cannotImport("its path does not start with /");
  if (/\/(\.|%2e){1,2}([/?#]|$)/i.test(path))
    cannotImport("its path has . or .. in it");
  const remark = document.preset?.conventions.pathRemark ?? "";
  return path.replace(/#(?![^{]*\}).*/s, "").replace(remark, "");
}

/** Fails, with the reason, for an operation that cannot be imported. */
export function planRequest(operation: ApiOperation): RequestPlan {
  const { document, method } = operation;
  if (method === "TRACE") cannotImport("fetch cannot send TRACE");
  const schemas = new RequestSchemas(document.root);
  const credentials = credentialsOf(operation);
  const parameters = parametersOf(operation, schemas, credentials.covers);
  const body = bodyOf(operation, schemas);
  const inputs = keyed([...parameters, ...(body?.parts ?? [])]);
  const rest = body
    ? body.others
      ? "body"
      : undefined
    : document.preset?.conventions.unlistedFields;
  const { definitions } = schemas;
  return {
    inputs,
    credentials,
    call: {
      method,
      path: routeOf(operation),
      fields: [...inputs.values()].map(({ field }) => field),
      body: body?.sent,
      rest,
      accept: acceptOf(operation),
    },
    inputSchema: {
      ...inputSchemaOf(inputs, body, body?.others ?? rest !== undefined),
      ...(Object.keys(definitions).length > 0 && { definitions }),
    },
  };
}
