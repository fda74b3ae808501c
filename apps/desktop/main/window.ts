import type { BrowserWindow, Dialog } from "electron";
import type { ElectronApi } from "./electron.ts";

async function offerReload(
  dialog: Dialog,
  window: BrowserWindow,
): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: "error",
    message: "The window stopped working.",
    detail: "Unsaved edits are kept as drafts, and come back when it reloads.",
    buttons: ["Reload", "Close"],
    defaultId: 0,
    cancelId: 1,
  });
  if (window.isDestroyed()) return;
  if (response === 0) window.reload();
  else window.close();
}

function confirmLeaving(dialog: Dialog, window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: "warning",
    message: "Some edits have not been stored yet.",
    buttons: ["Stay", "Leave Anyway"],
    defaultId: 0,
    cancelId: 0,
  });
  return choice === 1;
}

export function createWindow(
  { BrowserWindow, dialog, nativeTheme }: ElectronApi,
  preload: string,
): BrowserWindow {
  const window = new BrowserWindow({
    title: "Rotifer Workbench",
    width: 1360,
    height: 860,
    minWidth: 1024,
    minHeight: 700,
    // What shows until the page has drawn itself.
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#151920" : "#f6f7f9",
    webPreferences: {
      preload,
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.webContents.on("render-process-gone", (_event, { reason }) => {
    if (reason !== "clean-exit") void offerReload(dialog, window);
  });
  // Unlike a browser, Electron would refuse to close without saying why.
  window.webContents.on("will-prevent-unload", (event) => {
    if (confirmLeaving(dialog, window)) event.preventDefault();
  });
  return window;
}
