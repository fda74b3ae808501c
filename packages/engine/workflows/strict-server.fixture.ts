/** A server that holds each request against OpenAPI documents, with none of the importer's code. */
import { dereference } from "@apidevtools/json-schema-ref-parser";
import { Ajv } from "ajv";
import { testServer } from "../web-server.fixture.ts";

const OPTIONS = {
  strict: false,
  logger: false,
  validateFormats: false,
  validateSchema: false,
};
const [exact, coercing] = [
  new Ajv(OPTIONS),
  new Ajv({ ...OPTIONS, coerceTypes: true }),
];

function misfits(ajv, schema, value, name) {
  const fits = ajv.compile(schema ?? {});
  return fits(value) ? [] : [`${name}: ${ajv.errorsText(fits.errors)}`];
}

function faultsOf(paths, { method, url, headers, body }) {
  const { pathname, searchParams } = new URL(url, "http://localhost");
  const patternOf = (path) =>
    new RegExp(
      `^${path.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`,
    );
  const path = Object.keys(paths).find((one) => patternOf(one).test(pathname));
  const operation = paths[path]?.[method.toLowerCase()];
  if (!operation) return [`no operation is ${method} ${pathname}`];
  const { parameters = [], requestBody } = operation;
  const given = {
    path: patternOf(path).exec(pathname).groups ?? {},
    query: Object.fromEntries(searchParams),
    header: headers,
  };
  const faults = parameters.flatMap(({ name, in: place, required, schema }) => {
    const value = given[place][place === "header" ? name.toLowerCase() : name];
    if (value === undefined) return required ? [`${name} is missing`] : [];
    return misfits(coercing, schema, value, name);
  });
  for (const name of searchParams.keys())
    if (!parameters.some((one) => one.name === name))
      faults.push(`${name} is no parameter`);
  if (!requestBody) return body ? [...faults, "it takes no body"] : faults;
  const media = requestBody.content[headers["content-type"]?.split(";")[0]];
  return faults.concat(
    media
      ? misfits(exact, media.schema, JSON.parse(body), "the body")
      : "it takes no such body",
  );
}

/** `handle` gets only the requests that fit. */
export async function strictServer(files, handle) {
  const documents = await Promise.all(
    files.map((file) => dereference(file, { resolve: { http: false } })),
  );
  const paths = Object.assign({}, ...documents.map((one) => one.paths));
  const faults = [];
  const server = await testServer((request, response) => {
    const found = faultsOf(paths, request);
    faults.push(...found);
    if (found.length > 0) response.writeHead(400).end(found.join("; "));
    else handle(request, response);
  });
  return { ...server, faults };
}
