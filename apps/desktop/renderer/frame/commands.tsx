/** Every command, and the keys and native menu that lead to them. */
import { accountCommands } from "../account/commands.tsx";
import { electronShell } from "../connection/connection.ts";
import { isPressed } from "../controls/keys.tsx";
import { focusNextPane } from "../controls/panes.tsx";
import { PROJECT_COMMANDS } from "../project/commands.ts";
import { currentSession, openProject } from "../project/opening.ts";
import type { Session } from "../project/session.ts";
import { openDialog, showDialog } from "../state/dialogs.ts";
import { patch } from "../state/store.ts";
import { tasks } from "../state/tasks.ts";
import { perform, type Command } from "./command.ts";
import { Palette } from "./palette.tsx";
import { SCREENS } from "./screens.ts";
import { chooseTheme } from "./theme.ts";

export const PALETTE_KEYS = "Mod+K";

const WINDOW_COMMANDS: Command[] = [
  {
    id: "view.nextPane",
    title: "Focus the next pane",
    keys: "F6",
    run: () => focusNextPane(1),
  },
  {
    id: "view.previousPane",
    title: "Focus the previous pane",
    keys: "Shift+F6",
    run: () => focusNextPane(-1),
  },
  { id: "theme.light", title: "Theme: light", run: () => chooseTheme("light") },
  { id: "theme.dark", title: "Theme: dark", run: () => chooseTheme("dark") },
  {
    id: "theme.system",
    title: "Theme: follow the system",
    run: () => chooseTheme("system"),
  },
];

/** Of two with the same id or keys, the one of the screen in view has them. */
function commandsOfScreens(session: Session): Command[] {
  const shown = SCREENS.find(({ id }) => id === session.view.get().screen);
  const own = shown?.commands(session) ?? [];
  const others = SCREENS.filter((screen) => screen !== shown)
    .flatMap(({ commands }) => commands(session))
    .filter((command) => !own.some(({ id }) => id === command.id))
    .map((command) =>
      own.some(({ keys }) => keys === command.keys)
        ? { ...command, keys: undefined }
        : command,
    );
  return [...own, ...others];
}

function screenCommands(session: Session): Command[] {
  return [
    ...commandsOfScreens(session),
    ...SCREENS.map(({ id, title, keys }) => ({
      id: `view.${id}`,
      title: `Go to ${title}`,
      keys,
      run: () => patch(session.view, { screen: id }),
    })),
    ...accountCommands(session),
  ];
}

function listedCommands(): Command[] {
  const session = currentSession.get();
  const cancel: Command = {
    id: "tasks.cancel",
    title: "Cancel the work under way",
    run: () => tasks.get().forEach((task) => task.cancel()),
  };
  return [
    ...(session ? screenCommands(session) : []),
    ...(tasks.get().length > 0 ? [cancel] : []),
    ...PROJECT_COMMANDS,
    ...WINDOW_COMMANDS,
  ];
}

export function showPalette(): void {
  showDialog(
    <Palette commands={listedCommands()} session={currentSession.get()} />,
  );
}

function allCommands(): Command[] {
  const palette = [PALETTE_KEYS, "Mod+P", "Mod+Shift+P"].map((keys) => ({
    id: "view.palette",
    title: "Search or run a command",
    keys,
    run: showPalette,
  }));
  return [...palette, ...listedCommands()];
}

export function listenForKeys(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey && event.key !== "F6") return;
    const command = allCommands().find(
      ({ keys }) => keys && isPressed(keys, event),
    );
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    if (!openDialog.get() && !event.repeat) perform(command.run);
  };
  // Before Monaco, which has uses of its own for some of them.
  addEventListener("keydown", onKeyDown, { capture: true });
}

export async function followMenu(): Promise<void> {
  const { signal } = new AbortController();
  for await (const event of (await electronShell()?.menuEvents(undefined, {
    signal,
  })) ?? []) {
    if ("openProject" in event) perform(() => openProject(event.openProject));
    else if (!openDialog.get())
      perform(() =>
        allCommands()
          .find(({ id }) => id === event.command)
          ?.run(),
      );
  }
}
