/** Finding, reading and writing the files of agents. */
import { existsSync, readdirSync } from "node:fs";
import { geneNameProblem } from "../presentation/names.ts";
import type { Problem } from "../project/genes.ts";
import type { JsonSource } from "../project/json-files.ts";
import { resolveInside } from "../project/paths.ts";
import { AGENTS_DIR, type Project } from "../project/project.ts";
import {
  decodeText,
  readProjectBytes,
  saveProjectText,
} from "../project/text-files.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import type { AgentGraph, Callee } from "../runtime/graph/model.ts";
import { sha256 } from "../runtime/sha256.ts";
import { formatGraph, parseGraph } from "./graph-text.ts";
import {
  graphOfRecord,
  parseRecord,
  RECORDS_DIR,
  type AgentRecord,
} from "./rotifer-records.ts";

export interface Agent {
  name: string;
  path: string;
  version: string;
  graph: AgentGraph;
  source: JsonSource;
  /** Set if it is one of Rotifer's own records, which are never written. */
  record?: AgentRecord;
}

export function agentPath(name: string): string {
  return `${AGENTS_DIR}/${name}.json`;
}

function jsonFilesIn({ root }: Project, dir: string): string[] {
  const folder = resolveInside(root, dir);
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((file) => /^[^.].*\.json$/.test(file))
    .sort();
}

export function ownNames(project: Project): string[] {
  return jsonFilesIn(project, AGENTS_DIR).map((file) => file.slice(0, -5));
}

export function readSource(
  { root }: Project,
  path: string,
): Pick<Agent, "path" | "version" | "source"> {
  const bytes = readProjectBytes(root, path) ?? Buffer.alloc(0);
  const source = { file: path, text: decodeText(bytes, path) };
  return { path, version: sha256(bytes), source };
}

function readOwn(project: Project, name: string): Agent {
  const file = readSource(project, agentPath(name));
  return { name, ...file, graph: parseGraph(file.source) };
}

function readEach(
  paths: string[],
  read: (path: string) => Agent,
  problems: Problem[],
): Agent[] {
  return paths.flatMap((path) => {
    try {
      return [read(path)];
    } catch (thrown) {
      const error = expectedFailure(thrown);
      problems.push({ path, message: error.message, error });
      return [];
    }
  });
}

export function readRecords(
  project: Project,
  problems: Problem[] = [],
): Agent[] {
  const paths = jsonFilesIn(project, RECORDS_DIR)
    .filter((file) => !file.endsWith(".fitness.json"))
    .map((file) => `${RECORDS_DIR}/${file}`);
  const read = (path: string): Agent => {
    const file = readSource(project, path);
    const record = parseRecord(file.source);
    const graph = graphOfRecord(project, record);
    return { name: record.name, ...file, graph, record };
  };
  return readEach(paths, read, problems);
}

/** A file in agents/ hides a record of its name, as does an earlier record. */
export function listAgents(project: Project): {
  agents: Agent[];
  problems: Problem[];
} {
  const problems: Problem[] = [];
  const names = ownNames(project);
  const agents = readEach(
    names.map(agentPath),
    (path) => readOwn(project, path.slice(AGENTS_DIR.length + 1, -5)),
    problems,
  );
  const taken = new Set(names);
  for (const agent of readRecords(project, problems)) {
    if (!taken.has(agent.name)) agents.push(agent);
    taken.add(agent.name);
  }
  return { agents, problems };
}

/** Undefined when there is none. Fails if its file is damaged. */
export function findAgent(project: Project, name: string): Agent | undefined {
  return ownNames(project).includes(name)
    ? readOwn(project, name)
    : readRecords(project).find((agent) => agent.name === name);
}

export function loadAgent(project: Project, name: string): Agent {
  const agent = findAgent(project, name);
  if (agent) return agent;
  const { agents, problems } = listAgents(project);
  const known = agents.slice(0, 8).map((other) => other.name);
  const damaged = problems[0] ? `, and ${problems[0].message}` : "";
  return fail("not-found", `there is no agent named ${JSON.stringify(name)}`, {
    hint: `an agent is a file in ${AGENTS_DIR}/; this project has ${known.join(", ") || "none"}${damaged}`,
  });
}

export function checkNameIsFree(project: Project, name: string): void {
  if (!ownNames(project).includes(name) && !findAgent(project, name)) return;
  fail("already-exists", `there is already an agent named ${name}`, {
    hint: "choose another name, or ask to replace it",
  });
}

/** Writes over `old`, and gives the new version. A graph that is the same is not written. */
export function writeAgent(
  { root }: Project,
  name: string,
  graph: AgentGraph,
  old?: Agent,
): string {
  const own = old?.record ? undefined : old;
  const problem = own ? undefined : geneNameProblem(name);
  if (problem) {
    fail("bad-argument", `the name ${JSON.stringify(name)} ${problem}`, {
      hint: "give the agent another name",
    });
  }
  const text = formatGraph(graph, own?.source);
  if (text === own?.source.text) return own.version;
  return sha256(saveProjectText(root, agentPath(name), text));
}

export function calleesOf({ nodes }: AgentGraph): Callee[] {
  return nodes.flatMap((node): Callee[] => {
    switch (node.kind) {
      case "gene":
      case "champion":
      case "agent":
      case "pool":
        return [node];
      default:
        return node.kind === "for-each" && node.run ? [node.run] : [];
    }
  });
}
