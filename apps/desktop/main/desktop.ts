import type { Workbench } from "@rotifer/engine";
import { createRouter } from "@rotifer/engine/rpc";
import type { BrowserWindow } from "electron";
import { join } from "node:path";
import type { MenuEvent } from "../shell.ts";
import { APP_ORIGIN } from "./app-protocol.ts";
import type { ElectronApi } from "./electron.ts";
import { openGateway } from "./gateway.ts";
import { MenuEvents } from "./menu-events.ts";
import { menuTemplate } from "./menu.ts";
import { changePath } from "./path-dialog.ts";
import { createShellRouter } from "./shell-router.ts";
import { createWindow } from "./window.ts";

export interface DesktopOptions {
  electron: ElectronApi;
  workbench: Workbench;
  /** The build, with its preload/ and renderer/. */
  outDir: string;
  platform: NodeJS.Platform;
}

/** The one window and its menu. On macOS the menu outlives the window. */
export class Desktop {
  readonly #options: DesktopOptions;
  readonly #menuEvents = new MenuEvents();
  #window: BrowserWindow | undefined;
  #shownRoot: string | undefined;

  constructor(options: DesktopOptions) {
    this.#options = options;
    const { electron, workbench } = options;
    const shell = createShellRouter({
      dialog: electron.dialog,
      menuEvents: this.#menuEvents,
      currentWindow: () => this.#window,
      showProject: (project) => this.#showProject(project),
    });
    openGateway(
      electron.ipcMain,
      { ...createRouter(workbench), shell },
      () => this.#window?.webContents,
    );
  }

  /** Brings the window to the front, opening it if need be. */
  async show(): Promise<void> {
    if (this.#window) {
      if (this.#window.isMinimized()) this.#window.restore();
      return this.#window.focus();
    }
    const { electron, outDir } = this.#options;
    const window = createWindow(electron, join(outDir, "preload/index.cjs"));
    this.#window = window.on("closed", () => (this.#window = undefined));
    await window.loadURL(`${APP_ORIGIN}/`).catch((error: unknown) => {
      // Closing or reloading a window while it loads is no failure to start.
      const isAborted =
        error instanceof Error &&
        "code" in error &&
        error.code === "ERR_ABORTED";
      if (!isAborted && !window.isDestroyed()) throw error;
    });
  }

  /** The page gets the event as soon as it listens. */
  send(event: MenuEvent): void {
    this.#menuEvents.send(event);
  }

  async refreshMenu(): Promise<void> {
    const { electron, workbench, platform } = this.#options;
    // The window reports a list that does not load. The menu works without it.
    const { projects } = await workbench
      .call("project.recent", {})
      .catch(() => ({ projects: [] }));
    const template = menuTemplate({
      platform,
      recentFolders: projects.map(({ root }) => root),
      send: (event) => {
        this.send(event);
        void this.show();
      },
      changePath: electron.app.isPackaged
        ? (change) => void changePath(electron.dialog, workbench, change)
        : undefined,
    });
    electron.Menu.setApplicationMenu(electron.Menu.buildFromTemplate(template));
  }

  async #showProject(project: {
    root: string;
    unsaved: boolean;
  }): Promise<void> {
    const { electron, platform } = this.#options;
    // The title itself follows the page's.
    if (platform === "darwin") {
      this.#window?.setRepresentedFilename(project.root);
      this.#window?.setDocumentEdited(project.unsaved);
    }
    if (project.root === this.#shownRoot) return;
    this.#shownRoot = project.root;
    if (platform === "darwin") electron.app.addRecentDocument(project.root);
    await this.refreshMenu();
  }
}
