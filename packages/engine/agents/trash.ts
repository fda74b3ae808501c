/** Agents that are removed or replaced wait in the trash, from which they can be restored. */
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { trashSlot } from "../project/gene-folders.ts";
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

function move({ root }: Project, from: string, to: string): void {
  const target = resolveInside(root, to);
  if (existsSync(target)) {
    fail("already-exists", `${to} already exists`, {
      hint: "rename that agent first",
    });
  }
  mkdirSync(dirname(target), { recursive: true });
  // The last step is not resolved, so that a link is moved as a link.
  const source = join(
    resolveInside(root, dirname(from)),
    from.slice(dirname(from).length),
  );
  renameSync(source, target);
}

/** In the trash, a file keeps its path, but for the dot that would hide it. */
export function trashPath(trashId: string, path: string): string {
  return `${trashSlot(trashId)}/${path.replace(/^\./, "_")}`;
}

/** Moves an agent to the trash, even a damaged one, and gives the id that restores it. */
export function trashAgent(project: Project, name: string): string {
  const paths = readRecords(project)
    .filter((agent) => agent.name === name)
    .map(({ path }) => path);
  if (ownNames(project).includes(name)) paths.push(agentPath(name));
  if (paths.length === 0) loadAgent(project, name);
  const trashId = randomUUID();
  for (const path of paths) move(project, path, trashPath(trashId, path));
  return trashId;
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

/** Gives the name of the agent that is back. */
export function restoreAgent(project: Project, trashId: string): string {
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
  for (const path of paths) move(project, trashPath(trashId, path), path);
  rmSync(folder, { recursive: true });
  return name;
}
