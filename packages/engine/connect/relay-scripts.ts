/** Shell scripts that find an installation again, after an upgrade or a move. */
import { posix } from "node:path";
import { sha256 } from "../runtime/sha256.ts";
import type { Installation } from "./server-entry.ts";

export const APP_RELAY = "rotifer-app";

export interface RelayScript {
  /** The same for every version and place of one installation. */
  name: string;
  text: string;
}

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A script runs with any PATH, so `search` may use only what the shell has built in. */
function scriptOf(name: string, search: string, advice: string): RelayScript {
  const text = `#!/bin/sh
# Rotifer Workbench wrote this file, and may write it again. It starts the
# workbench for configs and links that must outlast an upgrade or a move.
${search}
printf '%s\\n' ${shellWord(`Rotifer Workbench was not found. ${advice}`)} >&2
exit 127
`;
  return { name, text };
}

/** macOS may be running the app from its disk image, or from a random path that lasts for one launch. */
export function isPassing(command: string): boolean {
  return /^\/Volumes\/|\/AppTranslocation\//.test(command);
}

function appScript(
  command: string,
  platform: string,
  home: string,
): RelayScript {
  const inBundle = "Rotifer Workbench.app/Contents/Resources/bin/rotifer";
  const usual =
    platform === "darwin"
      ? ["/", home].map((top) => posix.join(top, "Applications", inBundle))
      : ["/opt/rotifer-workbench/resources/bin/rotifer"];
  const places = new Set(
    isPassing(command) ? [...usual, command] : [command, ...usual],
  );
  return scriptOf(
    APP_RELAY,
    `for app in ${[...places].map(shellWord).join(" ")}; do
  [ -x "$app" ] && exec "$app" "$@"
done`,
    "If you have moved the app, open it once.",
  );
}

/** SQLite's binary fits one major version of Node. */
const OPENS_SQLITE = `new (require("module").createRequire(process.argv[1])("better-sqlite3"))(":memory:")`;

function nodeScript({
  script,
  node,
  version,
}: Extract<Installation, { kind: "node" }>): RelayScript | undefined {
  // Version managers keep each Node in a folder that is named for its version.
  const start = node.lastIndexOf(version);
  const end = node.indexOf("/", start);
  if (start < 0 || end < 0) return undefined;
  const everyVersion = `${shellWord(node.slice(0, start))}*`;
  const binary = shellWord(node.slice(end));
  const nameFor = (text: string): string =>
    `rotifer-${sha256(text).slice(0, 8)}`;
  const advice =
    "Install it for the Node that you use now, or connect the client again.";

  // A global package is inside that folder, so each Node has its own copy.
  if (script.startsWith(node.slice(0, end + 1))) {
    const entry = shellWord(script.slice(end));
    return scriptOf(
      nameFor(everyVersion + entry),
      `latest=
for folder in ${everyVersion}; do
  [ -x "$folder"${binary} ] && [ -f "$folder"${entry} ] || continue
  [ -n "$latest" ] && [ "$latest"${entry} -nt "$folder"${entry} ] || latest=$folder
done
[ -n "$latest" ] && exec "$latest"${binary} "$latest"${entry} "$@"`,
      advice,
    );
  }
  return scriptOf(
    nameFor(script),
    `script=${shellWord(script)}
for node in ${shellWord(node)} ${everyVersion}${binary}; do
  [ -f "$script" ] &&
    "$node" -e ${shellWord(OPENS_SQLITE)} "$script" </dev/null >/dev/null 2>&1 &&
    exec "$node" "$script" "$@"
done`,
    advice,
  );
}

/** Undefined where the installation's own paths last. */
export function relayScript(
  installation: Installation,
  platform: NodeJS.Platform,
  home: string,
): RelayScript | undefined {
  // Not every client can start a batch file.
  if (platform === "win32") return undefined;
  return installation.kind === "app"
    ? appScript(installation.command, platform, home)
    : nodeScript(installation);
}
