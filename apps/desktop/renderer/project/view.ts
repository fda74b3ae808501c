/** Where the user is in a project. It survives a reload of the page. */
import type { ActivityFilter, Ranking, SourceLocation } from "@rotifer/engine";
import type { RegistryPlace } from "../registry/place.ts";
import { createStore, type Store } from "../state/store.ts";

export type ScreenId =
  "genes" | "arena" | "agents" | "activity" | "registry" | "connect";
export type ConnectTab = "clients" | "tools" | "permissions";
export type ArenaTab =
  "cases" | "disagreements" | "changes" | "duel" | "history";
export type PanelId = "tests" | "problems" | "log" | "runs" | "profile";

/** Tabs beside a gene's files, which stand in `View.file` as files do. */
export const SAFETY_TAB = ":safety";
export const ARTIFACT_TAB = ":artifact";

export interface CaseRef {
  gene: string;
  basis: Ranking["basis"];
  index: number;
}

export type CaseFilter =
  "all" | "failures" | "disagreements" | { failedBy: string };

export interface View {
  screen: ScreenId;
  gene?: string;
  /** Without it, the gene's entry file. */
  file?: string;
  /** A request to the editor: take the focus, and go to this place if there is one. */
  reveal?: { location?: SourceLocation };
  panel: PanelId;
  /** The test that is shown in place of the run. */
  test?: CaseRef;
  domain?: string;
  arenaTab?: ArenaTab;
  /** The two rivals that are compared head to head. */
  duel?: [string, string];
  caseFilter: CaseFilter;
  /** The selected cell of the Arena's grid. */
  cell?: CaseRef;
  connectTab?: ConnectTab;
  registry?: RegistryPlace;
  agent?: string;
  runFilter?: ActivityFilter;
  /** The position in the history of the run that Activity shows. */
  run?: number;
}

const FIRST_VIEW: View = { screen: "genes", panel: "tests", caseFilter: "all" };

export function createView(root: string): Store<View> {
  const key = `view:${root}`;
  // Only the lines below write this key, and it ends with the tab.
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "{}") as Partial<View>;
  const view = createStore({ ...FIRST_VIEW, ...kept });
  view.subscribe(() => {
    const { reveal: _reveal, ...lasting } = view.get();
    sessionStorage.setItem(key, JSON.stringify(lasting));
  });
  return view;
}
