import { debounce } from "es-toolkit/function";
import { once } from "node:events";
import { join } from "node:path";
import { ARTIFACT_FILE } from "./genes.ts";
import { hasDotSegment, pathWithin } from "../runtime/path-steps.ts";
import { AGENTS_DIR, ARENA_DIR } from "./project.ts";
import type { Workspace } from "./workspace.ts";

/** An editor's save is several events; they are reported as one. */
const SETTLE_MS = 40;
const POLL_MS = 400;

/** An editor's backup, or the file through which its write becomes atomic. */
const TEMPORARY_FILE = /\.\w+\.\d{5,}$|~$/;

export interface Change {
  /** Files and folders that were added, changed or removed. */
  paths: string[];
  /** Whether any process stored a build, a run or results. */
  stored: boolean;
}

/**
 * Reports changes until the workspace's signal aborts, starting with an empty
 * one when it is ready. It covers the genes, the suites, the agents, the
 * files at the top, and whatever else of the project `importedFiles` names.
 */
export async function watchProject(
  { project, store, signal }: Workspace,
  importedFiles: () => string[],
  onChange: (change: Change) => void,
): Promise<void> {
  const { watch } = await import("chokidar");
  const { root, genesDir } = project;
  const imported = new Set(importedFiles());
  const isWanted = (path: string): boolean => {
    if (hasDotSegment(path) || /(^|\/)node_modules(\/|$)/.test(path))
      return false;
    if (path.endsWith(ARTIFACT_FILE) || TEMPORARY_FILE.test(path)) return false;
    return (
      !path.includes("/") ||
      genesDir === "." ||
      [genesDir, ARENA_DIR, AGENTS_DIR, ...imported].some(
        (wanted) =>
          `${wanted}/`.startsWith(`${path}/`) || path.startsWith(`${wanted}/`),
      )
    );
  };
  const watcher = watch(root, {
    followSymlinks: false,
    ignored: (path) => !isWanted(pathWithin(root, path) ?? "."),
  });

  const changed = new Set<string>();
  const report = debounce(() => {
    onChange({ paths: [...changed].sort(), stored: false });
    changed.clear();
  }, SETTLE_MS);
  const note = (_event: string, path: string): void => {
    changed.add(pathWithin(root, path) ?? path);
    report();
  };

  let polling: NodeJS.Timeout | undefined;
  try {
    await once(watcher, "ready", { signal });
    // A file that is added from now on is reported once its watch has begun, so
    // that a change just before then is not missed.
    watcher.on("all", note);
    let revision = store.revision();
    const poll = (): void => {
      if (revision === (revision = store.revision())) return;
      const added = [...new Set(importedFiles())].filter(
        (path) => !imported.has(path),
      );
      for (const path of added) {
        imported.add(path);
        watcher.add(join(root, path));
      }
      // They may have changed between their build and now.
      onChange({ paths: added, stored: true });
    };
    polling = setInterval(() => {
      try {
        poll();
      } catch (error) {
        watcher.emit("error", error);
      }
    }, POLL_MS);
    onChange({ paths: [], stored: false });
    const error: unknown[] = await once(watcher, "error", { signal });
    throw error[0];
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    clearInterval(polling);
    report.cancel();
    await watcher.close();
  }
}
