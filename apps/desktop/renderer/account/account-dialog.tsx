import { describeAccount } from "@rotifer/engine/presentation";
import { HardDrive, Server, TriangleAlert } from "lucide-react";
import { useRef, useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { useSession } from "../project/session.ts";
import { closeDialog, showDialog } from "../state/dialogs.ts";
import { signOut, switchToEmbedded } from "./changes.ts";
import { JoinDialog } from "./join-dialog.tsx";
import { useAccount, type Account } from "./use-account.ts";

function Standing({ account }: { account: Account }): ReactElement {
  const { place, standing } = describeAccount(account);
  return (
    <div className="account-standing" role="status">
      {account.registry === "embedded" ? <HardDrive /> : <Server />}
      <div className="grow">
        <p className="wrap account-name">{place}</p>
        <p className="muted wrap account-sentence">{standing}</p>
      </div>
    </div>
  );
}

export function AccountDialog(): ReactElement {
  const session = useSession();
  const { account, failure: unreadable } = useAccount();
  const [failure, setFailure] = useState<ShownFailure>();
  const done = useRef<HTMLButtonElement>(null);
  const change = (work: typeof signOut): void => {
    // The button that was pressed is about to go.
    done.current?.focus();
    setFailure(undefined);
    work(session).catch((thrown: unknown) => setFailure(failureOf(thrown)));
  };
  const join = (address: string): void =>
    showDialog(<JoinDialog address={address} />);
  const remote = account?.registry === "embedded" ? undefined : account;
  const shown = unreadable ?? failure;
  return (
    <Dialog
      size="roomy"
      title="Registry in use"
      description="Searching, installing and publishing go here, in every project and from every tool."
    >
      <div className="stack">
        {account && <Standing account={account} />}
        {account?.problem && (
          <p className="row" role="alert">
            <TriangleAlert className="warn" />
            <span className="grow wrap account-sentence">
              {account.problem}
            </span>
          </p>
        )}
        {shown && <FailureNotice failure={shown} />}
        <div className="row wrapping">
          <Button onClick={() => join("")}>
            {remote ? "Join another registry…" : "Join a team's registry…"}
          </Button>
          {remote && (
            <Button onClick={() => change(switchToEmbedded)}>
              Use the embedded registry
            </Button>
          )}
          {remote?.signedIn === false && (
            <Button onClick={() => join(remote.registry)}>Sign in…</Button>
          )}
          {remote?.signedIn && !remote.fromEnvironment && (
            <Button onClick={() => change(signOut)}>Sign out</Button>
          )}
        </div>
        <div className="dialog-actions">
          <Button ref={done} primary onClick={closeDialog}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
