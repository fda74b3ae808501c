/** An operation's gene, in memory. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { shorten } from "../presentation/preview.ts";
import { formatJson } from "../project/json-files.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import type { User } from "../project/user.ts";
import { assetPath } from "../runtime/assets.ts";
import type { JsonObject } from "../runtime/json.ts";
import { MIB } from "../runtime/limits.ts";
import type { ApiOperation } from "./api.ts";
import { baseAddressOf, type BaseAddress } from "./base-address.ts";
import type { ApiVariable } from "./credentials.ts";
import { textOf } from "./document-values.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { shownSource } from "./reading/job.ts";
import { replySchema } from "./reply-schema.ts";
import { planRequest, type RequestPlan } from "./request-plan.ts";

/** Room for a loop over some hundred items, and for as large a reply as an output may be. */
const NETWORK_LIMITS = { maxRequestsPerMin: 600, maxResponseBytes: 8 * MIB };
const MOST_DESCRIPTION = 600;

const SHARED_FILES = ["request.ts", "send.ts", "styles.ts"];
const LOGIN_FILE = "login.ts";
/** Every file of code that an import can write. */
export const CODE_FILES = ["index.ts", LOGIN_FILE, ...SHARED_FILES];

/** The `api` key of an imported gene's phenotype. */
interface ApiOrigin {
  name: string;
  operation: string;
  method: string;
  path: string;
  document: string;
  /** The variable that holds the base address. Whoever runs the gene must allow that host. */
  addressVariable: string;
  /** Used when the variable is unset. Its host is the gene's `allowedDomains`. */
  address: string;
  /** Each variable and secret that the gene uses, apart from the address. */
  variables: ApiVariable[];
  /** What the account must be allowed. Advice only. */
  permissions?: string[];
}

export interface OperationGene {
  name: string;
  domain: string;
  /** Of its files, as its phenotype records it. */
  fingerprint: string;
  /** By path within the gene's folder. */
  files: Record<string, string>;
  /** Flat: the parameters and the body's top-level fields. A body that is no object is `body`. */
  inputSchema: JsonObject;
  /** Names the fields of the reply's body, and refuses nothing. */
  outputSchema: JsonObject;
  origin: ApiOrigin;
  notes: string[];
}

/** A document's text enters code only through this. */
function literal(value: unknown): string {
  if (typeof value !== "object" || value === null)
    return JSON.stringify(value).replace(
      /[\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16)}`,
    );
  const entries = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${key}: ${literal(item)}`);
  return `{ ${entries.join(", ")} }`;
}

function sourceOf(
  { call, credentials }: RequestPlan,
  base: BaseAddress,
): string {
  const { fields, ...rest } = { ...call, path: base.prefix + call.path };
  const { settings, sender } = credentials;
  const used = ["basic", "needed"].filter((name) =>
    settings.some(
      (line) => line.includes(` ${name}(`) || line.includes(`(${name}(`),
    ),
  );
  const from = (file: string, names: string[]): string =>
    `import { ${names.join(", ")} } from "./${file}";`;
  return [
    "// Made from an OpenAPI document. Edit it freely: importing again keeps your changes.",
    'import type { Call, Input } from "./request.ts";',
    from(sender ? LOGIN_FILE : "send.ts", [...used, "send"]),
    "",
    "const call: Call = {",
    ...Object.entries(rest)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `  ${key}: ${literal(value)},`),
    "  fields: [",
    ...fields.map((field) => `    ${literal(field)},`),
    "  ],",
    "};",
    "",
    "export function express(input: Input) {",
    "  return send(call, input, {",
    `    address: process.env.${base.variable} || ${literal(base.address)},`,
    ...settings.map((line) => `    ${line}`),
    "  });",
    "}",
    "",
  ].join("\n");
}

function descriptionOf(operation: ApiOperation): string {
  const { summary, definition, method, path, deprecated } = operation;
  const [more = ""] = textOf(definition.description).split(/\n\s*\n/, 1);
  const parts = [
    deprecated && "Deprecated.",
    !more.startsWith(summary) && summary,
    more,
  ];
  const text = parts.filter(Boolean).join("\n") || `${method} ${path}`;
  return shorten(text, MOST_DESCRIPTION);
}

function elsewhereNote(
  { operation, variables }: ApiOrigin,
  { isElsewhere, host, variable }: BaseAddress,
): string | undefined {
  if (!isElsewhere || variables.length === 0) return undefined;
  const names = variables.map(({ name }) => name).join(" and ");
  return `${operation} sends ${names} to a server of its own, ${host}, wherever the rest of the API is; ${variable} moves it`;
}

function copyOf(asset: string): string {
  return readFileSync(assetPath(`openapi/${asset}`), "utf8").replaceAll(
    '"../gene/',
    '"./',
  );
}

/**
 * Fails, with the reason, for an operation that cannot be imported. It writes
 * nothing. Without a user, the gene has nothing of this machine's in it.
 */
export function geneFor(
  operation: ApiOperation,
  user: User | undefined,
): OperationGene {
  const { id, method, path, document } = operation;
  const plan = planRequest(operation);
  const base = baseAddressOf(operation, user);
  const { inputSchema, credentials } = plan;
  const { variables, sender, maxTimeoutMs } = credentials;
  const outputSchema = replySchema(operation, { typed: false }) ?? {};
  const origin: ApiOrigin = {
    name: document.api,
    operation: id,
    method,
    path,
    document: basename(shownSource(document.source)),
    addressVariable: base.variable,
    address: base.address,
    variables,
    permissions: document.preset?.permissionsFor([id]),
  };
  const inHeaders = variables.filter(({ kind }) => kind === "header");
  const phenotype = {
    domain: operation.domain,
    description: descriptionOf(operation),
    version: "0.1.0",
    fidelity: "Hybrid",
    network: { allowedDomains: [base.host], ...NETWORK_LIMITS, maxTimeoutMs },
    ...(inHeaders[0] && {
      externalDependencies: [
        { credentials: inHeaders.map(({ name }) => name) },
      ],
    }),
    env: [
      { name: base.variable, secret: false },
      ...variables
        .filter(({ kind }) => kind !== "header")
        .map(({ name, kind }) => ({ name, secret: kind === "secret" })),
    ],
    api: origin,
    inputSchema,
    outputSchema,
  };
  const code = {
    "index.ts": sourceOf(plan, base),
    ...Object.fromEntries(
      SHARED_FILES.map((file) => [file, copyOf(`gene/${file}`)]),
    ),
    ...(sender && { [LOGIN_FILE]: copyOf(sender) }),
  };
  const api = { ...origin, fingerprint: fingerprintOf(phenotype, code) };
  return {
    name: operation.gene,
    domain: operation.domain,
    fingerprint: api.fingerprint,
    files: { ...code, [PHENOTYPE_FILE]: formatJson({ ...phenotype, api }) },
    inputSchema,
    outputSchema,
    origin,
    notes: [base.note, credentials.note, elsewhereNote(origin, base)].filter(
      (note) => note !== undefined,
    ),
  };
}
