import type { DomainSummary } from "@rotifer/engine";
import { domainOf } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";

/** The one that was chosen last, or else the open gene's, or else the first. */
export function shownDomain(session: Session): DomainSummary | undefined {
  const view = session.view.get();
  const domains = session.ranking.state.get().standings?.domains ?? [];
  const wanted = view.domain ?? domainOf(session, view.gene);
  return domains.find(({ domain }) => domain === wanted) ?? domains[0];
}
