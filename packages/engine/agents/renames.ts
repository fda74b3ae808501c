/** The changes to files that renaming an agent, or a gene that agents call, needs. */
import { randomUUID } from "node:crypto";
import type { Project } from "../project/project.ts";
import {
  agentPath,
  calleesOf,
  checkNameIsFree,
  listAgents,
  loadAgent,
  readRecords,
} from "./agent-files.ts";
import { formatGraph } from "./graph-text.ts";
import type { FileChange } from "../project/file-changes.ts";
import { trashPath } from "./trash.ts";

/** What makes the agents that call a gene or an agent call it by its new name. */
export function callerRenames(
  project: Project,
  kind: "gene" | "agent",
  name: string,
  newName: string,
): FileChange[] {
  return listAgents(project).agents.flatMap(
    ({ record, graph, source, path }) => {
      if (record) return [];
      for (const callee of calleesOf(graph)) {
        if (callee.kind === kind && callee[kind] === name)
          callee[kind] = newName;
        if (callee.kind === "pool" && kind === "gene")
          callee.genes &&= callee.genes.map((one) =>
            one === name ? newName : one,
          );
      }
      const contents = formatGraph(graph, source);
      return contents === source.text ? [] : [{ save: path, contents }];
    },
  );
}

export function agentRename(
  project: Project,
  name: string,
  newName: string,
): FileChange[] {
  const agent = loadAgent(project, name);
  checkNameIsFree(project, newName);
  const to = agentPath(newName);
  const trashId = randomUUID();
  return [
    ...callerRenames(project, "agent", name, newName),
    agent.record
      ? { save: to, contents: formatGraph(agent.graph) }
      : { move: agent.path, to },
    // A record that the file was hiding would otherwise come back under the old name.
    ...readRecords(project)
      .filter((record) => record.name === name)
      .map(({ path }) => ({ move: path, to: trashPath(trashId, path) })),
  ];
}
