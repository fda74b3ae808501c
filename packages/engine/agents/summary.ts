/** An agent as a list shows it. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { calleesOf, type Agent } from "./agent-files.ts";
import { genesOf } from "./templates.ts";
import {
  compositionOf,
  CompositionSummary,
} from "../assistants/composition.ts";
import type { Project } from "../project/project.ts";

export const AgentVersion = z
  .string()
  .describe("Identifies the contents of its file.");

export const AgentSummary = z.object({
  name: z.string(),
  id: z.string().describe("Its name, or the id of one of Rotifer's records."),
  path: z.string(),
  version: AgentVersion,
  origin: z
    .enum(["workbench", "rotifer"])
    .describe("Saving one of Rotifer's records writes a file in agents/."),
  description: z.string(),
  state: z.string(),
  createdAt: z.string(),
  genome: z.array(z.string()).describe("The genes that it names."),
  champions: z.array(z.string()).describe("The domains that it follows."),
  composition: CompositionSummary,
  strategy: z.string(),
  nodeCount: z.int(),
});
export type AgentSummary = z.infer<typeof AgentSummary>;

export function summariseAgent({ root }: Project, agent: Agent): AgentSummary {
  const { name, path, version, graph, record } = agent;
  const callees = calleesOf(graph);
  const stats = statSync(join(root, path));
  return {
    name,
    id: record?.id ?? name,
    path,
    version,
    origin: record ? "rotifer" : "workbench",
    description: graph.description ?? "",
    state: record?.state ?? "Active",
    createdAt: record?.createdAt ?? stats.mtime.toISOString(),
    genome: genesOf(graph),
    champions: callees.flatMap((callee) =>
      callee.kind === "champion" && callee.domain ? [callee.domain] : [],
    ),
    composition: compositionOf(agent),
    strategy: record?.strategy ?? "manual",
    nodeCount: graph.nodes.length,
  };
}
