/** Making an installed gene one's own, to edit. */
import { Package } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { perform } from "../frame/command.ts";
import { showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { withCrateConsent } from "./crate-consent.tsx";
import { replaceGene, rollBack } from "./installed.ts";

function ForkDialog({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const fork = async (trustUnsigned: boolean): Promise<void> => {
    const { packages } = await replaceGene(session, gene, () =>
      runTask(`Forking ${gene}`, (options) =>
        session.call("install.fork", { gene, trustUnsigned }, options),
      ),
    );
    showGene(session, gene);
    showToast({
      text: `${gene} is now your own`,
      detail: packages
        .filter(({ version, installed }) => installed !== version)
        .map(({ name, version }) => `It was published with ${name} ${version}.`)
        .join(" "),
      action: {
        label: "Undo",
        run: () => perform(() => rollBack(session, gene)),
      },
    });
  };
  return (
    <FormDialog
      title={`Fork ${gene}`}
      description="It becomes your own: built from its source, with your edits, and no longer offered updates."
      action="Fork"
      onSubmit={() => withCrateConsent(gene, fork)}
    >
      <p>To keep the installed gene as well, make a new rival of it instead.</p>
    </FormDialog>
  );
}

export function askToFork(gene: string): void {
  showDialog(<ForkDialog gene={gene} />);
}

/** Under the header of an installed gene, whose code is not to be edited. */
export function InstalledBar({ gene }: { gene: string }): ReactElement | null {
  const installed = useOperation("install.list", {}).output?.genes.find(
    ({ name }) => name === gene,
  );
  if (!installed?.isPinned) return null;
  const { owner, publishedName, version } = installed;
  return (
    <div className="access-bar" role="group" aria-label="Installed">
      <Package className="muted" />
      <p className="muted clip grow">
        Runs @{owner}/{publishedName} {version} as it was published
      </p>
      <Button onClick={() => askToFork(gene)}>Fork to edit…</Button>
    </div>
  );
}
