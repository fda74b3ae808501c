/** Remembers what each gene was built from, so that only what changed is built. */
import { basename, join } from "node:path";
import type { TypeRecord } from "../inference/follow-types.ts";
import { geneDir, type Gene } from "../project/genes.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import type { Workspace } from "../project/workspace.ts";
import { assetManifest } from "../runtime/assets.ts";
import type { Failure } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import { readAllBuilds, readBuild, writeBuild } from "../store/builds.ts";
import type { BundledFile } from "./source-reader.ts";
import { isUnchanged, type Stamp } from "./stamps.ts";

interface RecordBase {
  /** Covers the phenotype and the compiler itself. */
  recipe: string;
  stamps: Stamp[];
  files: BundledFile[];
  /**
   * Set when the user gave the gene a module although it has source: the stamp
   * of that source. The module stands in for it until it is edited.
   */
  replacedSource?: Stamp;
  /** The hash of the last artifact built from source, which is void without it. */
  builtFromSource?: string;
  /** For a gene whose schemas are inferred. */
  types?: TypeRecord;
}

export interface GoodBuild extends RecordBase {
  artifactHash: string;
  /** For a gene that was bundled from JavaScript or a skill. */
  bundleHash?: string;
}

/** Kept only to show why a gene has no rank. The next build tries again. */
interface FailedBuild extends RecordBase {
  error: Failure;
}

export type BuildRecord = GoodBuild | FailedBuild;

export function recipeOf(gene: Gene): string {
  return sha256(
    assetManifest().toolchainHash,
    gene.dir,
    JSON.stringify(gene.phenotype),
  );
}

/** The store gives only records that this user's own builds wrote. */
function parseRecord(text: string): BuildRecord {
  return JSON.parse(text) as BuildRecord;
}

export function lastBuild(
  { store, project }: Workspace,
  gene: Gene,
): BuildRecord | undefined {
  const text = readBuild(store, project.root, gene.name);
  return text === undefined ? undefined : parseRecord(text);
}

/** The gene's last build, if nothing that it depended on has changed since. */
export function currentBuild(
  workspace: Workspace,
  gene: Gene,
): BuildRecord | undefined {
  const record = lastBuild(workspace, gene);
  const isCurrent =
    record?.recipe === recipeOf(gene) &&
    record.stamps.every(isUnchanged) &&
    (record.types?.stamps ?? []).every(isUnchanged);
  return isCurrent ? record : undefined;
}

export function saveBuild(
  { store, project }: Workspace,
  gene: Gene,
  record: BuildRecord,
): void {
  const text = JSON.stringify(record);
  // An idle write would tell every open window that something had changed.
  if (text === readBuild(store, project.root, gene.name)) return;
  writeBuild(store, project.root, gene.name, text);
}

/** Keeps what a gene's files do not tell: that a module stands in for its source. */
export function renameBuild(
  { store, project }: Workspace,
  name: string,
  newName: string,
): void {
  const text = readBuild(store, project.root, name);
  if (text === undefined) return;
  // Its recipe names the old folder, so the record is no longer current.
  const record = parseRecord(text);
  if (record.replacedSource) {
    const entry = basename(record.replacedSource[1]);
    record.replacedSource[1] = join(
      project.root,
      geneDir(project, newName),
      entry,
    );
  }
  writeBuild(store, project.root, newName, JSON.stringify(record));
}

/** For a build that failed, also the folders where a missing import may appear. */
function pathsBehind(root: string, record: BuildRecord): string[] {
  const files = record.files.filter(({ packageName }) => !packageName);
  const folders = record.stamps
    .filter(([method]) => "error" in record && method === "listing")
    .flatMap(([, folder]) => pathWithin(root, folder) || []);
  return [
    ...files.map(({ name }) => name),
    ...(record.types?.files ?? []),
    ...folders,
  ];
}

/** What genes import of the project, outside the genes' folder. */
export function importedProjectFiles({ store, project }: Workspace): string[] {
  return readAllBuilds(store, project.root)
    .flatMap((text) => pathsBehind(project.root, parseRecord(text)))
    .filter((path) => !`${path}/`.startsWith(`${project.genesDir}/`));
}
