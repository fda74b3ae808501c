import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_FILE } from "../project/project.ts";
import type { Workspace } from "../project/workspace.ts";
import { makeScratchFolder } from "../project/temporary.ts";

/** Does the work in an empty project, which is gone afterwards. */
export async function inScratchWorkspace<T>(
  open: (dir: string) => Workspace,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const dir = makeScratchFolder();
  let workspace: Workspace | undefined;
  try {
    writeFileSync(join(dir, PROJECT_FILE), "{}");
    workspace = open(dir);
    return await work(workspace);
  } finally {
    workspace?.store.close();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
