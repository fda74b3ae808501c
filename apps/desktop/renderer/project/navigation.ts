/** The ways from one place in the window to another. */
import type { SourceLocation } from "@rotifer/engine";
import { patch } from "../state/store.ts";
import { geneNames, type Session } from "./session.ts";
import type { CaseFilter, PanelId } from "./view.ts";

export function geneDir(session: Session, gene: string): string {
  return session.dirOf(gene);
}

export function domainOf(
  session: Session,
  gene: string | undefined,
): string | undefined {
  return session.genes.get().genes.find(({ name }) => name === gene)?.domain;
}

export function showGene(
  { view }: Session,
  gene: string,
  panel: PanelId = view.get().panel,
): void {
  const leaving =
    gene === view.get().gene ? {} : { file: undefined, test: undefined };
  patch(view, { screen: "genes", gene, panel, ...leaving });
}

export function showGeneTab(session: Session, gene: string, tab: string): void {
  showGene(session, gene);
  patch(session.view, { file: tab });
}

/** Opens a file among its gene's tabs. A file of no gene joins the tabs of `beside`. */
export function showFile(
  session: Session,
  target: string | SourceLocation,
  beside?: string,
): void {
  const [file, location] =
    typeof target === "string" ? [target, undefined] : [target.file, target];
  const owner = geneNames(session.genes.get()).find((name) =>
    file.startsWith(`${geneDir(session, name)}/`),
  );
  // The folder may be gone, with only the unsaved edits left of it.
  const lostOwner = file
    .split("/")
    .find((name) => file.startsWith(`${geneDir(session, name)}/`));
  const gene =
    owner ??
    beside ??
    (session.view.get().gene === undefined ? lostOwner : undefined);
  if (gene) showGene(session, gene);
  patch(session.view, { screen: "genes", file, reveal: { location } });
}

export function showDomain(
  { view }: Session,
  domain: string,
  caseFilter: CaseFilter = "all",
): void {
  const cell = domain === view.get().domain ? view.get().cell : undefined;
  patch(view, { screen: "arena", arenaTab: "cases", domain, caseFilter, cell });
}
