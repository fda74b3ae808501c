import type { Command } from "../frame/command.ts";
import type { Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch } from "../state/store.ts";
import {
  askToSave,
  canReplay,
  deskOf,
  hasDomain,
  openInEditor,
  replay,
  showActivity,
  tryRivals,
} from "./actions.tsx";
import { SEARCH_ID } from "./filter-bar.tsx";
import { askForBounds, ClearDialog } from "./history-dialogs.tsx";
import { VersionDialog } from "./version-dialog.tsx";

function commandsOfRun(session: Session): Command[] {
  const run = deskOf(session).get().shown;
  if (!run) return [];
  const ofGene: Command[] = [
    {
      id: "case.add",
      title: "Save the run as a case…",
      run: () => askToSave(session, run),
    },
    {
      id: "activity.tryRivals",
      title: "Try the run on rivals",
      run: () => tryRivals(session, run),
    },
    {
      id: "activity.edit",
      title: "Open the run in the editor",
      run: () => openInEditor(session, run),
    },
  ];
  const toReplay: Command = {
    id: "activity.replay",
    title: "Replay the run",
    keys: "Mod+Enter",
    run: () => replay(session, run),
  };
  return [
    ...(hasDomain(session, run) ? ofGene : []),
    ...(canReplay(run) ? [toReplay] : []),
    {
      id: "activity.version",
      title: "Show the version that ran",
      run: () => showDialog(<VersionDialog run={run} />),
    },
  ];
}

export function activityCommands(session: Session): Command[] {
  const isShown = session.view.get().screen === "activity";
  return [
    ...commandsOfRun(session),
    {
      id: "activity.search",
      title: "Search the runs",
      keys: isShown ? "Mod+F" : undefined,
      run() {
        patch(session.view, { screen: "activity" });
        requestAnimationFrame(() =>
          document.getElementById(SEARCH_ID)?.focus(),
        );
      },
    },
    {
      id: "activity.failures",
      title: "Show the runs that failed",
      run: () => showActivity(session, { failed: true }),
    },
    {
      id: "activity.bounds",
      title: "Set how much history is kept…",
      run: () => askForBounds(session),
    },
    {
      id: "activity.clear",
      title: "Clear the history…",
      run: () => showDialog(<ClearDialog />),
    },
  ];
}
