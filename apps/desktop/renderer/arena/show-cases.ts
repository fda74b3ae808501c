import type { Ranking } from "@rotifer/engine";
import { showDomain, showGene } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";

/** Leads from a gene's count of right answers to the cases behind it. */
export function showCasesOf(session: Session, row: Ranking): void {
  const { geneName, domain, basis, passed, total } = row;
  if (basis !== "shared") return showGene(session, geneName, "tests");
  showDomain(
    session,
    domain,
    passed === total ? "all" : { failedBy: geneName },
  );
}
