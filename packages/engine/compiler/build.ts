/** Keeps a gene's artifact up to date, whatever its code is made from. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { TypeFollower } from "../inference/follow-types.ts";
import {
  ARTIFACT_FILE,
  MODULE_FILE,
  schemaOf,
  type Gene,
} from "../project/genes.ts";
import { checkNotPinned, pinnedHash } from "../project/installed.ts";
import { locateJsonPath } from "../project/json-files.ts";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { takeSnapshot } from "../project/snapshots.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import { readProjectBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import {
  expectedFailure,
  fail,
  isOfStorage,
  RotiferError,
} from "../runtime/failure.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { sha256 } from "../runtime/sha256.ts";
import { findSkill } from "../skills/bundle-skill.ts";
import { placeFor, readArtifact, writeArtifact } from "./artifact-files.ts";
import {
  currentBuild,
  lastBuild,
  recipeOf,
  saveBuild,
  type GoodBuild,
} from "./build-records.ts";
import {
  compileSource,
  findEntry,
  hashOfBundle,
  rebuild,
} from "./compile-source.ts";
import { admitModule, compileCrate } from "./foreign-code.ts";
import { takePublished } from "./installed-build.ts";
import { isCrate } from "./language.ts";
import { SourceReader, type BundledFile } from "./source-reader.ts";
import { isUnchanged, stamp, type Stamp } from "./stamps.ts";

export interface Build extends GoodBuild {
  artifact: Artifact;
  /** How long it took to compile; null if the artifact was up to date. */
  compileMs: number | null;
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
    const admitted = await admitModule(workspace, path, module);
    return name === ARTIFACT_FILE && admitted === module
      ? toArtifact(module)
      : writeArtifact(root, gene, admitted);
  }
  return noSource(gene);
}

export function noSource(gene: Gene): never {
  return fail(
    "no-source",
    `${gene.dir} has no index.ts, index.js, SKILL.md, Cargo.toml or ${MODULE_FILE}`,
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
  const pin = pinnedHash(root, gene.dir);
  const source = replacedSource || pin ? undefined : findEntry(root, gene);
  const entry = source ?? findSkill(root, gene, builtFromSource);
  const types = new TypeFollower(gene, source, last?.types);
  const files: BundledFile[] = [];
  const inputs = (): Omit<GoodBuild, "artifactHash"> => ({
    recipe: recipeOf(gene),
    stamps: [...stamps, ...reader.stamps],
    files: [...files, ...reader.bundledFiles],
    replacedSource,
    builtFromSource,
    types: types.record,
  });

  try {
    let bundleHash: string | undefined;
    const published =
      pin &&
      (await takePublished(workspace, gene, pin, {
        stamps,
        files,
        rebuild,
      }));
    const module =
      !published &&
      (entry
        ? await compileSource(workspace, gene, entry, reader, (bundle) => {
            bundleHash = hashOfBundle(bundle);
          })
        : isCrate(root, gene) &&
          (await compileCrate(workspace, gene, { stamps, files })));
    await types.follow(workspace);
    await checkSchemas(workspace, gene);
    const artifact = module
      ? writeArtifact(root, gene, module)
      : published ||
        (await compileModule(workspace, gene, stamps, builtFromSource));
    if (module) builtFromSource = artifact.hash;
    const record = { ...inputs(), artifactHash: artifact.hash, bundleHash };
    saveBuild(workspace, gene, record);
    return { ...record, artifact, compileMs: performance.now() - started };
  } catch (error) {
    const found = expectedFailure(error);
    if (!isOfStorage(found))
      saveBuild(workspace, gene, { ...inputs(), error: found });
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

/** Goes back to the gene's source, if a module stands in for it. */
export function buildFromSource(
  workspace: Workspace,
  gene: Gene,
): Promise<Build> {
  return lastBuild(workspace, gene)?.replacedSource
    ? inTurn(workspace, gene, () => compile(workspace, gene))
    : ensureBuilt(workspace, gene);
}

/** Makes a module, built with any toolchain, the gene's code. What it had becomes its snapshot. */
export function buildFromModule(
  workspace: Workspace,
  gene: Gene,
  { name, bytes }: { name: string; bytes: Uint8Array },
): Promise<Build> {
  return inTurn(workspace, gene, async () => {
    const { root } = workspace.project;
    checkNotPinned(root, gene);
    const module = await admitModule(workspace, name, bytes);
    workspace.store.exclusively(() => {
      const old = readProjectBytes(root, `${gene.dir}/${MODULE_FILE}`);
      if (old && sha256(old) === sha256(module)) return;
      takeSnapshot(workspace.project, {
        name: gene.name,
        replacedBy: name,
        replacedVersion: gene.phenotype.version,
      });
      writeAtomically(placeFor(root, gene, MODULE_FILE), module);
    });
    const entry = findEntry(root, gene);
    return compile(
      workspace,
      gene,
      entry ? stamp("contents", join(root, entry)) : undefined,
    );
  });
}
