/** Agents that are removed or replaced wait in the trash, from which they can be restored. */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { FileChange } from "../project/file-changes.ts";
import { trashSlot, type TrashReturn } from "../project/gene-folders.ts";
import { listFiles } from "../project/genes.ts";
import { resolveInside } from "../project/paths.ts";
import { AGENTS_DIR, type Project } from "../project/project.ts";
import { saveProjectText } from "../project/text-files.ts";
import { fail } from "../runtime/failure.ts";
import type { AgentGraph } from "../runtime/graph/model.ts";
import {
  agentPath,
  checkNameIsFree,
  findAgent,
  loadAgent,
  ownNames,
  readRecords,
  readSource,
  writeAgent,
} from "./agent-files.ts";
import { formatGraph } from "./graph-text.ts";
import { parseRecord, RECORDS_DIR } from "./rotifer-records.ts";

/** In the trash, a file keeps its path, but for the dot that would hide it. */
export function trashPath(trashId: string, path: string): string {
  return `${trashSlot(trashId)}/${path.replace(/^\./, "_")}`;
}

/** The moves that take an agent to the trash, even a damaged one. */
export function agentRemoval(
  project: Project,
  name: string,
  trashId: string,
): FileChange[] {
  const paths = readRecords(project)
    .filter((agent) => agent.name === name)
    .map(({ path }) => path);
  if (ownNames(project).includes(name)) paths.push(agentPath(name));
  if (paths.length === 0) loadAgent(project, name);
  return paths.map((path) => ({ move: path, to: trashPath(trashId, path) }));
}

/** Writes an agent. Gives the place in the trash of the file that this replaced, if any. */
export function replaceAgent(
  project: Project,
  name: string,
  graph: AgentGraph,
): string | null {
  const old = findAgent(project, name);
  const isLost =
    old && !old.record && formatGraph(graph, old.source) !== old.source.text;
  const kept = isLost ? trashPath(randomUUID(), old.path) : null;
  if (old && kept) saveProjectText(project.root, kept, old.source.text);
  writeAgent(project, name, graph, old);
  return kept;
}

export function agentReturn(project: Project, trashId: string): TrashReturn {
  const slot = trashSlot(trashId);
  const folder = resolveInside(project.root, slot);
  const paths = (existsSync(folder) ? listFiles(project.root, slot) : []).map(
    (path) => path.slice(slot.length + 1).replace(/^_/, "."),
  );
  const last = paths.at(-1);
  if (
    !last ||
    !paths.every((path) => [AGENTS_DIR, RECORDS_DIR].includes(dirname(path)))
  ) {
    fail("not-found", "that agent is no longer in the trash", {
      hint: `look in ${dirname(slot)}/`,
    });
  }
  const name =
    dirname(last) === AGENTS_DIR
      ? last.slice(AGENTS_DIR.length + 1, -5)
      : parseRecord(readSource(project, trashPath(trashId, last)).source).name;
  checkNameIsFree(project, name);
  const moves = paths.map((to) => {
    if (existsSync(resolveInside(project.root, to))) {
      fail("already-exists", `${to} already exists`, {
        hint: "rename that agent first",
      });
    }
    return { move: trashPath(trashId, to), to };
  });
  return { name, moves };
}
