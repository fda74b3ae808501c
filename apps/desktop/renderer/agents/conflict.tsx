/** When an agent's file changes under unsaved edits. */
import type { ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { onDemand } from "../controls/on-demand.tsx";
import { ConflictDialog } from "../editor/conflict-dialog.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import type { AgentDocument } from "./agent-document.ts";

const GraphComparison = onDemand(
  async () => (await import("./graph-comparison.tsx")).GraphComparison,
);

interface Props {
  document: AgentDocument;
}

function saveEdits(document: AgentDocument): void {
  document.keepEdits();
  perform(() => document.save());
}

function CompareDialog({ document }: Props): ReactElement {
  const { disk } = useStore(document.state);
  return (
    <ConflictDialog
      name={document.name}
      description="If you use the one on disk, Undo brings your edits back."
      document={document}
    >
      <GraphComparison edited={document.graph} onDisk={disk.graph} />
    </ConflictDialog>
  );
}

export function ConflictBanner({ document }: Props): ReactElement | null {
  const { agents } = useSession();
  const { disk, hasConflict } = useStore(document.state);
  if (!hasConflict) return null;
  if (disk.graph) {
    return (
      <Banner text="This agent changed on disk while you were editing it.">
        <Button
          onClick={() => showDialog(<CompareDialog document={document} />)}
        >
          Compare
        </Button>
      </Banner>
    );
  }
  const discard = (): void => {
    document.revert();
    void agents.refresh();
  };
  const isDeleted = disk.failure.reason === "not-found";
  return (
    <Banner
      text={
        isDeleted
          ? "This agent was deleted on disk while you were editing it."
          : `Your edits are kept, and can be saved once the file is mended: ${disk.failure.message}`
      }
    >
      {isDeleted && (
        <Button onClick={() => saveEdits(document)}>Save it again</Button>
      )}
      <Button onClick={discard}>Discard my edits</Button>
    </Banner>
  );
}
