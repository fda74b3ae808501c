import { describeAccount } from "@rotifer/engine/presentation";
import type { Session } from "../project/session.ts";
import { showToast } from "../state/toasts.ts";
import type { Account } from "./use-account.ts";

/** Whatever is on show may be of the registry, or the user, from before. */
export function announce(session: Session, account: Account): void {
  const { place, standing } = describeAccount(account);
  showToast({ text: `${place}: ${standing}.` });
  void session.queries.invalidateQueries();
}

export async function switchToEmbedded(session: Session): Promise<void> {
  announce(session, await session.call("account.use", { address: "embedded" }));
}

export async function signOut(session: Session): Promise<void> {
  const { registry, wasSignedIn, problem } = await session.call(
    "account.logout",
    {},
  );
  showToast({
    text: wasSignedIn ? `Signed out of ${registry}.` : "No sign-in is stored.",
    ...(problem && { detail: problem, stays: true }),
  });
  void session.queries.invalidateQueries();
}
