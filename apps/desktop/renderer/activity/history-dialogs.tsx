import type { OutputOf } from "@rotifer/engine";
import { countOf, formatBytes } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { useSession, type Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch } from "../state/store.ts";
import { showToast } from "../state/toasts.ts";
import { deskOf } from "./actions.tsx";

/** Digits, in groups of three if the user likes. "1.5" and "1,5" are not guessed at. */
function wholeNumber(text: string): number | undefined {
  return /^[1-9](\d*|\d{0,2}([,._\s]\d{3})+)$/.test(text.trim())
    ? Number(text.replace(/\D/g, ""))
    : undefined;
}

function BoundsDialog({
  tallies,
  bytes,
  bounds,
}: OutputOf<"activity.overview">): ReactElement {
  const session = useSession();
  const [runsText, setRuns] = useState(bounds.runs.toLocaleString("en-US"));
  const [sizeText, setSize] = useState(String(bounds.sizeMiB));
  const [runs, sizeMiB] = [wholeNumber(runsText), wholeNumber(sizeText)];
  const held = tallies.reduce((sum, tally) => sum + tally.runs, 0);
  const problem = "Give a whole number above 0.";
  const save = async (): Promise<void> => {
    await session.call("activity.setBounds", { runs, sizeMiB });
    session.noteRun();
  };
  return (
    <FormDialog
      title="How much history is kept"
      description={`It holds ${countOf(held, "run")} in ${formatBytes(bytes)}, on this machine only. The oldest runs go first.`}
      action="Save"
      canSubmit={runs !== undefined && sizeMiB !== undefined}
      onSubmit={save}
    >
      <Field
        label="Most runs"
        value={runsText}
        onChange={setRuns}
        hint={
          runs !== undefined && runs < held
            ? `Saving drops the oldest ${countOf(held - runs, "run")}.`
            : "Up to 1,000,000."
        }
        problem={runs === undefined ? problem : undefined}
      />
      <Field
        label="Most size, in MiB"
        value={sizeText}
        onChange={setSize}
        hint="A quarter of it is for the versions that ran. Saving drops what no longer fits."
        problem={sizeMiB === undefined ? problem : undefined}
      />
    </FormDialog>
  );
}

export async function askForBounds(session: Session): Promise<void> {
  showDialog(<BoundsDialog {...await session.call("activity.overview", {})} />);
}

export function ClearDialog(): ReactElement {
  const session = useSession();
  const clear = async (): Promise<void> => {
    const { cleared } = await session.call("activity.clear", {});
    patch(deskOf(session), { saved: new Map(), trial: undefined });
    patch(session.view, { run: undefined, runFilter: undefined });
    session.noteRun();
    showToast({ text: `Erased ${countOf(cleared, "run")}` });
  };
  return (
    <FormDialog
      title="Clear the history?"
      description="Every run of this project is erased from the disk. This cannot be undone."
      action="Clear the history"
      onSubmit={clear}
    >
      <p className="muted">
        The versions that ran, the counts of tool calls and cached replies go
        with them. Saved cases, recordings and rankings stay.
      </p>
    </FormDialog>
  );
}
