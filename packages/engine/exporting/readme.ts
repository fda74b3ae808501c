/** The README of an exported server. */
import { objectOf } from "../runtime/json.ts";
import { diagramOf } from "./diagram.ts";
import type { Gathered } from "./gather.ts";
import { block, code, table, text } from "./markdown.ts";
import { HTTP_VARIABLES, packageNameOf } from "./project-files.ts";
import type { ExportPreview, Reach, ReadmeNote } from "./report.ts";
import {
  ENTRY_FILE,
  type ServedTool,
  type ServerIndex,
} from "./served/format.ts";

const KINDS: Record<Reach["kind"], string> = {
  host: "Host",
  address: "Host, from a variable",
  credential: "Secret",
  secret: "Secret",
  variable: "Variable",
  folder: "Folder",
};

function setUp(
  { name, transport }: ServerIndex,
  preview: ExportPreview,
): string[] {
  const key = packageNameOf(name);
  const script = `/path/to/${key}/${ENTRY_FILE}`;
  const url = "http://127.0.0.1:3100/mcp";
  const header = "Bearer <your MCP_AUTH_TOKEN>";
  const isHttp = transport === "http";
  const entry = isHttp
    ? { type: "http", url, headers: { Authorization: header } }
    : { command: "node", args: [script] };
  const needs = [
    preview.usesSampling &&
      "Its tools ask the client's model, so the client needs sampling.",
    preview.usesElicitation &&
      "Its tools ask you, so the client needs elicitation. Declining stops a run.",
  ].filter((line) => line !== false);
  return [
    "## Set-up",
    "It needs Node 20.19 or later, and nothing installed. Copy `.env.example` to `.env` and fill it in. The server reads that file from this folder, wherever it is started.",
    isHttp
      ? "Set `MCP_AUTH_TOKEN`, run `npm start`, and give your client this:"
      : "Give your client this, with the real path of this folder. A client that starts from the desktop may need the full path of `node` too.",
    block("json", JSON.stringify({ mcpServers: { [key]: entry } }, null, 2)),
    table(
      ["Client", "Where it goes"],
      [
        ["Claude Code", "`.mcp.json` in your project"],
        ...(isHttp ? [] : [["Claude Desktop", "`claude_desktop_config.json`"]]),
        ["Cursor", "`~/.cursor/mcp.json`"],
        [
          "VS Code",
          "`.vscode/mcp.json`, under `servers` in place of `mcpServers`",
        ],
      ],
    ),
    ...needs,
  ];
}

function reachSection(reach: Reach[]): string[] {
  const title = "## What it reaches";
  if (reach.length === 0)
    return [title, "Nothing: no host, no variable and no folder."];
  const hasFolders = reach.some(({ kind }) => kind === "folder");
  return [
    title,
    "Starting the server allows what is listed here. Each gene runs in a metered sandbox, and is denied all but its own rows. Requests go through your proxy, if `HTTPS_PROXY` or `HTTP_PROXY` names one.",
    table(
      ["Kind", "Name", "Use", "Genes"],
      reach.map(({ kind, subject, use, genes }) => [
        KINDS[kind],
        code(subject),
        text(use),
        genes.map(code).join(", "),
      ]),
    ),
    ...(hasFolders
      ? ["A relative folder starts at this one, or at `MCP_FILES_ROOT`."]
      : []),
  ];
}

function parameters({ inputSchema }: ServedTool): string[] {
  const { properties, required } = objectOf(inputSchema);
  const fields = Object.entries(objectOf(properties));
  const rows = fields.map(([name, field]) => {
    const { type, description } = objectOf(field);
    return [
      code(name),
      typeof type === "string" ? text(type) : "",
      Array.isArray(required) && required.includes(name) ? "yes" : "",
      typeof description === "string" ? text(description) : "",
    ];
  });
  return rows.length > 0
    ? [table(["Parameter", "Type", "Required", "Meaning"], rows)]
    : [];
}

function toolSections(
  { tools, agents }: Gathered,
  preview: ExportPreview,
): string[] {
  const diagram = (name: string): string[] => {
    const agent = agents.get(name);
    return agent ? [block("mermaid", diagramOf(agent.part))] : [];
  };
  const inner = [...agents.keys()]
    .filter(
      (name) =>
        !tools.some(({ kind, target }) => kind === "agent" && target === name),
    )
    .sort();
  return [
    "## Tools",
    ...tools.flatMap((tool, place) => {
      const chosen = preview.tools[place];
      const origin =
        chosen?.kind === "champion"
          ? `, the champion of ${code(chosen.name)} at the export`
          : "";
      return [
        `### ${code(tool.toolName)}`,
        text(tool.description),
        ...parameters(tool),
        ...(tool.kind === "agent"
          ? diagram(tool.target)
          : [`Runs the gene ${code(tool.target)}${origin}.`]),
      ];
    }),
    ...(inner.length > 0 ? ["## Agents that those call"] : []),
    ...inner.flatMap((name) => [`### ${code(name)}`, ...diagram(name)]),
  ];
}

function httpSection({ transport }: ServerIndex): string[] {
  const other =
    transport === "http"
      ? "`node server.js --stdio` serves stdio instead."
      : "`node server.js --http` serves Streamable HTTP instead of stdio.";
  return [
    "## HTTP",
    `${other} Over HTTP, it listens on this machine only, refuses any other \`Host\` or \`Origin\`, and does not start without a token. \`/health\` needs none. To serve other machines, put a proxy with TLS in front, and add its name to \`MCP_ALLOWED_HOSTS\`.`,
    table(
      ["Variable", "Default", "Meaning"],
      HTTP_VARIABLES.map(([name, usual, meaning]) => [
        code(name),
        usual,
        meaning,
      ]),
    ),
  ];
}

const FILES = [
  "## Tests and files",
  "`npm test` sends nothing and needs no secret. It checks each file's hash and the tools that the server lists, runs the genes' cases on their recordings, and runs each tool as far as it can go offline.",
  table(
    ["Path", "Holds"],
    [
      ["`server.json`", "The tools, and the `limits` of each step"],
      [
        "`agents/`",
        "Each agent's graph and `budget`. Champions and pools are as they stood at the export.",
      ],
      ["`genes/`", "Each gene as WebAssembly, with what it declares"],
      [
        "`runtime/`",
        "The sandbox and the server, from Rotifer Workbench. `LICENSES.txt` has the licences of all that it bundles.",
      ],
      [
        "`.mcp-gen-manifest.json`",
        "What the export wrote. Exporting again keeps a file that you edited, unless it is told to overwrite.",
      ],
    ],
  ),
];

export function readmeOf(
  index: ServerIndex,
  gathered: Gathered,
  preview: ExportPreview,
  notes: ReadmeNote[],
): string {
  const paragraphs = [
    `# ${text(index.name)}`,
    text(index.description),
    ...setUp(index, preview),
    ...reachSection(preview.reach),
    ...notes.flatMap(({ title, text: body = "", items = [] }) => [
      `## ${text(title)}`,
      text(body),
      items.map((item) => `- ${text(item)}`).join("\n"),
    ]),
    ...toolSections(gathered, preview),
    ...httpSection(index),
    ...FILES,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
