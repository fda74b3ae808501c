/** Which files are suites, and the way to one. */
import type { InputOf } from "@rotifer/engine";
import { EMPTY_SUITE } from "@rotifer/engine/presentation";
import { geneDir, showFile } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { createStore } from "../state/store.ts";

export type SuiteRef = InputOf<"suite.shapes">["suite"];

/** One choice for every suite. */
export const suiteView = createStore<"grid" | "text">("grid");

export function pathOfSuite(session: Session, suite: SuiteRef): string {
  return "domain" in suite
    ? `arena/${suite.domain}.json`
    : `${geneDir(session, suite.gene)}/testsuite.json`;
}

/** The suite that a file among a gene's tabs is, if it is one. */
export function suiteAt(
  session: Session,
  gene: string,
  path: string,
): SuiteRef | undefined {
  const domain = /^arena\/([^/]+)\.json$/.exec(path)?.[1];
  if (domain !== undefined) return { domain };
  return path === pathOfSuite(session, { gene }) ? { gene } : undefined;
}

/** Before a case is added to its file: unsaved edits would conflict with that, and one or the other be lost. */
export function saveSuite(session: Session, suite: SuiteRef): Promise<void> {
  return session.documents.save(pathOfSuite(session, suite));
}

/** A suite that is not there starts as an unsaved, empty one. */
export async function showSuite(
  session: Session,
  suite: SuiteRef,
  beside: string,
): Promise<void> {
  const path = pathOfSuite(session, suite);
  await session.documents.open([path]);
  const { document } = session.documents.files.get().get(path) ?? {};
  await document?.reload();
  if (document?.disk.version === null && !document.isDirty)
    document.replaceText(EMPTY_SUITE);
  suiteView.set("grid");
  showFile(session, path, beside);
}
