/** What the Electron shell offers the renderer, beyond the catalogue. */

/**
 * The renderer posts this to its own window, with one end of a channel. The
 * preload script passes that port to the main process, which serves the
 * catalogue on it, and `Shell` under the key `shell`.
 */
export const CONNECT_MESSAGE = "rotifer:connect";

/** The page's protocol under Electron. Under `rotifer ui` it is "http:". */
export const APP_PROTOCOL = "app:";

/** The native menu's items, by the ids that they have in the command palette. */
export type MenuCommand =
  | "project.new"
  | "project.open"
  | "project.sample"
  | "gene.new"
  | "gene.newRival"
  | "gene.run"
  | "gene.test"
  | "file.save"
  | "arena.run"
  | "view.genes"
  | "view.arena"
  | "view.agents"
  | "agent.new"
  | "view.activity"
  | "view.registry"
  | "view.connect"
  | "view.palette";

export type MenuEvent =
  | { command: MenuCommand }
  /** A folder from the recent projects, the command line or the Dock. */
  | { openProject: string };

export interface Shell {
  /** Shows the system's folder dialog. Null if it was dismissed. */
  chooseFolder(input: { title: string }): Promise<string | null>;
  /** Asks where to save the text, and writes it there. Null if that was dismissed. */
  saveFile(input: { name: string; text: string }): Promise<string | null>;
  /** Tells the shell what the window holds, for its title bar and menus. */
  showProject(input: { root: string; unsaved: boolean }): Promise<void>;
  /** What the user picks in the native menu, until the signal aborts. */
  menuEvents(
    input: undefined,
    options: { signal: AbortSignal },
  ): Promise<AsyncIterable<MenuEvent>>;
}
