/** Writes several files of a gene at once, keeping the copy that they replace. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { addGene } from "../project/gene-folders.ts";
import { geneDir } from "../project/genes.ts";
import { resolveInside } from "../project/paths.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import {
  discardSnapshot,
  Snapshot,
  takeSnapshot,
} from "../project/snapshots.ts";
import { readProjectText } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { GeneEdit, planEdit, readObject } from "./gene-edit.ts";
import { revisionOf } from "./gene-text.ts";
import { changeFiles } from "../project/file-changes.ts";

export const Written = z.object({
  name: z.string(),
  dir: z.string(),
  created: z.boolean(),
  changed: z.array(z.string()).describe("The files that now differ."),
  revision: z.string(),
  snapshot: Snapshot.nullable().describe("Null if nothing was replaced."),
});
export type Written = z.infer<typeof Written>;

function differs(root: string, path: string, text: string | null): boolean {
  try {
    return (readProjectText(root, path) ?? null) !== text;
  } catch (error) {
    if (expectedFailure(error).reason !== "bad-file") throw error;
    return true;
  }
}

function replaceFiles(
  workspace: Workspace,
  name: string,
  texts: Map<string, string | null>,
  replacedBy: string,
): Pick<Written, "changed" | "snapshot"> {
  const { project } = workspace;
  const { root } = project;
  const dir = geneDir(project, name);
  const folder = resolveInside(root, dir);
  const changes = [...texts].filter(([path, text]) =>
    differs(root, `${dir}/${path}`, text),
  );
  for (const [path] of changes) {
    if (resolveInside(root, `${dir}/${path}`) === join(folder, path)) continue;
    fail(
      "outside-project",
      `${dir}/${path} is a link, and a snapshot could not undo a write through it`,
      {
        hint: "edit the file that it leads to in an editor",
      },
    );
  }
  if (changes.length === 0) return { changed: [], snapshot: null };

  const version = readObject(root, `${dir}/${PHENOTYPE_FILE}`)?.value.version;
  const replacedVersion = typeof version === "string" ? version : null;
  const snapshot = takeSnapshot(project, { name, replacedBy, replacedVersion });
  changeFiles(
    workspace,
    changes.map(([path, contents]) =>
      contents === null
        ? { remove: `${dir}/${path}` }
        : { save: `${dir}/${path}`, contents },
    ),
  );
  return { changed: changes.map(([path]) => path), snapshot };
}

function createFiles(
  project: Project,
  name: string,
  texts: Map<string, string | null>,
): Pick<Written, "changed" | "snapshot"> {
  const files = [...texts].flatMap(([path, text]) =>
    text === null ? [] : [[path, text] as const],
  );
  addGene(project, name, Object.fromEntries(files));
  // It is of an earlier gene by this name, and no past of this one.
  discardSnapshot(project, name);
  return { changed: files.map(([path]) => path), snapshot: null };
}

/** Never carries a grant over to the new code. `writer` is noted in the snapshot. */
export function writeGene(
  workspace: Workspace,
  edit: GeneEdit,
  writer: string,
): Written {
  const { project, store } = workspace;
  const { name, revision } = edit;
  const dir = geneDir(project, name);
  return store.exclusively(() => {
    const created = !existsSync(resolveInside(project.root, dir));
    if (
      revision !== undefined &&
      (created || revision !== revisionOf(project.root, dir))
    ) {
      fail("changed-on-disk", `${name} has changed since that revision`, {
        hint: "nothing was written; read it again, and make your change to what it is now",
      });
    }
    if (created && edit.source === undefined) {
      fail("bad-argument", `source is missing, and ${name} is a new gene`, {
        hint: "give the text of an index.ts that exports `express`",
      });
    }
    const texts = planEdit(project, dir, edit);
    const outcome = created
      ? createFiles(project, name, texts)
      : replaceFiles(workspace, name, texts, writer);
    return {
      name,
      dir,
      created,
      ...outcome,
      revision: revisionOf(project.root, dir),
    };
  });
}
