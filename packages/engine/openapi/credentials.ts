/** From an operation's security schemes to secrets, and the code that sends them. */
import { fail } from "../runtime/failure.ts";
import { listOf, objectOf, type JsonObject } from "../runtime/json.ts";
import { variableFor } from "./api-name.ts";
import type { ApiDocument, ApiOperation } from "./api.ts";
import { cannotImport, resolved, textOf } from "./document-values.ts";
import { HEADER_NAME, writtenParameters } from "./parameters.ts";

export interface ApiVariable {
  name: string;
  /** "header" is a secret that the host fills in, and "secret" one that the gene reads. */
  kind: "header" | "secret" | "plain";
  description: string;
  /** Whether a call can do without it. */
  optional?: boolean;
}

export interface Credentials {
  variables: ApiVariable[];
  /** Whether a parameter is sent from these, and so is no input. */
  covers: (place: string, name: string) => boolean;
  /** The lines of the settings that the gene hands to `send`. */
  settings: string[];
  /** An asset with a `send` of its own, which the gene gets as login.ts. */
  sender?: string;
  maxTimeoutMs?: number;
  note?: string;
}

interface Sent {
  place: "header" | "query" | "cookie";
  name: string;
  /** The expression that gives its value. */
  code: string;
  variables: ApiVariable[];
}

function inAuthorization(api: string, prefix: string, what: string): Sent {
  const name = variableFor(api, prefix ? "token" : "authorization");
  return {
    place: "header",
    name: "Authorization",
    code: `${prefix && `${JSON.stringify(`${prefix} `)} + `}process.env.${name}`,
    variables: [{ name, kind: "header", description: what }],
  };
}

function basic(api: string): Sent {
  const [user, password] = ["user", "password"].map((word) =>
    variableFor(api, word),
  );
  return {
    place: "header",
    name: "Authorization",
    code: `basic(needed("${user}", process.env.${user}), process.env.${password})`,
    variables: [
      // Many APIs take their key as the user's name, with no password.
      { name: `${user}`, kind: "secret", description: "The user's name." },
      {
        name: `${password}`,
        kind: "secret",
        description: "The password.",
        optional: true,
      },
    ],
  };
}

function apiKey(api: string, scheme: JsonObject): Sent | undefined {
  const name = textOf(scheme.name);
  const place = (["header", "query", "cookie"] as const).find(
    (one) => one === scheme.in,
  );
  if (!place || !name || (place !== "query" && !HEADER_NAME.test(name)))
    return undefined;
  const variable = variableFor(api, name.replace(/^x-/i, "")).replace(
    /_(URL)$|^([^_]+)$/,
    "$&_KEY",
  );
  const read = `process.env.${variable}`;
  return {
    place,
    name,
    code: place === "query" ? `needed("${variable}", ${read})` : read,
    variables: [
      {
        name: variable,
        kind: place === "query" ? "secret" : "header",
        description: `The API key, sent in the ${place}.`,
      },
    ],
  };
}

/** Undefined for a scheme that a gene cannot use, such as mutual TLS or Digest. */
function sentFor(api: string, scheme: JsonObject): Sent | undefined {
  if (scheme.type === "apiKey") return apiKey(api, scheme);
  if (scheme.type === "oauth2" || scheme.type === "openIdConnect")
    return inAuthorization(api, "Bearer", "An OAuth access token.");
  const kind = scheme.type === "http" && textOf(scheme.scheme).toLowerCase();
  if (kind === "basic") return basic(api);
  if (kind !== "bearer" && kind !== "token") return undefined;
  const prefix = kind === "bearer" ? "Bearer" : "Token";
  return inAuthorization(api, prefix, "The access token.");
}

function schemesOf({ root }: ApiDocument): JsonObject {
  return objectOf(objectOf(root.components).securitySchemes);
}

export function checkAuth(document: ApiDocument): void {
  const { auth } = document.choices;
  const known = [...Object.keys(schemesOf(document)), "bearer", "none"];
  if (auth === undefined || known.includes(auth)) return;
  fail("bad-argument", `${document.title} has no security scheme "${auth}"`, {
    hint: `use one of ${known.join(", ")}`,
  });
}

function chosenFor(operation: ApiOperation): { sent: Sent[]; note?: string } {
  const { root, api, choices } = operation.document;
  const { auth } = choices;
  const schemes = schemesOf(operation.document);
  const ways = listOf(operation.definition.security ?? root.security).map(
    (way) => Object.keys(objectOf(way)),
  );
  const usable = (candidates: string[][]): Sent[] => {
    const possible = candidates
      .map((way) =>
        way.map((one) => sentFor(api, resolved(root, schemes[one]))),
      )
      .filter((way): way is Sent[] => !way.includes(undefined));
    const isHidden = (way: Sent[]): boolean =>
      way.every(({ variables }) => variables[0]?.kind === "header");
    return (
      possible.find(isHidden) ??
      possible[0] ??
      cannotImport(
        `its security scheme ${candidates.flat().join(" or ")} is not defined, or is not one that a gene can use`,
      )
    );
  };

  const isOpen = Array.isArray(operation.definition.security) && !ways[0];
  if (auth === "none" || isOpen) return { sent: [] };
  if (auth !== undefined && Object.hasOwn(schemes, auth)) {
    const named = ways.filter((way) => way.includes(auth));
    return { sent: usable(named[0] ? named : ways[0] ? ways : [[auth]]) };
  }
  if (auth === "bearer")
    return { sent: [inAuthorization(api, "Bearer", "The access token.")] };
  if (ways.some((way) => way.length === 0)) {
    const [scheme] = ways.flat();
    const note = `credentials are optional and none is sent; to send them, choose ${scheme} (\`--auth ${scheme}\`)`;
    return { sent: [], note: scheme && note };
  }
  if (ways[0]) return { sent: usable(ways) };
  const hasHeader = writtenParameters(operation).some(
    (one) => one.in === "header" && /^authorization$/i.test(textOf(one.name)),
  );
  if (hasHeader) {
    const what = "The whole Authorization header.";
    return { sent: [inAuthorization(api, "", what)] };
  }
  const note =
    "the document names no credentials and none is sent; for a token, set its credentials to bearer (`--auth bearer`)";
  return { sent: [], note: Object.keys(schemes)[0] ? undefined : note };
}

export function credentialsOf(operation: ApiOperation): Credentials {
  const { preset } = operation.document;
  checkAuth(operation.document);
  if (preset) return preset.credentials(operation);
  const { sent, note } = chosenFor(operation);
  const lines = sent.map(
    ({ place, name, code }) =>
      `  { in: "${place}", name: ${JSON.stringify(name)}, value: ${code} },`,
  );
  const variables = sent.flatMap((one) => one.variables);
  return {
    note,
    variables: [...new Map(variables.map((one) => [one.name, one])).values()],
    covers: (place, name) =>
      sent.some(
        (one) =>
          one.place === place && one.name.toLowerCase() === name.toLowerCase(),
      ),
    settings: lines[0] ? ["credentials: [", ...lines, "],"] : [],
  };
}
