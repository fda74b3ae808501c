/** Asking a person to trust the project, and taking that back. */
import { TRUST_TERMS } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { perform, type Command } from "../frame/command.ts";
import { rowOf } from "../project/live-ranking.ts";
import { useSession, type Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { showToast } from "../state/toasts.ts";

async function setTrust(session: Session, trusted: boolean): Promise<void> {
  await session.call(trusted ? "trust.give" : "trust.revoke", {});
  showToast({
    text: `This project is ${trusted ? "now" : "no longer"} trusted`,
  });
  // Whatever waited for it is built now.
  await session.refresh();
}

function TrustDialog(): ReactElement {
  const session = useSession();
  return (
    <FormDialog
      title="Trust this project?"
      description="Do so only if you know where its code comes from."
      action="Trust"
      onSubmit={() => setTrust(session, true)}
    >
      <ul className="rights">
        {TRUST_TERMS.map((term) => (
          <li key={term}>{term}</li>
        ))}
      </ul>
    </FormDialog>
  );
}

export function TrustButton({ trusted }: { trusted?: boolean }): ReactElement {
  const session = useSession();
  return trusted ? (
    <Button onClick={() => perform(() => setTrust(session, false))}>
      Stop trusting
    </Button>
  ) : (
    <Button onClick={() => showDialog(<TrustDialog />)}>Trust…</Button>
  );
}

/** Under the header of a gene that cannot be built without it. */
export function TrustBar({ gene }: { gene: string }): ReactElement | null {
  const error = rowOf(useStore(useSession().ranking.state), gene)?.error;
  if (error?.reason !== "project-not-trusted") return null;
  return (
    <Banner text="This gene is built by a tool that runs only in a project that you trust.">
      <TrustButton />
    </Banner>
  );
}

export function trustCommands(session: Session): Command[] {
  return [
    {
      id: "trust.give",
      title: "Trust this project…",
      run: () => showDialog(<TrustDialog />),
    },
    {
      id: "trust.revoke",
      title: "Stop trusting this project",
      run: () => setTrust(session, false),
    },
  ];
}
