/** What makes an exported server a project: its entry, its scripts and its settings. */
import type { Gathered } from "./gather.ts";
import { apiOf } from "./served/api-address.ts";
import { ENTRY_FILE, STARTED_FILE, type ServerIndex } from "./served/format.ts";
import { formatJson } from "../project/json-files.ts";
import { oneLine } from "./markdown.ts";

const TEST_FILE = "tests/server.test.js";

/** No name or description is ever written into code: both of these read them from JSON. */
const ENTRY = `#!/usr/bin/env node
// Serves the tools that server.json lists. README.md says how to connect a client.
import("./runtime/server/main.js");
`;

const TESTS = `// Sends nothing, and needs no secret. cases.json holds the cases and their recordings.
import { test } from "node:test";
import { offlineTests } from "../runtime/server/tests.js";

for (const { name, skip, run } of await offlineTests()) test(name, { skip }, run);
`;

/** Name, default and meaning. */
export const HTTP_VARIABLES = [
  [
    "MCP_AUTH_TOKEN",
    "",
    "Required: 16 characters or more, which clients send as a Bearer token",
  ],
  ["MCP_PORT", "3100", "0 takes any free port"],
  ["MCP_BIND_HOST", "127.0.0.1", "The address to listen on"],
  [
    "MCP_ALLOWED_HOSTS",
    "",
    "Values of Host, with commas between, in place of this machine's loopback names",
  ],
  [
    "MCP_ALLOWED_ORIGINS",
    "",
    "Values of Origin, with commas between, in place of the server's own",
  ],
  ["MCP_MAX_SESSIONS", "1000", "A further session is refused"],
  ["MCP_SESSION_TTL_MS", "1800000", "An idle session ends after this long"],
] as const;

export function packageNameOf(name: string): string {
  const words = name.toLowerCase().match(/[a-z0-9][a-z0-9_]*/g);
  return words?.join("-") ?? "mcp-server";
}

function envExample(
  { transport }: ServerIndex,
  { genes, preview: { reach } }: Gathered,
): string {
  const described = [...genes.values()].flatMap(
    ({ gene }) => apiOf(gene.phenotype)?.variables ?? [],
  );
  const meaningOf = (name: string, use: string): string =>
    oneLine(described.find((one) => one.name === name)?.description ?? use);
  const variables = new Map<string, string>();
  for (const { kind, subject, use } of reach)
    if (kind !== "host" && kind !== "folder" && !variables.has(subject))
      variables.set(subject, use);
  const entries = [...variables].map(
    ([name, use]) => `# ${meaningOf(name, use)}\n${name}=`,
  );
  if (reach.some(({ kind }) => kind === "folder"))
    entries.push(
      "# Where relative folders start, in place of this one\nMCP_FILES_ROOT=",
    );
  if (transport === "http")
    entries.push(
      ...HTTP_VARIABLES.map(
        ([name, usual, meaning]) => `# ${meaning}\n${name}=${usual}`,
      ),
    );
  const opening =
    "# Copy this file to .env, and fill it in. What the environment sets comes first.";
  return `${[opening, ...entries].join("\n\n")}\n`;
}

export function projectFiles(
  index: ServerIndex,
  gathered: Gathered,
): Record<string, string> {
  return {
    [ENTRY_FILE]: ENTRY,
    [TEST_FILE]: TESTS,
    "package.json": formatJson({
      name: packageNameOf(index.name),
      version: "1.0.0",
      description: index.description,
      private: true,
      type: "module",
      engines: { node: ">=20.19" },
      scripts: {
        start: `node ${ENTRY_FILE}`,
        test: `node --test ${TEST_FILE}`,
      },
    }),
    ".env.example": envExample(index, gathered),
    // A repository around this folder may ignore *.wasm, as the workbench's own projects do.
    ".gitignore": `.env\n.env.*\n!.env.example\n${STARTED_FILE}\nnode_modules/\n!*.wasm\n`,
    ".gitattributes":
      "* text=auto eol=lf\n*.wasm binary\nruntime/** linguist-generated\n",
  };
}
