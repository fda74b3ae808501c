import {
  EXPORT_FORMAT_IDS,
  EXPORT_FORMATS,
} from "@rotifer/engine/presentation";
import type { Command } from "../frame/command.ts";
import type { Session } from "../project/session.ts";
import type { ArenaTab } from "../project/view.ts";
import { patch } from "../state/store.ts";
import { exportResults } from "./export-menu.tsx";
import { shownDomain } from "./shown-domain.ts";

const VIEWS: readonly [ArenaTab, string][] = [
  ["changes", "Show what changed since the last run"],
  ["duel", "Compare two rivals head to head"],
  ["history", "Show rank over time"],
];

export function arenaCommands(session: Session): Command[] {
  const run = (): Promise<void> => {
    patch(session.view, { screen: "arena" });
    return session.refresh();
  };
  return [
    { id: "arena.run", title: "Run the Arena", run },
    ...VIEWS.map(([arenaTab, title]) => ({
      id: `arena.${arenaTab}`,
      title,
      run: () => patch(session.view, { screen: "arena", arenaTab }),
    })),
    ...EXPORT_FORMAT_IDS.map((format) => ({
      id: `arena.export.${format}`,
      title: `Export ${EXPORT_FORMATS[format].title}`,
      run: () => exportResults(session, shownDomain(session)?.domain, format),
    })),
  ];
}
