/**
 * An app may be moved, and a version manager removes old Nodes. So a config
 * names a script in the user's folder, the relay, which finds the installation.
 */
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeAtomically } from "../project/atomic-write.ts";
import { readBytes } from "../project/text-files.ts";
import type { User } from "../project/user.ts";
import type { Machine } from "./clients.ts";
import { isPassing, relayScript } from "./relay-scripts.ts";
import {
  startsWith,
  type McpLauncher,
  type ServerCommand,
} from "./server-entry.ts";

export interface Installed {
  user: User;
  machine: Machine;
  launcher: McpLauncher;
}

/** Undefined for an installation that needs none. */
export function relayOf({
  user,
  machine,
  launcher,
}: Installed): { path: string; text: string } | undefined {
  const installation = launcher.installation?.();
  const script =
    installation && relayScript(installation, machine.platform, user.home);
  return (
    script && {
      path: join(user.stateDir, "launchers", script.name),
      text: script.text,
    }
  );
}

export function writeRelay(installed: Installed): void {
  const relay = relayOf(installed);
  if (!relay) return;
  const { path, text } = relay;
  if (readBytes(path, path)?.toString() === text) return;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, text, { mode: 0o700 });
}

/** Points a relay that is in use at this app, unless the app is only being tried. */
export function followApp(installed: Installed): void {
  const app = installed.launcher.installation?.();
  const relay = relayOf(installed);
  if (app?.kind !== "app" || isPassing(app.command)) return;
  if (relay && existsSync(relay.path)) writeRelay(installed);
}

/** What to put in a config. It works once `writeRelay` has been called. */
export function lastingCommand(installed: Installed): ServerCommand {
  // First, since it refuses for a copy that no config should name.
  const direct = installed.launcher.command();
  const relay = relayOf(installed);
  return relay ? { command: relay.path, args: ["mcp"] } : direct;
}

/** The part of an entry that starts this installation, directly or by its relay. */
export function ownCommandIn(
  installed: Installed,
  found: ServerCommand,
): ServerCommand | undefined {
  const hasRelay = existsSync(relayOf(installed)?.path ?? "");
  return [
    installed.launcher.command(),
    ...(hasRelay ? [lastingCommand(installed)] : []),
  ].find((own) => startsWith(found, own));
}
