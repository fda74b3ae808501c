import type { Command } from "../frame/command.ts";
import { domainOf } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { findDisagreements } from "./searching.ts";

/** Searches the domain that the Arena shows, or would show. */
export function disagreementCommands(session: Session): Command[] {
  const run = async (): Promise<void> => {
    const view = session.view.get();
    const domains = session.ranking.state.get().standings?.domains ?? [];
    const wanted = view.domain ?? domainOf(session, view.gene);
    const shown = domains.find(({ domain }) => domain === wanted) ?? domains[0];
    if (shown) await findDisagreements(session, shown.domain);
    else patch(session.view, { screen: "arena" });
  };
  return [{ id: "arena.diff", title: "Find disagreements", run }];
}
