/** From the bytes of a JSON or YAML file to plain data of a bounded size. */
import yaml from "js-yaml";
import { parseJson } from "../../project/json-files.ts";
import { decodeText } from "../../project/text-files.ts";
import { fail } from "../../runtime/failure.ts";
import { isJsonObject, objectOf } from "../../runtime/json.ts";

const MOST_DEPTH = 200;
/** What aliases may add, in characters, to twice the size of the text. */
const MOST_REPEATED = 8_000_000;

/** YAML 1.2, as OpenAPI asks, so that `2024-01-01` and `no` stay text; and merge keys, which people use. */
const SCHEMA = yaml.CORE_SCHEMA.extend({
  implicit: [
    new yaml.Type("tag:yaml.org,2002:merge", {
      kind: "scalar",
      resolve: (text) => text === "<<",
    }),
  ],
});

/** The keys under these are names that the author chose, and no keywords. */
const NAMED =
  /^(properties|patternProperties|\$defs|definitions|schemas|parameters|responses|headers|requestBodies|securitySchemes|encoding|variables)$/;
/** Most of a large document, and of no use to a gene. A `$ref` in them is not followed. */
const UNUSED = /^(examples?|x-code-?samples|(x-)?webhooks|callbacks)$/i;

function parseYaml(text: string, file: string): unknown {
  try {
    const documents = yaml
      .loadAll(text, null, { schema: SCHEMA })
      .filter((one) => one !== null);
    if (documents.length <= 1) return documents[0];
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const { line = 0, column = 0 } = { ...error.mark };
    fail("bad-file", `${file} is not valid YAML: ${error.reason}`, {
      hint: "correct that line; indent with spaces, and quote text that has a colon in it",
      location: { file, line: line + 1, column: column + 1 },
    });
  }
  return fail("bad-file", `${file} holds several YAML documents`, {
    hint: "keep one in each file",
  });
}

/** A copy with aliases written out. `onReference` is told of each `$ref`. */
function prune(
  root: unknown,
  file: string,
  mostSize: number,
  onReference: (target: string) => void,
): unknown {
  let size = 0;
  const copy = (value: unknown, isNamed: boolean, depth: number): unknown => {
    size += typeof value === "string" ? value.length + 1 : 4;
    if (size > mostSize || depth > MOST_DEPTH) {
      fail(
        "too-large",
        depth > MOST_DEPTH
          ? `${file} is nested deeper than the ${MOST_DEPTH} levels allowed`
          : `the aliases in ${file} repeat more than the ${MOST_REPEATED / 1e6} million characters allowed`,
        { hint: "use $ref for what repeats or contains itself" },
      );
    }
    if (Array.isArray(value))
      return value.map((item) => copy(item, false, depth + 1));
    if (!isJsonObject(value)) return value;
    if (typeof value.$ref === "string") onReference(value.$ref);
    const entries: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value)) {
      size += key.length;
      if (!isNamed && UNUSED.test(key) && typeof item === "object") continue;
      entries.push([key, copy(item, !isNamed && NAMED.test(key), depth + 1)]);
    }
    return Object.fromEntries(entries);
  };
  return copy(root, false, 0);
}

export interface Parsed {
  value: unknown;
  /** Whether a `$ref` in it names another file. */
  refersOutside: boolean;
}

export function parseText(bytes: Uint8Array, file: string): Parsed {
  const text = decodeText(bytes, file);
  const isJson = /^\s*(\{\s*["}/]|\/[/*])/.test(text);
  const data = isJson ? parseJson({ file, text }) : parseYaml(text, file);
  let refersOutside = false;
  const value = prune(data, file, 2 * text.length + MOST_REPEATED, (target) => {
    refersOutside ||= !target.startsWith("#");
  });
  return { value, refersOutside };
}

export function checkVersion(document: unknown, file: string): void {
  const { openapi, swagger } = objectOf(document);
  if (swagger !== undefined) {
    fail("bad-file", `${file} is a Swagger 2 document, which is not read`, {
      hint: "convert it to OpenAPI 3, as with `npx swagger2openapi`",
    });
  }
  if (typeof openapi !== "string" && typeof openapi !== "number") {
    fail("bad-file", `${file} is not an OpenAPI document`, {
      hint: 'name the JSON or YAML file that starts with "openapi: 3", and not a page that shows it',
    });
  }
  if (!/^3(\.[01](\.|$)|$)/.test(String(openapi).trim())) {
    fail("bad-file", `${file} is OpenAPI ${openapi}, which is not read`, {
      hint: "use a document of version 3.0 or 3.1",
    });
  }
}
