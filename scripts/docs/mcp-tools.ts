/** The reference of the MCP server, from what it lists to a client. */
import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { listPrompts } from "../../packages/mcp-bridge/prompts.ts";
import { RESOURCES } from "../../packages/mcp-bridge/resources.ts";
import { PRESETS } from "../../packages/mcp-bridge/settings.ts";
import { FIXED_TOOLS } from "../../packages/mcp-bridge/tools/index.ts";
import { code, codes, prose, table } from "./markdown.ts";
import {
  fieldNames,
  fieldsOf,
  meaningOf,
  typeOf,
  type Schema,
} from "./schema-fields.ts";

function effectOf({ annotations = {} }: Tool): string {
  const { readOnlyHint, destructiveHint, openWorldHint } = annotations;
  const change = destructiveHint ? "writes, may replace" : "writes";
  return (readOnlyHint ? "reads" : change) + (openWorldHint ? "; network" : "");
}

function presetsOf({ name }: Tool): string[] {
  return Object.keys(PRESETS).filter((key) => PRESETS[key]?.includes(name));
}

function section(tool: Tool): string[] {
  // The SDK's type leaves open what a property is; zod wrote these.
  const input = tool.inputSchema as Schema;
  const output = tool.outputSchema as Schema;
  return [
    `### ${tool.name}`,
    prose(tool.description ?? ""),
    table(
      ["Argument", "Type", "Meaning"],
      fieldsOf(input)
        .filter(({ name }) => name !== "project_root")
        .map((each) => [code(each.name), typeOf(each.schema), meaningOf(each)]),
    ),
    `Gives ${fieldNames(output)}.`,
  ];
}

export function mcpToolsPage(): string[] {
  const tools = FIXED_TOOLS.map((tool) => tool.describe()).sort((one, other) =>
    one.name.localeCompare(other.name, "en"),
  );
  return [
    "# MCP tools, resources and prompts",
    "What the [MCP server](../mcp.md) lists, in the words that an assistant reads. `rotifer mcp --list --json` prints the tools' whole schemas.",
    "## Tools",
    `Each of the ${tools.length} tools also takes \`project_root\`, for [another project](mcp-server.md#projects-and-paths). The effect is the most that a call can do, and the presets are for \`--tools\`. A \`?\` marks a field that may be absent.`,
    table(
      ["Tool", "Does", "Effect", "Presets"],
      tools.map((tool) => [
        `[${code(tool.name)}](#${tool.name})`,
        prose(tool.title ?? ""),
        effectOf(tool),
        codes(presetsOf(tool)),
      ]),
    ),
    ...tools.flatMap(section),
    "## Resources",
    "A resource is there only when its tool is. Write the `/` of `@owner/name` as `%2F`.",
    table(
      ["Resource", "Holds", "Tool"],
      RESOURCES.map(({ uri, description, tool }) => [
        code(uri),
        prose(description),
        tool ? code(tool) : "",
      ]),
    ),
    "## Prompts",
    table(
      ["Prompt", "Does", "Arguments"],
      listPrompts().map((prompt) => [
        code(prompt.name),
        prose(prompt.description ?? ""),
        codes(prompt.arguments?.map(({ name }) => name) ?? []),
      ]),
    ),
  ];
}
