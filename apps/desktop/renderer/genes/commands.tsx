import type { Command } from "../frame/command.ts";
import { AddPackageDialog } from "../importing/add-package.tsx";
import { ImportDialog } from "../importing/import-dialog.tsx";
import { permissionCommands } from "../permissions/commands.tsx";
import { domainOf, showGene } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { suiteCommands } from "../suites/commands.tsx";
import { fileCommands } from "./file-commands.tsx";
import { deleteGene, restoreGene } from "./gene-actions.ts";
import {
  NewGeneDialog,
  NewRivalDialog,
  RenameDialog,
} from "./gene-dialogs.tsx";
import { runGene, saveFiles, saveGene } from "./running.ts";
import { isRefusal, SaveCaseDialog } from "./save-case-dialog.tsx";

export const RUN_KEYS = "Mod+Enter";

export function askForNewGene(session: Session): void {
  const domain =
    domainOf(session, session.view.get().gene) ?? session.project.defaultDomain;
  showDialog(<NewGeneDialog domain={domain} />);
}

export function askToImport(): void {
  showDialog(<ImportDialog />);
}

export function askToSaveCase(session: Session, gene: string): void {
  const { run, failure } = session.benches.get().get(gene) ?? {};
  const wasRefused = isRefusal(failure);
  if (run)
    showDialog(
      <SaveCaseDialog gene={gene} run={run} wasRefused={wasRefused} />,
    );
}

/** Tests run by themselves after a save. This also starts those that were cancelled. */
export async function testGene(session: Session, gene: string): Promise<void> {
  showGene(session, gene, "tests");
  await saveGene(session, gene);
  await session.refresh();
}

function commandsOf(session: Session, gene: string): Command[] {
  const saveCase = {
    id: "case.add",
    title: "Save the run as a case…",
    run: () => askToSaveCase(session, gene),
  };
  return [
    {
      id: "gene.run",
      title: `Run ${gene}`,
      keys: RUN_KEYS,
      run: () => runGene(session, gene),
    },
    {
      id: "gene.test",
      title: `Test ${gene}`,
      keys: "Mod+Shift+Enter",
      run: () => testGene(session, gene),
    },
    {
      id: "gene.profile",
      title: `Run and profile ${gene}`,
      run() {
        showGene(session, gene, "profile");
        return runGene(session, gene);
      },
    },
    ...(session.benches.get().get(gene)?.run ? [saveCase] : []),
    ...suiteCommands(session, gene),
    ...permissionCommands(session, gene),
    {
      id: "gene.newRival",
      title: `New rival of ${gene}…`,
      run: () => showDialog(<NewRivalDialog gene={gene} />),
    },
    {
      id: "gene.rename",
      title: `Rename ${gene}…`,
      run: () => showDialog(<RenameDialog gene={gene} />),
    },
    {
      id: "gene.delete",
      title: `Delete ${gene}`,
      run: () => deleteGene(session, gene),
    },
    ...fileCommands(session, gene),
  ];
}

export function geneCommands(session: Session): Command[] {
  const { gene, file } = session.view.get();
  const saveShown = async (): Promise<void> => {
    if (gene !== undefined) await saveGene(session, gene);
    if (file !== undefined) await saveFiles(session, file);
  };
  return [
    ...(gene === undefined ? [] : commandsOf(session, gene)),
    {
      id: "gene.new",
      title: "New gene…",
      keys: "Mod+Alt+N",
      run: () => askForNewGene(session),
    },
    {
      id: "gene.import",
      title: "Import a function, a package or a skill…",
      run: askToImport,
    },
    {
      id: "package.add",
      title: "Add an npm package…",
      run: () => showDialog(<AddPackageDialog />),
    },
    { id: "file.save", title: "Save", keys: "Mod+S", run: saveShown },
    {
      id: "file.saveAll",
      title: "Save all",
      keys: "Mod+Alt+S",
      run: () => Promise.all([saveFiles(session), session.agents.saveAll()]),
    },
    ...session.deleted.slice(-1).map((deleted) => ({
      id: "gene.restore",
      title: `Undo deleting ${deleted.name}`,
      run: () => restoreGene(session, deleted),
    })),
  ];
}
