import { LRUCache } from "lru-cache";
import { existsSync, lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TypeFollower } from "../inference/follow-types.ts";
import { declaredNames } from "../project/declared-access.ts";
import { ARTIFACT_FILE, schemaOf, type Gene } from "../project/genes.ts";
import { locateJsonPath } from "../project/json-files.ts";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { resolveInside } from "../project/paths.ts";
import { takeSnapshot } from "../project/snapshots.ts";
import { readProjectBytes, writeAtomically } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, fail, RotiferError } from "../runtime/failure.ts";
import { DEFAULT_CASE_FUEL, DEFAULT_LIMITS, MIB } from "../runtime/limits.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { sha256 } from "../runtime/sha256.ts";
import { bundleSkill, findSkill, skillPath } from "../skills/bundle-skill.ts";
import {
  currentBuild,
  lastBuild,
  recipeOf,
  saveBuild,
  type GoodBuild,
} from "./build-records.ts";
import { bundleGene } from "./bundle.ts";
import { addRotiferSections } from "./rotifer-sections.ts";
import { SourceReader } from "./source-reader.ts";
import { isUnchanged, stamp, type Stamp } from "./stamps.ts";

const ENTRY_FILES = ["index.ts", "index.js", "index.mjs"];
export const MODULE_FILE = "gene.wasm";
const MOST_ARTIFACT_MIB = 64;

/** Fixed, so that whether a gene compiles does not depend on its project. */
const LOAD_LIMITS = { ...DEFAULT_LIMITS, fuel: DEFAULT_CASE_FUEL };

export interface Build extends GoodBuild {
  artifact: Artifact;
  /** How long it took to compile; null if the artifact was up to date. */
  compileMs: number | null;
}

/** Artifacts already read and hashed, by the stamp of their file. */
const artifacts = new LRUCache<string, Artifact>({
  maxSize: 128 * MIB,
  sizeCalculation: ({ bytes }) => bytes.length + 1,
});

function artifactPath(gene: Gene): string {
  return `${gene.dir}/${ARTIFACT_FILE}`;
}

/** Where to write a module. A link in its place could lead to any file, and goes. */
function placeFor(root: string, gene: Gene, name: string): string {
  const path = join(resolveInside(root, gene.dir), name);
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    rmSync(path);
  return path;
}

function readArtifact(root: string, gene: Gene): Artifact | undefined {
  const key = stamp("status", join(root, artifactPath(gene))).join();
  let artifact = artifacts.get(key);
  if (!artifact) {
    const bytes = readProjectBytes(root, artifactPath(gene));
    if (bytes) artifacts.set(key, (artifact = toArtifact(bytes)));
  }
  return artifact;
}

function writeArtifact(root: string, gene: Gene, module: Uint8Array): Artifact {
  const bytes = addRotiferSections(module, gene.phenotype);
  if (bytes.length > MOST_ARTIFACT_MIB * MIB) {
    fail(
      "too-large",
      `the compiled gene is larger than the ${MOST_ARTIFACT_MIB} MiB allowed`,
      {
        hint: "build large data inside express, not at module level",
      },
    );
  }
  // It can be built again, so it is not worth waiting for the disk.
  writeAtomically(placeFor(root, gene, ARTIFACT_FILE), bytes, {
    fsync: false,
  });
  return toArtifact(bytes);
}

/** The gene's source file, relative to the project, if it has one. */
export function findEntry(
  root: string,
  gene: Pick<Gene, "dir">,
): string | undefined {
  return ENTRY_FILES.map((name) => `${gene.dir}/${name}`).find((path) =>
    existsSync(join(root, path)),
  );
}

export async function checkSchemas(
  { pool, signal }: Workspace,
  gene: Gene,
): Promise<void> {
  for (const name of ["inputSchema", "outputSchema"] as const) {
    try {
      await pool.submit(
        { type: "check", schema: schemaOf(gene, name), values: [] },
        { signal },
      );
    } catch (error) {
      const location = locateJsonPath(gene.phenotypeSource, [name]);
      throw new RotiferError({ ...expectedFailure(error), location });
    }
  }
}

export async function compileSource(
  { project, pool, signal }: Workspace,
  gene: Gene,
  entry: string,
  reader: SourceReader,
): Promise<Uint8Array> {
  pool.warm();
  const { code, sourceMap } = await (entry === skillPath(gene)
    ? bundleSkill(project.root, gene, reader)
    : bundleGene(project.root, entry, reader));
  try {
    const job = {
      type: "snapshot",
      bundle: code,
      sourceMap,
      declared: declaredNames(gene.phenotype),
      limits: LOAD_LIMITS,
    } as const;
    return await pool.submit(job, { signal });
  } catch (error) {
    const found = expectedFailure(error);
    const location = found.location ?? { file: entry, line: 1, column: 1 };
    throw new RotiferError({ ...found, location });
  }
}

/** Fails, naming the file, unless the sandbox can run the module. */
export async function checkModule(
  { pool, signal }: Workspace,
  name: string,
  module: Uint8Array,
): Promise<void> {
  try {
    await pool.submit(
      { type: "inspect", artifact: toArtifact(module) },
      { signal },
    );
  } catch (error) {
    const found = expectedFailure(error);
    throw new RotiferError({
      ...found,
      message: `in ${name}, ${found.message}`,
    });
  }
}

/** A gene without source: a bare module gets the sections, an artifact is kept. */
async function compileModule(
  workspace: Workspace,
  gene: Gene,
  stamps: Stamp[],
  leftover: string | undefined,
): Promise<Artifact> {
  const { root } = workspace.project;
  for (const name of [MODULE_FILE, ARTIFACT_FILE]) {
    const path = `${gene.dir}/${name}`;
    stamps.push(stamp("status", join(root, path)));
    const module = readProjectBytes(root, path);
    if (!module) continue;
    if (name === ARTIFACT_FILE && sha256(module) === leftover) continue;
    await checkModule(workspace, path, module);
    return name === MODULE_FILE
      ? writeArtifact(root, gene, module)
      : toArtifact(module);
  }
  return noSource(gene);
}

export function noSource(gene: Gene): never {
  return fail(
    "no-source",
    `${gene.dir} has no index.ts, index.js, SKILL.md or ${MODULE_FILE}`,
    {
      hint: "add an index.ts that exports `express`, or give it a module with `rotifer compile --wasm`",
    },
  );
}

async function compile(
  workspace: Workspace,
  gene: Gene,
  replacedSource?: Stamp,
): Promise<Build> {
  const started = performance.now();
  const { root } = workspace.project;
  const reader = new SourceReader(root);
  const stamps = [stamp("listing", join(root, gene.dir))];
  if (replacedSource) stamps.push(replacedSource);
  const last = lastBuild(workspace, gene);
  let builtFromSource = last?.builtFromSource;
  const source = replacedSource ? undefined : findEntry(root, gene);
  const entry = source ?? findSkill(root, gene, builtFromSource);
  const types = new TypeFollower(gene, source, last?.types);
  const inputs = (): Omit<GoodBuild, "artifactHash"> => ({
    recipe: recipeOf(gene),
    stamps: [...stamps, ...reader.stamps],
    files: reader.bundledFiles,
    replacedSource,
    builtFromSource,
    types: types.record,
  });

  try {
    const module =
      entry && (await compileSource(workspace, gene, entry, reader));
    await types.follow(workspace);
    await checkSchemas(workspace, gene);
    const artifact = module
      ? writeArtifact(root, gene, module)
      : await compileModule(workspace, gene, stamps, builtFromSource);
    if (module) builtFromSource = artifact.hash;
    const record = { ...inputs(), artifactHash: artifact.hash };
    saveBuild(workspace, gene, record);
    return { ...record, artifact, compileMs: performance.now() - started };
  } catch (error) {
    saveBuild(workspace, gene, { ...inputs(), error: expectedFailure(error) });
    throw error;
  }
}

function inTurn(
  workspace: Workspace,
  gene: Gene,
  work: () => Promise<Build>,
): Promise<Build> {
  return oneAtATime(
    `build ${join(workspace.project.root, gene.dir)}`,
    workspace.signal,
    work,
  );
}

/**
 * Compiles a gene, unless this user already has from the very same inputs. If
 * its schemas are inferred, `gene` has the new ones afterwards.
 */
export function ensureBuilt(workspace: Workspace, gene: Gene): Promise<Build> {
  return inTurn(workspace, gene, async () => {
    const record = currentBuild(workspace, gene);
    if (record && "artifactHash" in record) {
      const artifact = readArtifact(workspace.project.root, gene);
      if (artifact?.hash === record.artifactHash) {
        return { ...record, artifact, compileMs: null };
      }
    }
    const replaced = lastBuild(workspace, gene)?.replacedSource;
    // A rollback takes the module away, and leaves the source as it was.
    const module = join(workspace.project.root, gene.dir, MODULE_FILE);
    const holds = replaced && isUnchanged(replaced) && existsSync(module);
    return compile(workspace, gene, holds ? replaced : undefined);
  });
}

/** Makes a module, built with any toolchain, the gene's code. What it had becomes its snapshot. */
export function buildFromModule(
  workspace: Workspace,
  gene: Gene,
  { name, bytes }: { name: string; bytes: Uint8Array },
): Promise<Build> {
  return inTurn(workspace, gene, async () => {
    const { root } = workspace.project;
    await checkModule(workspace, name, bytes);
    workspace.store.exclusively(() => {
      const old = readProjectBytes(root, `${gene.dir}/${MODULE_FILE}`);
      if (old && sha256(old) === sha256(bytes)) return;
      takeSnapshot(workspace.project, {
        name: gene.name,
        replacedBy: name,
        replacedVersion: gene.phenotype.version,
      });
      writeAtomically(placeFor(root, gene, MODULE_FILE), bytes);
    });
    const entry = findEntry(root, gene);
    return compile(
      workspace,
      gene,
      entry ? stamp("contents", join(root, entry)) : undefined,
    );
  });
}
