/** Making, copying, renaming and deleting the folders of genes. */
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { inferredKeys } from "../inference/follow-types.ts";
import { fail } from "../runtime/failure.ts";
import {
  ARTIFACT_FILE,
  existingGeneDir,
  geneDir,
  listFiles,
  type Gene,
} from "./genes.ts";
import { setJsonKeys } from "./json-edits.ts";
import { formatJson } from "./json-files.ts";
import { resolveInside } from "./paths.ts";
import { PHENOTYPE_FILE, rivalKeys } from "./phenotype.ts";
import { STATE_DIR, type Project } from "./project.ts";
import { writeAtomically } from "./atomic-write.ts";
import { readProjectBytes } from "./text-files.ts";
import { temporaryPath } from "./temporary.ts";
import type { FileChange } from "./file-changes.ts";

export type GeneFiles = Record<string, string | Uint8Array>;

/** What lies in a place in the trash, and the moves that bring it back. */
export interface TrashReturn {
  name: string;
  moves: FileChange[];
}

export const TRASH_DIR = `${STATE_DIR}/trash`;

const STARTER_SOURCE = `interface Input {
  text: string;
}

export function express({ text }: Input) {
  return { text: text.trim() };
}
`;

const RIVAL_SOURCE = `export function express(input: unknown) {
  // Return what the outputSchema in phenotype.json describes.
  return input;
}
`;

export const STARTER_SOURCES = [STARTER_SOURCE, RIVAL_SOURCE];

const TEXT_SCHEMA = {
  type: "object",
  properties: { text: { type: "string" } },
  required: ["text"],
};

/** Gives the folder that a gene of this name would have. Fails if it is taken. */
export function freeGeneDir(project: Project, name: string): string {
  const dir = geneDir(project, name);
  if (existsSync(resolveInside(project.root, dir))) {
    fail("already-exists", `${dir} already exists`, {
      hint: "choose another name",
    });
  }
  return dir;
}

/** The gene appears whole or not at all. */
export function addGene(
  project: Project,
  name: string,
  files: GeneFiles,
): void {
  const draft = temporaryPath(resolveInside(project.root, project.genesDir));
  try {
    for (const [path, contents] of Object.entries(files)) {
      writeAtomically(join(draft, path), contents);
    }
    renameSync(draft, resolveInside(project.root, freeGeneDir(project, name)));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** A working gene to start from. Its schemas follow its types, unless they are a `rival`'s. */
export function starterFiles(
  project: Project,
  domain: string,
  rival?: Gene,
): GeneFiles {
  const phenotype = {
    domain,
    description: "",
    version: "0.1.0",
    author: project.author,
    fidelity: "Native",
    ...(rival
      ? rivalKeys(rival.phenotype)
      : inferredKeys({ inputSchema: TEXT_SCHEMA, outputSchema: TEXT_SCHEMA })),
  };
  const source = rival ? RIVAL_SOURCE : STARTER_SOURCE;
  return { "index.ts": source, [PHENOTYPE_FILE]: formatJson(phenotype) };
}

export function withFidelity(files: GeneFiles, fidelity: string): GeneFiles {
  const text = Buffer.from(files[PHENOTYPE_FILE] ?? "").toString();
  return { ...files, [PHENOTYPE_FILE]: setJsonKeys(text, { fidelity }) };
}

/** The files of a folder, without the artifact that they compile to. */
export function copyOfFiles(root: string, dir: string): GeneFiles {
  const paths = listFiles(root, dir);
  const hasSource = paths.some((path) =>
    /\/(index\.\w+|gene\.wasm)$/.test(path),
  );
  const files: GeneFiles = {};
  for (const path of paths) {
    const inner = path.slice(dir.length + 1);
    if (inner === ARTIFACT_FILE && hasSource) continue;
    files[inner] = readProjectBytes(root, path) ?? "";
  }
  return files;
}

export function folderRename(
  project: Project,
  name: string,
  newName: string,
): FileChange {
  return {
    move: existingGeneDir(project, name),
    to: freeGeneDir(project, newName),
  };
}

export function trashSlot(trashId: string): string {
  return `${TRASH_DIR}/${trashId}`;
}

export function folderRemoval(
  project: Project,
  name: string,
  trashId: string,
): FileChange {
  return {
    move: existingGeneDir(project, name),
    to: `${trashSlot(trashId)}/${name}`,
  };
}

export function folderReturn(project: Project, trashId: string): TrashReturn {
  const slot = resolveInside(project.root, trashSlot(trashId));
  const entries = existsSync(slot) ? readdirSync(slot) : [];
  const name = entries.find((entry) => !entry.startsWith("."));
  if (!name) {
    fail("not-found", "that gene is no longer in the trash", {
      hint: `look in ${TRASH_DIR}/`,
    });
  }
  const move = `${trashSlot(trashId)}/${name}`;
  return { name, moves: [{ move, to: freeGeneDir(project, name) }] };
}
