/** A resource is the result of a tool, and is there only when that tool is. */
import { UriTemplate } from "@modelcontextprotocol/sdk/shared/uriTemplate.js";
import {
  ErrorCode,
  McpError,
  type ReadResourceResult,
  type Resource as Listing,
  type ResourceTemplate,
} from "@modelcontextprotocol/sdk/types.js";
import { toFailure, type JsonObject } from "@rotifer/engine";
import { shorten } from "@rotifer/engine/presentation";
import { unescape } from "node:querystring";
import { version } from "../../package.json";
import type { Peer } from "./peer.ts";
import type { Toolbox } from "./toolbox.ts";

const RESOURCE_NOT_FOUND = -32002;
const mimeType = "application/json";

/** The variables of a URI are the arguments of its tool. */
type Resource = {
  uri: string;
  name: string;
  description: string;
  /** The one field of the tool's result that it holds. */
  part?: string;
} & (
  { tool: string; value?: undefined } | { tool?: undefined; value: JsonObject }
);

export const RESOURCES: Resource[] = [
  {
    uri: "rotifer://genes/{gene_id}",
    name: "Gene Detail",
    description: "A gene's phenotype, and its place in the Arena.",
    tool: "get_gene_detail",
  },
  {
    uri: "rotifer://genes/{gene_id}/stats",
    name: "Gene Download Statistics",
    description: "How often a published gene has been installed.",
    tool: "get_gene_stats",
  },
  {
    uri: "rotifer://developers/{username}",
    name: "Creator Profile",
    description: "Someone who publishes, with their reputation.",
    tool: "get_developer_profile",
  },
  {
    uri: "rotifer://leaderboard",
    name: "Reputation Leaderboard",
    description: "The twenty publishers of the highest reputation.",
    tool: "get_leaderboard",
    part: "developers",
  },
  {
    uri: "rotifer://local/genes",
    name: "Local Gene Inventory",
    description: "The first page of the project's genes.",
    tool: "list_local_genes",
  },
  {
    uri: "rotifer://local/agents",
    name: "Local Agent Registry",
    description: "The first page of the project's agents.",
    tool: "list_local_agents",
  },
  {
    uri: "rotifer://version",
    name: "Version Info",
    description: "This server's version. It never asks anyone for a newer one.",
    value: { current: version, latest: null, updateAvailable: false },
  },
];

function available({ settings }: Toolbox): Resource[] {
  return RESOURCES.filter(({ tool }) => !tool || settings.hasTool(tool));
}

export function listResources(toolbox: Toolbox): Listing[] {
  return available(toolbox)
    .filter(({ uri }) => !uri.includes("{"))
    .map(({ uri, name, description }) => ({
      uri,
      name,
      description,
      mimeType,
    }));
}

/** Fixed addresses are among them, which is where Rotifer's own server lists those. */
export function listTemplates(toolbox: Toolbox): ResourceTemplate[] {
  return available(toolbox).map(({ uri, name, description }) => ({
    uriTemplate: uri,
    name,
    description,
    mimeType,
  }));
}

export async function readResource(
  toolbox: Toolbox,
  uri: string,
  peer: Peer,
): Promise<ReadResourceResult> {
  for (const { uri: template, tool, value, part } of available(toolbox)) {
    const match = new UriTemplate(template).match(uri);
    if (!match) continue;
    try {
      const args = Object.entries(match).map(
        ([name, text]) => [name, unescape(String(text))] as const,
      );
      const whole = tool
        ? (await toolbox.run(tool, Object.fromEntries(args), peer)).value
        : value;
      const content = part ? whole?.[part] : whole;
      return { contents: [{ uri, mimeType, text: JSON.stringify(content) }] };
    } catch (error) {
      const { kind, message, hint } = toFailure(error);
      const code =
        kind === "not-found" ? RESOURCE_NOT_FOUND : ErrorCode.InternalError;
      throw new McpError(code, `${message}; ${hint}`);
    }
  }
  const known = available(toolbox).map((resource) => resource.uri);
  throw new McpError(
    RESOURCE_NOT_FOUND,
    `There is no resource ${shorten(uri, 200)}. This server has ${known.join(", ")}.`,
  );
}
