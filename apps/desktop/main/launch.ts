/** Loads Electron for the window. The other modules are handed its objects. */
import { Workbench } from "@rotifer/engine";
import { embeddedRegistry } from "@rotifer/registry/on-demand";
import {
  app,
  BrowserWindow,
  dialog,
  ipcMain,
  Menu,
  nativeTheme,
  protocol,
  session,
} from "electron";
import { fileURLToPath } from "node:url";
import { launcher } from "../../cli/mcp-launcher.ts";
import { startApplication } from "./application.ts";
import { folderIn } from "./command-line.ts";

const outDir = fileURLToPath(new URL("..", import.meta.url));

startApplication({
  electron: {
    app,
    BrowserWindow,
    dialog,
    ipcMain,
    Menu,
    nativeTheme,
    protocol,
    session,
  },
  workbench: new Workbench({
    caller: "window",
    embeddedRegistry,
    launcher,
  }),
  outDir,
  platform: process.platform,
  folder: folderIn(process.argv, process.defaultApp),
}).catch((error: unknown) => {
  console.error(error);
  // From a checkout, `npm start` sees the exit code and opens the browser.
  if (app.isPackaged)
    dialog.showErrorBox("Rotifer Workbench could not start", String(error));
  app.exit(1);
});
