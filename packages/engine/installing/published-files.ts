/** Makes the files of a gene's folder out of what a registry sent. All of it is a stranger's. */
import { contentHash } from "../compiler/rotifer-hashes.ts";
import type { GeneFiles } from "../project/gene-folders.ts";
import { ARTIFACT_FILE, MODULE_FILE } from "../project/genes.ts";
import { CLOUD_MANIFEST, type CloudManifest } from "../project/installed.ts";
import { formatJson, parseJson, parseJsonAs } from "../project/json-files.ts";
import { Phenotype, PHENOTYPE_FILE } from "../project/phenotype.ts";
import { decodeText } from "../project/text-files.ts";
import {
  ownerOf,
  referenceTo,
  type PublishedGene,
} from "../registry/resolve.ts";
import { layOut } from "../registry/source-layout.ts";
import { checkPaths, readSource } from "../registry/source-section.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { isJsonObject } from "../runtime/json.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";

const IGNORE_FILE = ".gitignore";

/** It outweighs a project's own `*.wasm` or `dist/`, so that a clone has all that was installed. */
function ignoreList(paths: string[]): string {
  const kept = paths
    .filter((path) => path !== ARTIFACT_FILE)
    .flatMap((path) =>
      path.split("/").map((_, at, steps) => steps.slice(0, at + 1).join("/")),
    );
  const lines = [...new Set(kept)].map(
    (path) => `!/${path.replace(/[[\]]/g, "\\$&")}\n`,
  );
  return `${lines.sort().join("")}/${ARTIFACT_FILE}\n`;
}

function phenotypeText(row: PublishedGene, bundled?: Buffer): string {
  const file = "its phenotype";
  const refuse = (problem: string): never =>
    fail("bad-download", `${referenceTo(row)} cannot be used: ${problem}`, {
      hint: "nothing was written; tell its owner",
    });
  const { domain, version } = row;
  const listed = row.phenotype;
  let text: string;
  let written: unknown;
  try {
    text = bundled
      ? decodeText(bundled, file)
      : formatJson({ domain, version, ...listed });
    parseJsonAs(Phenotype, { file, text }, "");
    written = parseJson({ file, text });
  } catch (error) {
    return refuse(expectedFailure(error).message);
  }
  const isAsListed =
    isJsonObject(written) && contentHash(written) === contentHash(listed);
  if (bundled && !isAsListed)
    refuse("the phenotype in its artifact is not the one that is listed");
  return text;
}

export function publishedFiles(
  row: PublishedGene,
  artifact: Artifact,
  registry: string,
): { files: GeneFiles; phenotype: string } {
  const source = readSource(artifact.bytes);
  const laidOut = source ? layOut(source) : new Map<string, Buffer>();
  const phenotype = phenotypeText(row, laidOut.get(PHENOTYPE_FILE));
  const files: GeneFiles = {
    ...(!source && row.readme && { "README.md": row.readme }),
    ...Object.fromEntries(laidOut),
    [PHENOTYPE_FILE]: phenotype,
    [MODULE_FILE]: artifact.bytes,
    [ARTIFACT_FILE]: artifact.bytes,
  };
  checkPaths(Object.keys(files));
  const manifest: CloudManifest = {
    cloud_id: row.id,
    owner: ownerOf(row),
    version: row.version,
    installed_at: new Date().toISOString(),
    name: row.name,
    owner_id: row.owner_id,
    registry,
    wasm_hash: artifact.hash,
  };
  files[CLOUD_MANIFEST] = formatJson(manifest);
  files[IGNORE_FILE] = ignoreList([IGNORE_FILE, ...Object.keys(files)]);
  return { files, phenotype };
}
