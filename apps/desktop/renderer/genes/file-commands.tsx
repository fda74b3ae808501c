import type { Command } from "../frame/command.ts";
import { geneDir, showFile, showGeneTab } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { ARTIFACT_TAB, SAFETY_TAB } from "../project/view.ts";
import { showDialog } from "../state/dialogs.ts";
import { canMove, deleteFile, filesOf, restoreFile } from "./file-actions.ts";
import { FileDialog } from "./file-dialog.tsx";

const MOST_LISTED = 100;

function nameIn(session: Session, gene: string, path: string): string {
  return path.slice(geneDir(session, gene).length + 1);
}

/** What can be done to the file in view. */
export function shownFileCommands(
  session: Session,
  gene: string,
  path: string | undefined,
): Command[] {
  if (path === undefined || !canMove(session, gene, path)) return [];
  const name = nameIn(session, gene, path);
  return [
    {
      id: "file.rename",
      title: `Rename the file ${name}…`,
      run: () => showDialog(<FileDialog gene={gene} path={path} />),
    },
    {
      id: "file.delete",
      title: `Delete the file ${name}`,
      run: () => deleteFile(session, path),
    },
  ];
}

export function fileCommands(session: Session, gene: string): Command[] {
  const { screen, file } = session.view.get();
  return [
    {
      id: "file.new",
      title: `New file in ${gene}…`,
      run: () => showDialog(<FileDialog gene={gene} />),
    },
    ...shownFileCommands(session, gene, screen === "genes" ? file : undefined),
    ...session.deletedFiles.slice(-1).map((deleted) => ({
      id: "file.restore",
      title: `Undo deleting ${deleted.path}`,
      run: () => restoreFile(session, deleted),
    })),
    {
      id: "gene.safety",
      title: `Show the safety scan of ${gene}`,
      run: () => showGeneTab(session, gene, SAFETY_TAB),
    },
    {
      id: "gene.artifact",
      title: `Show the artifact of ${gene}`,
      run: () => showGeneTab(session, gene, ARTIFACT_TAB),
    },
    ...filesOf(session, gene)
      .slice(0, MOST_LISTED)
      .map((path) => ({
        id: `file.open ${path}`,
        title: `Open the file ${nameIn(session, gene, path)}`,
        run: () => showFile(session, path),
      })),
  ];
}
