/** Child processes that leave nothing running. */
import { spawnSync, type ChildProcess } from "node:child_process";

/** A program that left the process group may hold the pipes open for ever. */
const DRAIN_MS = 500;

/** Options of `spawn` for a process group of its own, which can be killed as one. */
export const OWN_GROUP = {
  detached: process.platform !== "win32",
  windowsHide: true,
};

export function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], {
      windowsHide: true,
    });
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The whole group has gone already.
  }
}

/** Ends what a child has started when it exits, so that its `close` is sure to follow. */
export function endGroupOnExit(child: ChildProcess): void {
  child.on("exit", () => {
    killTree(child);
    setTimeout(() => {
      for (const stream of child.stdio) stream?.destroy();
    }, DRAIN_MS).unref();
  });
}
