/**
 * Runs only where OPENAPI_DOCUMENTS lists real documents, separated as in PATH.
 * Each operation is compiled and called in the sandbox. Of a document with more
 * than 500, only one in OPENAPI_COMPILE_EVERY (1) is, and the rest run in Node.
 */
import { dereference } from "@apidevtools/json-schema-ref-parser";
import { Ajv } from "ajv";
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { testProject } from "../project.fixture.ts";
import { generateInput } from "../testing/generate-input.ts";
import { sampleInput } from "../testing/sample-input.ts";
import { testServer } from "../web-server.fixture.ts";
import { answer } from "./openapi.fixture.ts";

const DOCUMENTS = (process.env.OPENAPI_DOCUMENTS ?? "")
  .split(delimiter)
  .filter(Boolean);
const EVERY = Number(process.env.OPENAPI_COMPILE_EVERY ?? 1);
const LENIENT = {
  strict: false,
  logger: false,
  validateFormats: false,
  validateSchema: false,
  unicodeRegExp: false,
};
const [exact, coercing] = [
  new Ajv(LENIENT),
  new Ajv({ ...LENIENT, coerceTypes: "array" }),
];

/** Ajv knows `nullable` only beside a type, and real documents' choices overlap. */
function forAjv(schema) {
  return JSON.parse(
    JSON.stringify(schema ?? {}, (_key, value) => {
      if (typeof value !== "object" || !value || Array.isArray(value))
        return value;
      const { oneOf, ...rest } = value;
      if (rest.nullable === true && !rest.type) delete rest.nullable;
      if (rest.nullable === true && rest.enum)
        rest.enum = [...new Set([...rest.enum, null])];
      if (typeof rest.required === "boolean") delete rest.required;
      if (Array.isArray(rest.required))
        rest.required = rest.required.filter(
          (name) => !rest.properties?.[name]?.readOnly,
        );
      return oneOf ? { ...rest, anyOf: oneOf } : rest;
    }),
  );
}

/** What is wrong with a request, by the document alone. */
function faultsOf(document, { method, path }, request) {
  const item = document.paths[path];
  const operation = item[method.toLowerCase()];
  const url = new URL(request.url, "http://localhost");
  const names = [...path.matchAll(/\{(.+?)\}/g)].map(([, name]) => name);
  const route = new RegExp(
    `^${path.replace(/ - .*/, "").replace(/\{.+?\}/g, "([^/]+)")}$`,
  ).exec(url.pathname);
  if (request.method !== method || !route)
    return [`went to ${request.method} ${url.pathname}`];
  const faults = [];
  for (const one of [
    ...(item.parameters ?? []),
    ...(operation.parameters ?? []),
  ]) {
    const values = {
      path: () => [decodeURIComponent(route[names.indexOf(one.name) + 1])],
      query: () => url.searchParams.getAll(one.name),
      header: () => [request.headers[one.name.toLowerCase()] ?? []].flat(),
    }[one.in]();
    if (
      values.length === 0
        ? one.required
        : !coercing.validate(forAjv(one.schema), values[1] ? values : values[0])
    )
      faults.push(`${one.in} ${one.name} is ${JSON.stringify(values)}`);
  }
  const type = request.headers["content-type"]?.split(";")[0];
  const media = operation.requestBody?.content[type];
  if (type ? !media : operation.requestBody?.required)
    faults.push(`its body is ${type}`);
  if (
    media &&
    type === "application/json" &&
    !exact.validate(forAjv(media.schema), JSON.parse(request.body))
  )
    faults.push(`${exact.errorsText()} in ${request.body}`);
  return faults;
}

function inputFor(schema) {
  const fits = exact.compile(schema);
  const inputs = [1, 3, 5, 0, 2, 4].flatMap((n) => [
    sampleInput(schema, n),
    generateInput(schema, n),
  ]);
  return inputs.find((input) => fits(input));
}

async function callInNode(folder, input, env) {
  const { outputFiles } = await build({
    entryPoints: [join(folder, "index.ts")],
    bundle: true,
    write: false,
    globalName: "gene",
  });
  return new Function("process", `${outputFiles[0].text}; return gene`)({
    env,
  }).express(input);
}

if (DOCUMENTS.length === 0)
  test.skip("real documents, where OPENAPI_DOCUMENTS names some");

test.for(DOCUMENTS)(
  "every operation of %s imports, and sends what it describes",
  { timeout: 3_600_000 },
  async (file) => {
    const document = await dereference(file, { resolve: { external: false } });
    const server = await testServer((_, response) =>
      answer(response, { done: true }),
    );
    const project = testProject();
    const importing = () =>
      project.call("api.import", {
        documents: [file],
        operations: "all",
        server: server.url,
      });
    const first = await importing();
    // Before any call, so that every address leads to our server.
    const env = Object.fromEntries([
      ...first.addresses.map(({ variable }) => [variable, server.url]),
      ...first.variables.map(({ name }) => [
        name,
        name.endsWith("_MS") ? "50000" : `test-${name}`,
      ]),
    ]);
    for (const [name, value] of Object.entries(env))
      await project.call("secret.set", { name, value });
    const { genes, skipped } = await importing();
    const written = Object.values(document.paths).flatMap((item) =>
      Object.keys(item).filter((key) =>
        /^(get|put|post|delete|patch|head|options|trace)$/.test(key),
      ),
    );
    expect(genes.length + skipped.length).toBe(written.length);

    const faults = [];
    const uncalled = [];
    let compiled = 0;
    for (const [place, { gene }] of genes.entries()) {
      const folder = join(project.root, "genes", gene);
      const { api, inputSchema } = JSON.parse(
        readFileSync(join(folder, "phenotype.json"), "utf8"),
      );
      expect(api.address).toBe(server.url);
      const isCompiled = genes.length <= 500 || place % EVERY === 0;
      if (isCompiled) await project.grant(gene).then(() => compiled++);
      const input = inputFor(inputSchema);
      if (input === undefined) {
        uncalled.push(gene);
        continue;
      }
      const result = isCompiled
        ? await project.run(gene, input)
        : { output: await callInNode(folder, input, env) };
      const found = result.output?.done
        ? faultsOf(document, api, server.requests.at(-1))
        : [JSON.stringify(result.error ?? result.output)];
      faults.push(...found.map((fault) => `${gene}: ${fault}`));
    }
    console.log(
      `${basename(file)}: ${genes.length} of ${written.length} imported, ${compiled} compiled, ${genes.length - uncalled.length} called`,
      { skipped, uncalled },
    );
    expect(faults).toEqual([]);
    expect(uncalled.length).toBeLessThan(genes.length / 10);
  },
);
