import { toFailure, type OutputOf, type Workbench } from "@rotifer/engine";
import type { Dialog, MessageBoxOptions } from "electron";

export type PathChange = "command.add" | "command.remove";

function describe({
  path,
  state,
  warning,
}: OutputOf<PathChange>): MessageBoxOptions {
  if (state === "added") {
    return {
      type: warning ? "warning" : "info",
      message: `The command is now ${path}.`,
      detail: warning ?? "Open a new terminal, and try: rotifer --help",
    };
  }
  return {
    type: "info",
    message: "This app's command is off the PATH.",
    detail: state === "taken" ? `${path} is another program's, and stays.` : "",
  };
}

/** Does what the menu asked for, and says how it went. It needs no window. */
export async function changePath(
  dialog: Dialog,
  workbench: Workbench,
  change: PathChange,
): Promise<void> {
  const outcome = await workbench
    .call(change, {})
    .then(describe, (error: unknown): MessageBoxOptions => {
      const { message, hint } = toFailure(error);
      return {
        type: "error",
        message: "The PATH was not changed.",
        detail: `Cause: ${message}.\n\nWhat to do: ${hint}`,
      };
    });
  await dialog.showMessageBox(outcome);
}
