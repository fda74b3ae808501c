/** The exact version that ran: a gene's artifact, phenotype and own source, or an agent's graph. */
import { z } from "zod";
import { loadAgent } from "../agents/agent-files.ts";
import { currentBuild } from "../compiler/build-records.ts";
import type { Build } from "../compiler/build.ts";
import { loadGene, type Gene } from "../project/genes.ts";
import { formatJson } from "../project/json-files.ts";
import type { Phenotype } from "../project/phenotype.ts";
import {
  decodeText,
  readBytes,
  readProjectText,
} from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure } from "../runtime/failure.ts";
import type { AgentGraph } from "../runtime/graph/model.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { sha256 } from "../runtime/sha256.ts";
import type { ActivityRow } from "../store/history-search.ts";
import { keepVersion, readVersion } from "../store/versions.ts";

interface GeneRecord {
  dir: string;
  phenotype: Phenotype;
  artifactHash: string;
  packages: string[];
  files: { path: string; text: string }[];
}

export const Version = z.object({
  number: z.string().optional().describe("From a gene's phenotype."),
  artifactHash: z.string().optional(),
  packages: z.array(z.string()),
  state: z.enum(["current", "changed", "gone"]),
  files: z.array(
    z.object({
      path: z.string(),
      text: z.string(),
      textNow: z.string().nullable().describe("Null if it cannot be read."),
    }),
  ),
});
export type Version = z.infer<typeof Version>;

function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}

/** A file that was edited since the build is left out, since it is not what ran. */
function ownSources({ files, stamps }: Build): GeneRecord["files"] {
  const hashes = new Map(stamps.map(([, path, hash]) => [path, hash]));
  return files.flatMap(({ name, path, packageName }) => {
    const bytes = !packageName && unlessFailing(() => readBytes(path, name));
    return bytes && sha256(bytes) === hashes.get(path)
      ? { path: name, text: decodeText(bytes, name) }
      : [];
  });
}

/** A comment can change while the artifact does not, so the stamps of the source count too. */
function versionIdOf({ artifact, recipe, stamps }: Build): string {
  const sources = stamps.filter(([method]) => method === "contents");
  return sha256(artifact.hash, recipe, ...sources.map(([, , hash]) => hash));
}

/** Gives the id under which it is kept. */
export function keepGeneVersion(
  { store }: Workspace,
  { dir, phenotype, phenotypeSource }: Gene,
  build: Build,
): string {
  const id = versionIdOf(build);
  keepVersion(store, id, () => {
    const { file: path, text } = phenotypeSource;
    const packages = build.files.flatMap(
      ({ packageName }) => packageName ?? [],
    );
    const record: GeneRecord = {
      dir,
      phenotype,
      artifactHash: build.artifact.hash,
      packages: [...new Set(packages)].sort(),
      files: [...ownSources(build), { path, text }],
    };
    return { record: JSON.stringify(record), artifact: build.artifact.bytes };
  });
  return id;
}

/** Moving a node makes no new version. */
function withoutLayout(graph: AgentGraph): AgentGraph {
  const nodes = graph.nodes.map((node) => ({ ...node, position: undefined }));
  return { ...graph, nodes };
}

export function keepGraphVersion(
  { store }: Workspace,
  graph: AgentGraph,
  redact: (value: unknown) => unknown,
): string {
  const record = JSON.stringify(redact(withoutLayout(graph)));
  const id = sha256(record);
  keepVersion(store, id, () => ({ record, artifact: null }));
  return id;
}

/** The store gives only records that this user's own runs wrote. */
function parseRecord(text: string): GeneRecord {
  return JSON.parse(text) as GeneRecord;
}

/** The gene as it was, under the name that it has now, if that version is still kept. */
export function recallGene(
  { store }: Workspace,
  name: string,
  versionId: string | undefined,
): { gene: Gene; artifact: Artifact } | undefined {
  const kept =
    versionId === undefined ? undefined : readVersion(store, versionId);
  if (!kept?.artifact) return undefined;
  const { dir, phenotype, artifactHash } = parseRecord(kept.record);
  const artifact = toArtifact(kept.artifact);
  if (artifact.hash !== artifactHash) return undefined;
  const phenotypeSource = { file: dir, text: JSON.stringify(phenotype) };
  return { gene: { name, dir, phenotype, phenotypeSource }, artifact };
}

function describeGene(
  workspace: Workspace,
  name: string,
  text: string,
): Version {
  const { root } = workspace.project;
  const { dir, phenotype, artifactHash, packages, ...record } =
    parseRecord(text);
  const gene = unlessFailing(() => loadGene(workspace.project, name));
  const files = record.files.map(({ path, text }) => {
    // The gene may have been renamed since.
    const isOwn = gene && path.startsWith(`${dir}/`);
    const now = isOwn ? gene.dir + path.slice(dir.length) : path;
    const textNow = unlessFailing(() => readProjectText(root, now)) ?? null;
    return { path, text, textNow };
  });
  const build = gene && currentBuild(workspace, gene);
  // A package may have changed, which no file of the gene's shows.
  const isRebuilt =
    gene?.dir === dir &&
    build !== undefined &&
    "artifactHash" in build &&
    build.artifactHash !== artifactHash;
  const isEdited = files.some(({ text, textNow }) => text !== textNow);
  const state = !gene ? "gone" : isEdited || isRebuilt ? "changed" : "current";
  return { number: phenotype.version, artifactHash, packages, state, files };
}

function describeGraph(
  { project }: Workspace,
  name: string,
  record: string,
): Version {
  const graph = unlessFailing(() => loadAgent(project, name).graph);
  const text = formatJson(JSON.parse(record));
  const textNow = graph ? formatJson(withoutLayout(graph)) : null;
  const state = !graph ? "gone" : text === textNow ? "current" : "changed";
  return {
    packages: [],
    state,
    files: [{ path: "graph.json", text, textNow }],
  };
}

/** What ran, beside what is there now. Nothing, if it is not kept. */
export function describeVersion(
  workspace: Workspace,
  { kind, name, versionId }: ActivityRow,
): Version | undefined {
  const kept = versionId && readVersion(workspace.store, versionId);
  if (!kept) return undefined;
  const describe = kind === "gene" ? describeGene : describeGraph;
  return describe(workspace, name, kept.record);
}
