import { electronShell } from "./connection.ts";

/** A browser that asks where to save may read the address only after the answer. */
const KEPT_MS = 600_000;

/** Hands the user a file. Gives what to call it, or null if they declined it. */
export async function saveFile(
  name: string,
  text: string,
): Promise<string | null> {
  const shell = electronShell();
  if (shell) return shell.saveFile({ name, text });
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(
    new Blob([text], { type: "application/octet-stream" }),
  );
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
  return name;
}
