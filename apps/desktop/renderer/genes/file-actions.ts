/** Making, renaming and deleting a gene's files, with the editor kept in step. */
import type { OutputOf } from "@rotifer/engine";
import { perform } from "../frame/command.ts";
import { geneDir, showFile } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { dismissToast, showToast } from "../state/toasts.ts";

export interface DeletedFile {
  path: string;
  trashId: string;
  toastId: number;
}

/** As the gene's tabs last found. */
export function filesOf({ queries }: Session, gene: string): string[] {
  const answers = queries.getQueriesData<{ output: OutputOf<"gene.inspect"> }>({
    queryKey: ["gene.inspect", { gene }],
  });
  return answers.findLast(([, data]) => data)?.[1]?.output.files ?? [];
}

/** Without its phenotype, a folder is no gene. */
export function canMove(session: Session, gene: string, path: string): boolean {
  return (
    path !== `${geneDir(session, gene)}/phenotype.json` &&
    filesOf(session, gene).includes(path)
  );
}

async function showArrival(session: Session, path: string): Promise<void> {
  // An earlier file of this name may still be open, and would hide the draft.
  await session.documents.release(path);
  await session.documents.open([path]);
  await session.refresh();
  showFile(session, path);
}

/** Unsaved edits move with the file, as a draft. */
async function whileClosed<T>(
  session: Session,
  path: string,
  move: () => Promise<T>,
): Promise<T> {
  // With no connection this fails, while the file is still open.
  await session.documents.files.get().get(path)?.document?.sendDraft();
  await session.documents.release(path);
  try {
    return await move();
  } catch (thrown) {
    await session.documents.open([path]);
    throw thrown;
  }
}

export async function createFile(
  session: Session,
  path: string,
): Promise<void> {
  await session.call("file.write", { path, text: "", baseVersion: null });
  await showArrival(session, path);
}

export async function renameFile(
  session: Session,
  path: string,
  to: string,
): Promise<void> {
  await whileClosed(session, path, () =>
    session.call("file.rename", { path, to }),
  );
  await showArrival(session, to);
}

export async function restoreFile(
  session: Session,
  deleted: DeletedFile,
): Promise<void> {
  const { path, trashId, toastId } = deleted;
  await session.call("file.restore", { path, trashId });
  session.deletedFiles.splice(session.deletedFiles.indexOf(deleted), 1);
  dismissToast(toastId);
  await showArrival(session, path);
}

export async function deleteFile(
  session: Session,
  path: string,
): Promise<void> {
  const { trashId } = await whileClosed(session, path, () =>
    session.call("file.delete", { path }),
  );
  const toastId = showToast({
    text: `Deleted ${path}`,
    action: {
      label: "Undo",
      run: () => perform(() => restoreFile(session, deleted)),
    },
    stays: true,
  });
  const deleted: DeletedFile = { path, trashId, toastId };
  session.deletedFiles.push(deleted);
  await session.refresh();
  if (session.view.get().file === path)
    patch(session.view, { file: undefined });
}
