/** An operation's path, query, header and cookie parameters. */
import { listOf, objectOf, type JsonObject } from "../runtime/json.ts";
import type { ApiOperation } from "./api.ts";
import {
  cannotImport,
  isJsonType,
  resolved,
  textOf,
} from "./document-values.ts";
import type { Field } from "./gene/styles.ts";
import type { RequestSchemas } from "./request-schemas.ts";

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** OpenAPI ignores parameters by the first three names, and the host sets the others. */
const NOT_PARAMETERS =
  /^(accept|content-type|authorization|host|content-length|cookie|rotifer-session)$/i;

const STYLES = {
  path: ["simple", "label", "matrix"],
  query: ["form", "spaceDelimited", "pipeDelimited", "deepObject"],
  header: ["simple"],
  cookie: ["form"],
} as const;

export interface Parameter {
  field: Field;
  schema: JsonObject;
  required: boolean;
}

/** An operation's own replace those of its path. */
export function writtenParameters({
  document,
  pathItem,
  definition,
}: ApiOperation): JsonObject[] {
  const all = [pathItem, definition]
    .flatMap(({ parameters }) => listOf(parameters))
    .map((parameter) => resolved(document.root, parameter));
  const keyOf = ({ name, in: place }: JsonObject): string =>
    `${textOf(place)} ${place === "header" ? textOf(name).toLowerCase() : textOf(name)}`;
  return [...new Map(all.map((one) => [keyOf(one), one])).values()];
}

/** Only what differs from OpenAPI's defaults, so that a gene stays short. */
export function styleOf(
  { style, explode }: JsonObject,
  place: keyof typeof STYLES,
): Pick<Field, "style" | "explode"> {
  const [usual] = STYLES[place];
  const chosen =
    STYLES[place].find((one) => one === (style ?? usual)) ??
    cannotImport(`${textOf(style)} is no style for a ${place} parameter`);
  return {
    ...(chosen !== usual && { style: chosen }),
    ...(explode === (chosen !== "form") && { explode: chosen !== "form" }),
  };
}

/** JSON's numbers cannot hold every id, so such a schema is made to take digits too. */
export function takeDigits(schema: JsonObject, isId = false): boolean {
  const types = [schema.type].flat();
  const isLong =
    types.filter((type) => type !== "null").join() === "integer" &&
    (schema.format === "int64" || (isId && schema.format !== "int32")) &&
    !schema.enum;
  if (isLong)
    Object.assign(schema, { type: [...types, "string"], pattern: "^-?\\d+$" });
  return isLong;
}

function toParameter(
  written: JsonObject,
  { document }: ApiOperation,
  schemas: RequestSchemas,
): Parameter {
  const name = textOf(written.name);
  const place =
    (["path", "query", "header", "cookie"] as const).find(
      (one) => one === written.in,
    ) ??
    cannotImport(
      `the parameter ${name} is in "${textOf(written.in)}", which OpenAPI 3 does not have`,
    );
  if (!name || (/header|cookie/.test(place) && !HEADER_NAME.test(name)))
    cannotImport(`${JSON.stringify(name)} is no name for a ${place} parameter`);

  const [mediaType = "", media] =
    Object.entries(objectOf(written.content))[0] ?? [];
  const source = objectOf(written.schema ?? objectOf(media).schema);
  const description = textOf(written.description);
  const schema = schemas.convert(
    description ? { ...source, description } : source,
  );
  const holdsJson =
    place === "query" &&
    document.preset?.conventions.jsonParameters.test(name) === true;
  if (holdsJson) schema.type = ["object", "string"];
  const isLong = takeDigits(schema, place === "path");
  return {
    field: {
      name,
      in: place,
      ...(holdsJson || isJsonType(mediaType)
        ? { json: true }
        : styleOf(written, place)),
      ...(isLong && { long: true }),
    },
    schema,
    required: place === "path" || written.required === true,
  };
}

/** `isCredential` tells those that are sent from secrets, and so are no input. */
export function parametersOf(
  operation: ApiOperation,
  schemas: RequestSchemas,
  isCredential: (place: string, name: string) => boolean,
): Parameter[] {
  const inPath = [...operation.path.matchAll(/\{([^{}]+)\}/g)].map(
    ([, name]) => name,
  );
  const written = writtenParameters(operation).filter((one) => {
    const name = textOf(one.name);
    if (one.in === "path") return inPath.includes(name);
    if (one.in === "header" && NOT_PARAMETERS.test(name)) return false;
    return !isCredential(textOf(one.in), name);
  });
  const unlisted = [...new Set(inPath)]
    .filter((name) =>
      written.every((one) => one.in !== "path" || textOf(one.name) !== name),
    )
    .map((name) => ({
      name,
      in: "path",
      schema: { type: ["string", "number"] },
    }));
  return [...unlisted, ...written].map((one) =>
    toParameter(one, operation, schemas),
  );
}
