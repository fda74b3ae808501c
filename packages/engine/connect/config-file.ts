/** Reads and writes a client's config, which is not ours and may hold other servers' keys. */
import { randomBytes } from "node:crypto";
import { accessSync, constants, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import stripJsonComments from "strip-json-comments";
import { nodeAt } from "../project/json-edits.ts";
import { parseJson } from "../project/json-files.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import { decodeText, readBytes } from "../project/text-files.ts";
import type { User } from "../project/user.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { isJsonObject } from "../runtime/json.ts";
import { SERVER_NAME } from "./server-entry.ts";

const LEFT_ALONE =
  "the file was left as it is; correct it, or add what `rotifer connect --print` gives by hand";

export interface ConfigFile {
  path: string;
  /** Undefined if there is no file. */
  bytes: Buffer | undefined;
  /** Holds an object, even if the file is missing or empty. */
  text: string;
  /** Undefined if we have none. */
  entry: unknown;
}

function parse(file: string, text: string): unknown {
  try {
    return parseJson({ file, text });
  } catch (error) {
    const { reason, message, location } = expectedFailure(error);
    // Not as a location, whose excerpt could show a key.
    const place = location
      ? `, at line ${location.line}, column ${location.column}`
      : "";
    return fail(reason, message + place, { hint: LEFT_ALONE });
  }
}

/** Of a key that is there twice, we would change the first and the client would read the last. */
function isRepeated(text: string, path: string[]): boolean {
  const members = nodeAt(text, path.slice(0, -1))?.children ?? [];
  return (
    members.filter(({ children }) => children?.[0]?.value === path.at(-1))
      .length > 1
  );
}

export function readConfig(path: string, key: string): ConfigFile {
  const bytes = readBytes(path, path);
  const found = bytes ? decodeText(bytes, path) : "";
  const isBlank = stripJsonComments(found).trim() === "";
  const text = isBlank ? `${found.trimEnd()}\n{}\n`.trimStart() : found;
  const refuse = (problem: string): never =>
    fail("bad-file", `${path} ${problem}`, { hint: LEFT_ALONE });

  const config = parse(path, text);
  if (!isJsonObject(config)) return refuse("does not hold a JSON object");
  const servers = config[key] ?? {};
  if (!isJsonObject(servers))
    return refuse(`has a "${key}" that is not an object`);
  for (const place of [[key], [key, SERVER_NAME]]) {
    if (isRepeated(text, place)) refuse(`has "${place.join(".")}" twice`);
  }
  return { path, bytes, text, entry: servers[SERVER_NAME] };
}

/** Kept with the user's own files, so that no copy of a key lands where Git sees it. */
function backUp(
  user: User,
  label: string,
  path: string,
  bytes: Buffer,
): string {
  const folder = join(user.stateDir, "backups");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const time = new Date().toISOString().replace(/[-:]|\..*/g, "");
  const name = [
    label,
    time,
    randomBytes(3).toString("hex"),
    basename(path).replace(/^\./, ""),
  ];
  const backup = join(folder, name.join("-"));
  writeAtomically(backup, bytes, { mode: 0o600 });
  return backup;
}

export interface Written {
  /** Null if there was no file. */
  backup: string | null;
  /** Puts the file back, unless it has changed again. Says whether it did. */
  undo(): boolean;
}

export function writeConfig(
  user: User,
  label: string,
  { path, bytes }: ConfigFile,
  text: string,
): Written {
  // Replacing a file would get past its being read-only.
  if (bytes) accessSync(path, constants.W_OK);
  const backup = bytes ? backUp(user, label, path, bytes) : null;
  const mark = bytes?.toString().startsWith("\ufeff") ? "\ufeff" : "";
  const written = Buffer.from(mark + text);
  writeAtomically(path, written, bytes ? {} : { mode: 0o600 });
  return {
    backup,
    undo() {
      if (!readBytes(path, path)?.equals(written)) return false;
      if (bytes) writeAtomically(path, bytes);
      else rmSync(path);
      return true;
    },
  };
}
