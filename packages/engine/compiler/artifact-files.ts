/** Reads and writes the modules in a gene's folder. */
import { LRUCache } from "lru-cache";
import { existsSync, lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ARTIFACT_FILE, type Gene } from "../project/genes.ts";
import { resolveInside } from "../project/paths.ts";
import { readProjectBytes, writeAtomically } from "../project/text-files.ts";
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
  const key = stamp("status", join(root, artifactPath(gene))).join();
  let artifact = artifacts.get(key);
  if (!artifact) {
    const bytes = readProjectBytes(root, artifactPath(gene));
    if (bytes) artifacts.set(key, (artifact = toArtifact(bytes)));
  }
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
  // It can be built again, so it is not worth waiting for the disk.
  writeAtomically(placeFor(root, gene, ARTIFACT_FILE), bytes, {
    fsync: false,
  });
  return toArtifact(bytes);
}
