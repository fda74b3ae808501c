import type { ReactElement, ReactNode } from "react";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { perform } from "../frame/command.ts";
import { closeDialog } from "../state/dialogs.ts";

/** A file or an agent that changed on disk under unsaved edits. */
interface Conflicted {
  keepEdits(): void;
  revert(): void;
  save(): Promise<void>;
}

interface Props {
  name: string;
  description: string;
  document: Conflicted;
  onSaved?(): unknown;
  /** The two sides. */
  children: ReactNode;
}

export function ConflictDialog({
  name,
  description,
  document,
  onSaved,
  children,
}: Props): ReactElement {
  const keepMine = async (): Promise<void> => {
    closeDialog();
    document.keepEdits();
    await document.save();
    await onSaved?.();
  };
  const takeTheirs = (): void => {
    closeDialog();
    document.revert();
  };
  return (
    <Dialog title={`Compare ${name}`} description={description} size="wide">
      <div className="comparison-sides">
        <h3 className="heading">On disk</h3>
        <h3 className="heading">Your edits</h3>
      </div>
      {children}
      <div className="dialog-actions">
        <Button onClick={closeDialog}>Decide later</Button>
        <Button onClick={takeTheirs}>Use the one on disk</Button>
        <Button primary onClick={() => perform(keepMine)}>
          Save my edits
        </Button>
      </div>
    </Dialog>
  );
}
