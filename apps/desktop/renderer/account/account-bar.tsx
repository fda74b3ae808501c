import { describeAccount } from "@rotifer/engine/presentation";
import { HardDrive, Server, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { showDialog } from "../state/dialogs.ts";
import { AccountDialog } from "./account-dialog.tsx";
import { JoinDialog } from "./join-dialog.tsx";
import { useAccount } from "./use-account.ts";

/** For a screen's head: which registry is in use and as whom, and the way to change that. */
export function AccountBar(): ReactElement | null {
  const { account, failure } = useAccount();
  const show = (): void => showDialog(<AccountDialog />);
  if (failure) {
    return (
      <Button icon={TriangleAlert} onClick={show}>
        Registry settings
      </Button>
    );
  }
  if (!account) return null;
  const { registry, signedIn, username, problem } = account;
  const { place, standing } = describeAccount(account);
  const isEmbedded = registry === "embedded";
  const Icon = problem ? TriangleAlert : isEmbedded ? HardDrive : Server;
  return (
    <div className="row account-bar" role="group" aria-label="Account">
      <button
        type="button"
        className="button"
        title={`${place}: ${problem ?? standing}`}
        onClick={show}
      >
        <Icon className={problem ? "warn" : undefined} />
        <span className="account-place">{place.replace(/^\w+:\/\//, "")}</span>
        {signedIn && username && (
          <span className="account-place muted">@{username}</span>
        )}
      </button>
      {!signedIn && (
        <Button
          onClick={() =>
            showDialog(<JoinDialog address={isEmbedded ? "" : registry} />)
          }
        >
          {isEmbedded ? "Join a team…" : "Sign in…"}
        </Button>
      )}
    </div>
  );
}
