import { useEffect, useRef, useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Field } from "../controls/field.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { closeDialog } from "../state/dialogs.ts";
import { SignInChoices, type Doors } from "./sign-in-choices.tsx";

/** First the address, and then the ways in that the registry there offers. */
export function JoinDialog({ address }: { address: string }): ReactElement {
  const session = useSession();
  const known = useOperation("account.status", {}).output?.known;
  const [typed, setTyped] = useState(address);
  const [doors, setDoors] = useState<Doors>();
  const [failure, setFailure] = useState<ShownFailure>();
  const [isBusy, setBusy] = useState(false);
  const work = useRef<AbortController>(undefined);
  useEffect(() => () => work.current?.abort(), []);

  const knock = async (): Promise<void> => {
    if (isBusy || typed.trim() === "") return;
    const { signal } = (work.current = new AbortController());
    setBusy(true);
    setFailure(undefined);
    try {
      setDoors(
        await session.call("account.doors", { address: typed }, { signal }),
      );
    } catch (thrown) {
      setFailure(failureOf(thrown));
    }
    setBusy(false);
  };
  return (
    <Dialog
      title="Join a registry"
      description="Search and install your team's genes, and publish your own."
    >
      {doors ? (
        <SignInChoices doors={doors} onBack={() => setDoors(undefined)} />
      ) : (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            void knock();
          }}
        >
          <Field
            label="Address"
            value={typed}
            onChange={setTyped}
            suggestions={known}
            hint="Whoever runs the registry has it, such as https://genes.example.com."
          />
          {failure && <FailureNotice failure={failure} />}
          <div className="dialog-actions">
            <Button onClick={closeDialog}>Cancel</Button>
            <Button
              primary
              type="submit"
              aria-disabled={isBusy || typed.trim() === ""}
            >
              {isBusy ? "Looking…" : "Continue"}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
