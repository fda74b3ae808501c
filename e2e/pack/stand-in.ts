/** Packs the app for Linux without Electron's binary, and puts Node 24 in its place. */
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Tools find the fuses after this text: a version, their number, and a digit each. */
const FUSE_SENTINEL = "dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX";

/** Each fuse starts as 2, which is neither on nor off, so one that is not set shows. */
const FUSE_WIRE = `${FUSE_SENTINEL}\x01\x08${"2".repeat(8)}`;

/** Gives how electron-builder ended. The app is in `folder`/linux-unpacked. */
export function pack(folder: string, ...flags: string[]) {
  const standIn = join(folder, "electron");
  mkdirSync(join(standIn, "resources"), { recursive: true });
  writeFileSync(join(standIn, "electron"), FUSE_WIRE, { mode: 0o755 });
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [
      join(import.meta.dirname, "../../scripts/dist.js"),
      "--linux",
      "--dir",
      `--config.electronDist=${standIn}`,
      `--config.directories.output=${folder}`,
      ...flags,
    ],
    { encoding: "utf8" },
  );
  return { status, output: stdout + stderr };
}

/** Like Electron, the new binary is Node only when it is told to be. */
export function replaceWithNode(binary: string, node: string) {
  writeFileSync(
    binary,
    `#!/bin/sh
[ "$ELECTRON_RUN_AS_NODE" = 1 ] || { echo "This would open the window." >&2; exit 1; }
exec '${node}' "$@"
`,
  );
}
