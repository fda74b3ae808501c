/** An installed gene runs the artifact that was published. The source beside it is for reading. */
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ENTRY_FILES, MODULE_FILE, type Gene } from "../project/genes.ts";
import { CLOUD_MANIFEST } from "../project/installed.ts";
import { parseJsonAs } from "../project/json-files.ts";
import {
  foldersUpFrom,
  isReadOnly,
  realPath,
  resolveInside,
} from "../project/paths.ts";
import { Phenotype, PHENOTYPE_FILE } from "../project/phenotype.ts";
import { STATE_DIR } from "../project/project.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import { decodeText, readProjectBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { layOut } from "../registry/source-layout.ts";
import { readSource, type GeneSource } from "../registry/source-section.ts";
import { expectedFailure, fail, isOfStorage } from "../runtime/failure.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { joinSections, splitSections } from "../runtime/wasm/sections.ts";
import { keepArtifact, readArtifact } from "./artifact-files.ts";
import type { BundledFile } from "./source-reader.ts";
import { stamp, type Stamp } from "./stamps.ts";
import { makeScratchFolder, temporaryPath } from "../project/temporary.ts";

/** These are not in the artifact's code, so the user may edit them. */
const NOT_CODE =
  /^(phenotype\.json|testsuite\.json|(readme|licen[cs]e|notice)(\.(md|txt))?|recordings\/[\da-f]+\.json)$/i;
const ENTRY = /^(index\.(ts|js|mjs)|SKILL\.md)$/;

type Rebuild = (
  workspace: Workspace,
  gene: Gene,
) => Promise<Uint8Array | undefined>;

interface Published {
  artifact: Artifact;
  source: GeneSource | undefined;
  /** The files of its code, relative to the project. */
  code: string[];
}

/** Git and editors change these unasked. */
function plainly(bytes: Buffer): string {
  return bytes
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "")
    .replaceAll("\r\n", "\n");
}

function edited({ name }: Gene, file: string): never {
  return fail(
    "installed-edited",
    `${file} is not as it was published, and ${name} runs only what was`,
    {
      hint: `\`rotifer fork ${name}\` makes it your own, with your edits; installing it again with --force undoes them`,
    },
  );
}

/** Fails if the code on disk is not that of the published gene. Adds what it looked at to `stamps`. */
export function readPublished(
  root: string,
  gene: Gene,
  pin: string,
  stamps: Stamp[] = [],
): Published {
  const { dir } = gene;
  const module = `${dir}/${MODULE_FILE}`;
  stamps.push(
    stamp("status", join(root, dir, CLOUD_MANIFEST)),
    stamp("status", join(root, module)),
  );
  const bytes = readProjectBytes(root, module);
  const artifact = bytes ? toArtifact(bytes) : readArtifact(root, gene);
  if (artifact?.hash !== pin) {
    fail(
      "bad-download",
      `${module} is ${bytes ? "not the artifact that was installed" : "missing"}`,
      {
        hint: `restore it from Git, where it belongs, or install ${gene.name} again with --force`,
      },
    );
  }

  const source = readSource(artifact.bytes);
  const laidOut = source ? layOut(source) : new Map<string, Buffer>();
  const code: string[] = [];
  for (const [path, published] of laidOut) {
    if (NOT_CODE.test(path)) continue;
    const file = `${dir}/${path}`;
    stamps.push(stamp("contents", join(root, file)));
    const found = readProjectBytes(root, file);
    if (!found || plainly(found) !== plainly(published)) edited(gene, file);
    code.push(file);
  }
  for (const path of ENTRY_FILES) {
    if (!laidOut.has(path) && existsSync(join(root, dir, path)))
      edited(gene, `${dir}/${path}`);
  }
  return { artifact, source, code };
}

function withoutNotes(module: Uint8Array): Buffer {
  const { known } = splitSections(module);
  return Buffer.from(joinSections({ known, custom: new Map() }));
}

/** A new folder from which the project's packages are found. */
function rebuildFolder(root: string): string {
  const rebuilds = resolveInside(root, `${STATE_DIR}/rebuilds`);
  if (!isReadOnly(rebuilds)) return temporaryPath(rebuilds);
  const scratch = realPath(makeScratchFolder());
  const packages = [...foldersUpFrom(root)]
    .map((folder) => join(folder, "node_modules"))
    .find((folder) => existsSync(folder));
  if (packages)
    symlinkSync(packages, join(scratch, "node_modules"), "junction");
  return scratch;
}

/**
 * Builds the source as its author's project had it, and compares. That takes the
 * same compiler and packages, so false proves nothing.
 */
async function isBuiltFrom(
  workspace: Workspace,
  artifact: Artifact,
  { dir, files }: GeneSource,
  rebuild: Rebuild,
): Promise<boolean> {
  const isOurs = [...files.keys()].some((path) =>
    ENTRY.test(path.slice(dir.length + 1)),
  );
  const file = `${dir}/${PHENOTYPE_FILE}`;
  const written = files.get(file);
  if (!isOurs || !written) return false;
  const { project } = workspace;
  const scratch = rebuildFolder(project.root);
  const root = join(scratch, "project");
  try {
    for (const [path, bytes] of files)
      writeAtomically(join(root, path), bytes, { fsync: false });
    const phenotypeSource = { file, text: decodeText(written, file) };
    const phenotype = parseJsonAs(Phenotype, phenotypeSource, "");
    const module = await rebuild(
      { ...workspace, project: { ...project, root } },
      { name: dir, dir, phenotype, phenotypeSource },
    );
    return (
      module !== undefined &&
      withoutNotes(module).equals(withoutNotes(artifact.bytes))
    );
  } catch (error) {
    if (isOfStorage(expectedFailure(error))) throw error;
    return false;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/**
 * Puts the published artifact in place, byte for byte. Unless its source is shown
 * to give that artifact, the module is among `files`, and V(g) judges it as one.
 */
export async function takePublished(
  workspace: Workspace,
  gene: Gene,
  pin: string,
  {
    stamps,
    files,
    rebuild,
  }: { stamps: Stamp[]; files: BundledFile[]; rebuild: Rebuild },
): Promise<Artifact> {
  const { project, pool, signal } = workspace;
  const { root } = project;
  const { artifact, source, code } = readPublished(root, gene, pin, stamps);
  await pool.submit({ type: "inspect", artifact }, { signal });
  const isProven =
    source !== undefined &&
    code.length === codeCount(source) &&
    (await isBuiltFrom(workspace, artifact, source, rebuild));
  for (const name of isProven ? code : [...code, `${gene.dir}/${MODULE_FILE}`])
    files.push({ name, path: join(root, name) });
  if (readArtifact(root, gene)?.hash !== pin)
    keepArtifact(root, gene, artifact);
  return artifact;
}

/** More than were written, if it has files that are never written, and so never scanned. */
function codeCount({ dir, files }: GeneSource): number {
  return [...files.keys()].filter(
    (path) =>
      !path.startsWith(`${dir}/`) || !NOT_CODE.test(path.slice(dir.length + 1)),
  ).length;
}
