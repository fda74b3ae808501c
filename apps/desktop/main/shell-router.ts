/** Implements `Shell` of ../shell.ts. */
import { ORPCError, os, type as typed, type AnyProcedure } from "@orpc/server";
import { toFailure, writeAtomically } from "@rotifer/engine";
import type { BrowserWindow, Dialog } from "electron";
import { basename } from "node:path";
import type { Shell } from "../shell.ts";
import type { MenuEvents } from "./menu-events.ts";

type InputOf<Name extends keyof Shell> = Parameters<Shell[Name]>[0];

export interface ShellHost {
  dialog: Dialog;
  menuEvents: MenuEvents;
  currentWindow(): BrowserWindow | undefined;
  showProject: Shell["showProject"];
}

async function chooseFolder(
  { dialog, currentWindow }: ShellHost,
  title: string,
): Promise<string | null> {
  const window = currentWindow();
  if (!window) return null;
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title,
    // A sheet on macOS has no title bar.
    message: title,
    properties: ["openDirectory", "createDirectory"],
  });
  return canceled ? null : (filePaths[0] ?? null);
}

/** The page suggests a name, and only the user chooses the place. */
async function saveFile(
  { dialog, currentWindow }: ShellHost,
  { name, text }: InputOf<"saveFile">,
): Promise<string | null> {
  const window = currentWindow();
  if (!window) return null;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: basename(name),
    properties: ["createDirectory", "showOverwriteConfirmation"],
  });
  if (canceled) return null;
  try {
    writeAtomically(filePath, text);
  } catch (thrown) {
    // Any other error reaches the page with its cause hidden.
    throw new ORPCError("NOT_SAVED", { message: toFailure(thrown).message });
  }
  return filePath;
}

export function createShellRouter(
  host: ShellHost,
): Record<keyof Shell, AnyProcedure> {
  return {
    chooseFolder: os
      .input(typed<InputOf<"chooseFolder">>())
      .handler(({ input }) => chooseFolder(host, input.title)),
    saveFile: os
      .input(typed<InputOf<"saveFile">>())
      .handler(({ input }) => saveFile(host, input)),
    showProject: os
      .input(typed<InputOf<"showProject">>())
      .handler(({ input }) => host.showProject(input)),
    menuEvents: os.handler(({ signal }) => host.menuEvents.listen(signal)),
  };
}
