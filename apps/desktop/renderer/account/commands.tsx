import type { Command } from "../frame/command.ts";
import type { Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { AccountDialog } from "./account-dialog.tsx";
import { signOut, switchToEmbedded } from "./changes.ts";
import { JoinDialog } from "./join-dialog.tsx";

export function accountCommands(session: Session): Command[] {
  return [
    {
      id: "account.show",
      title: "Show the registry in use",
      run: () => showDialog(<AccountDialog />),
    },
    {
      id: "account.join",
      title: "Join a registry, or sign in…",
      run: () => showDialog(<JoinDialog address="" />),
    },
    {
      id: "account.embedded",
      title: "Use the embedded registry",
      run: () => switchToEmbedded(session),
    },
    {
      id: "account.signOut",
      title: "Sign out of the registry",
      run: () => signOut(session),
    },
  ];
}
