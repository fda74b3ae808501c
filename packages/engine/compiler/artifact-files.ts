/** Reads and writes the modules in a gene's folder. */
import { LRUCache } from "lru-cache";
import { existsSync, lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ARTIFACT_FILE, type Gene } from "../project/genes.ts";
import { isReadOnly, resolveInside } from "../project/paths.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import { readProjectBytes } from "../project/text-files.ts";
import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { addRotiferSections } from "./rotifer-sections.ts";
import { stamp } from "./stamps.ts";

const MOST_ARTIFACT_MIB = 64;

/** Artifacts already read and hashed, by the stamp of their file. */
const artifacts = new LRUCache<string, Artifact>({
  maxSize: 128 * MIB,
  sizeCalculation: ({ bytes }) => bytes.length + 1,
});

/** By their file, the artifacts that a read-only project had no place for, each with the stamp of what is there. */
const unwritten = new Map<string, { key: string; artifact: Artifact }>();

function artifactPath(gene: Gene): string {
  return `${gene.dir}/${ARTIFACT_FILE}`;
}

/** Where to write a module. A link in its place could lead to any file, and goes. */
export function placeFor(root: string, gene: Gene, name: string): string {
  const folder = resolveInside(root, gene.dir);
  // Writing would bring back the folder of a gene that was deleted or renamed meanwhile.
  if (!existsSync(folder)) {
    fail("not-found", `${gene.dir} was removed while it was being compiled`, {
      hint: "nothing was written; restore it if that was a mistake",
    });
  }
  const path = join(folder, name);
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    rmSync(path);
  return path;
}

export function readArtifact(root: string, gene: Gene): Artifact | undefined {
  const file = join(root, artifactPath(gene));
  const key = stamp("status", file).join();
  const held = unwritten.get(file);
  if (held?.key === key) return held.artifact;
  let artifact = artifacts.get(key);
  if (!artifact) {
    const bytes = readProjectBytes(root, artifactPath(gene));
    if (bytes) artifacts.set(key, (artifact = toArtifact(bytes)));
  }
  return artifact;
}

/** For a caller who was promised the file. */
export function saveArtifact(
  root: string,
  gene: Gene,
  { bytes }: Artifact,
): void {
  // It can be built again, so it is not worth waiting for the disk.
  writeAtomically(placeFor(root, gene, ARTIFACT_FILE), bytes, { fsync: false });
  unwritten.delete(join(root, artifactPath(gene)));
}

export function isUnwritten(root: string, gene: Gene): boolean {
  return unwritten.has(join(root, artifactPath(gene)));
}

/** Makes it the one that `readArtifact` gives: in its file, or in memory if the gene is read-only. */
export function keepArtifact(
  root: string,
  gene: Gene,
  artifact: Artifact,
): Artifact {
  const file = join(root, artifactPath(gene));
  if (isReadOnly(resolveInside(root, gene.dir)))
    unwritten.set(file, { key: stamp("status", file).join(), artifact });
  else saveArtifact(root, gene, artifact);
  return artifact;
}

export function writeArtifact(
  root: string,
  gene: Gene,
  module: Uint8Array,
): Artifact {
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
  return keepArtifact(root, gene, toArtifact(bytes));
}
