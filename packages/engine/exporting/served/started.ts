import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { STARTED_FILE } from "./format.ts";

const TEXT =
  "This server has been started, so an assistant needs your yes to change it.\n";

export function markStarted(root: string): void {
  try {
    writeFileSync(join(root, STARTED_FILE), TEXT, { flag: "wx" });
  } catch {
    // It is there already, or the folder is read-only, as in a container.
  }
}
