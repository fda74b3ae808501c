/** Making, renaming and deleting genes, with the editor kept in step. */
import type { InputOf } from "@rotifer/engine";
import { perform } from "../frame/command.ts";
import { geneDir } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { dismissToast, showToast } from "../state/toasts.ts";
import { saveFiles } from "./running.ts";

export async function editGene(session: Session, name: string): Promise<void> {
  await session.refresh(name);
  patch(session.view, { screen: "genes", reveal: {} });
}

export async function createGene(
  session: Session,
  name: string,
  domain: string,
): Promise<void> {
  await session.call("gene.create", { name, domain });
  await editGene(session, name);
}

export async function createRival(
  session: Session,
  request: InputOf<"gene.createRival">,
): Promise<void> {
  // The copy is of what the user sees.
  await saveFiles(session, geneDir(session, request.gene));
  await session.call("gene.createRival", request);
  await editGene(session, request.name);
}

async function reopen(
  session: Session,
  arrived: string | undefined,
): Promise<void> {
  // Files of an earlier gene of this name may still be open, and would hide its drafts.
  if (arrived) await session.documents.release(geneDir(session, arrived));
  await session.documents.restoreDrafts();
  await session.refresh(arrived);
}

/** Unsaved edits move with the folder as drafts, and are opened again where they land. */
async function moveFolder(
  session: Session,
  gene: string,
  move: () => Promise<string | undefined>,
): Promise<void> {
  // With no connection this fails, while the files are still open.
  const { dir } = await session.call("gene.inspect", { gene });
  await session.documents.release(dir);
  let moved: string | undefined;
  try {
    moved = await move();
    const benches = new Map(session.benches.get());
    if (moved) benches.set(moved, { inputText: benches.get(gene)?.inputText });
    benches.delete(gene);
    session.benches.set(benches);
  } finally {
    await reopen(session, moved);
  }
}

export function renameGene(
  session: Session,
  gene: string,
  name: string,
): Promise<void> {
  return moveFolder(
    session,
    gene,
    async () => (await session.call("gene.rename", { gene, name })).name,
  );
}

export async function restoreGene(
  session: Session,
  deleted: Session["deleted"][number],
): Promise<void> {
  const { name } = await session.call("gene.restore", {
    trashId: deleted.trashId,
  });
  session.deleted.splice(session.deleted.indexOf(deleted), 1);
  dismissToast(deleted.toastId);
  await reopen(session, name);
}

export function deleteGene(session: Session, gene: string): Promise<void> {
  return moveFolder(session, gene, async () => {
    const { trashId } = await session.call("gene.delete", { gene });
    const undo = {
      label: "Undo",
      run: () => perform(() => restoreGene(session, deleted)),
    };
    const toastId = showToast({
      text: `Deleted ${gene}`,
      action: undo,
      stays: true,
    });
    const deleted: Session["deleted"][number] = {
      name: gene,
      trashId,
      toastId,
    };
    session.deleted.push(deleted);
    return undefined;
  });
}
