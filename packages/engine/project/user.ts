/** What belongs to the person, and is kept outside every project. */
import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import type { Limits } from "../runtime/limits.ts";
import { formatJson, parseJsonAs } from "./json-files.ts";
import { DEFAULT_CEILINGS, LimitSettings } from "./limit-settings.ts";
import {
  failToWrite,
  writeAtomically,
  writeSuccessor,
} from "./atomic-write.ts";
import { decodeText, readBytes } from "./text-files.ts";
import { temporaryPath } from "./temporary.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";

export interface User {
  home: string;
  /** `~/.rotifer` */
  stateDir: string;
}

export function currentUser(home = homedir()): User {
  return { home, stateDir: join(home, ".rotifer") };
}

export function expandHome(user: User, path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => user.home);
}

/** Only the user can look into it. */
export function makeStateDir(user: User): void {
  mkdirSync(user.stateDir, { recursive: true, mode: 0o700 });
}

/** Undefined when there is no such file. */
export function readUserFile<T>(
  user: User,
  name: string,
  schema: z.ZodType<T>,
): T | undefined {
  const file = join(user.stateDir, name);
  const bytes = readBytes(file, file);
  if (!bytes) return undefined;
  const source = { file, text: decodeText(bytes, file) };
  return parseJsonAs(schema, source, "correct the file, or remove it");
}

/** The entries of a file of secrets. Its failures quote nothing from it; `hint` says how to mend it. */
export function readSecretFile<T>(
  user: User,
  name: string,
  entry: z.ZodType<T>,
  hint: string,
): Map<string, T> {
  try {
    const entries = readUserFile(user, name, z.record(z.string(), entry));
    return new Map(Object.entries(entries ?? {}));
  } catch (error) {
    const { reason, location } = expectedFailure(error);
    if (!location) throw error;
    return fail(
      reason,
      `${location.file} is damaged at line ${location.line}`,
      { hint },
    );
  }
}

/** Only the user can read what this writes. */
export function writeUserFile(user: User, name: string, value: unknown): void {
  makeStateDir(user);
  writeAtomically(join(user.stateDir, name), formatJson(value), {
    mode: 0o600,
  });
}

const Settings = z.looseObject({ ceilings: LimitSettings.optional() });

export function readCeilings(user: User): Limits {
  const settings = readUserFile(user, "workbench.json", Settings);
  return { ...DEFAULT_CEILINGS, ...settings?.ceilings };
}

export const SEAL_KEY_BYTES = 32;

function makeSealKey(user: User, file: string): void {
  makeStateDir(user);
  const draft = temporaryPath(user.stateDir);
  try {
    writeSuccessor(draft, file, randomBytes(SEAL_KEY_BYTES), { mode: 0o600 });
    // Unlike a rename, a link fails if another process has just made the key.
    linkSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The secret with which this user's builds and results are told from others'. */
export function readSealKey(user: User): Buffer {
  const file = join(user.stateDir, "seal.key");
  try {
    if (!existsSync(file)) makeSealKey(user, file);
  } catch (error) {
    if (!existsSync(file)) failToWrite(error, file);
  }
  const key = readFileSync(file);
  // Anyone could forge a seal with a key that was cut short.
  if (key.length < SEAL_KEY_BYTES) {
    fail("bad-file", `${file} is damaged`, {
      hint: "restore it, or remove it: genes are then measured again, and past runs are hidden",
    });
  }
  return key;
}
