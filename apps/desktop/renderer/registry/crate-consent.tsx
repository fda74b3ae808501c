/** Asking before someone else's crate becomes one that cargo builds. */
import { useState, type ReactElement } from "react";
import { failureOf } from "../connection/call.ts";
import { FormDialog } from "../controls/dialog.tsx";
import { Tick } from "../controls/tick.tsx";
import { showDialog } from "../state/dialogs.ts";

function CrateDialog({
  gene,
  onAgree,
}: {
  gene: string;
  onAgree(): Promise<void>;
}): ReactElement {
  const [isRead, setRead] = useState(false);
  return (
    <FormDialog
      title={`Let cargo build ${gene}?`}
      description="It is a Rust crate that someone else published."
      action="Build from source"
      canSubmit={isRead}
      onSubmit={onAgree}
    >
      <ul className="rights">
        <li>
          Its build scripts and macros, and those of its dependencies, will run
          with your full rights, outside the sandbox.
        </li>
        <li>
          Your copy runs only once it is built, which needs cargo and a project
          that you trust.
        </li>
      </ul>
      <Tick
        label="I have read its code and its Cargo.toml, and trust them"
        value={isRead}
        onChange={setRead}
      />
    </FormDialog>
  );
}

/** Tries a fork. If the gene is a crate, asks, and then tries again with the user's word. */
export async function withCrateConsent(
  gene: string,
  fork: (trustUnsigned: boolean) => Promise<void>,
): Promise<void> {
  try {
    await fork(false);
  } catch (thrown) {
    if (failureOf(thrown).reason !== "untrusted") throw thrown;
    showDialog(<CrateDialog gene={gene} onAgree={() => fork(true)} />);
  }
}
