/** The life of the process: one instance, from launch to quit. */
import { findProject } from "@rotifer/engine";
import { join } from "node:path";
import { APP_SCHEME, servePage } from "./app-protocol.ts";
import { Desktop, type DesktopOptions } from "./desktop.ts";
import { confine, denyPermissions } from "./lockdown.ts";

/** As in electron-builder.yml. */
const APP_ID = "dev.rotifer.workbench";

/** What a second instance hands to the first, whose `argv` Chromium reorders. */
interface Handover {
  folder?: string;
}

/** Must be called before Electron is ready. Settles when the page has loaded. */
export async function startApplication(
  options: DesktopOptions & Handover,
): Promise<void> {
  const { electron, workbench, outDir, platform, folder } = options;
  const { app, protocol } = electron;
  const handover: Handover = folder === undefined ? {} : { folder };
  if (!app.requestSingleInstanceLock(handover)) return app.quit();

  // The installer's shortcuts have this id, and the taskbar groups by it.
  if (platform === "win32" && app.isPackaged) app.setAppUserModelId(APP_ID);
  protocol.registerSchemesAsPrivileged([APP_SCHEME]);
  app.on("web-contents-created", (_event, contents) => confine(contents));
  app.on("will-quit", () => workbench.close());
  app.on("window-all-closed", () => {
    if (platform !== "darwin") app.quit();
  });

  const desktop = new Desktop(options);
  const prepared = app.whenReady().then(() => {
    denyPermissions(electron.session.defaultSession);
    protocol.handle(APP_SCHEME.scheme, (request) =>
      servePage(join(outDir, "renderer"), request),
    );
    return desktop.refreshMenu();
  });

  const open = async (path?: string): Promise<void> => {
    if (path !== undefined) {
      const dir = findProject(path) ?? path;
      // A new window starts with the latest project, so this saves it a detour.
      // If it fails, so will the window's own attempt, which says why.
      await workbench.call("project.open", { dir }).catch(() => undefined);
      desktop.send({ openProject: dir });
    }
    await prepared;
    await desktop.show();
  };
  app.on("activate", () => void open());
  app.on("open-file", (event, path) => {
    event.preventDefault();
    void open(path);
  });
  app.on("second-instance", (_event, _argv, _cwd, data) => {
    // Only this function, in another process, sends any.
    void open((data as Handover | null)?.folder);
  });
  // The window works without this, and connecting a client says what is wrong.
  if (app.isPackaged)
    await workbench.call("command.follow", {}).catch(console.error);
  await open(folder);
}
