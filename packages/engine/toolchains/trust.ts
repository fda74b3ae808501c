/**
 * Whether a person lets a project's build tools run. They run outside the
 * sandbox, so the answer is the user's own, and is kept outside every project.
 */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readUserFile, writeUserFile } from "../project/user.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";

export type Place = Pick<Workspace, "project" | "user">;

const Trust = z.object({ project: z.string(), trustedAt: z.string() });

/** By the project's real path: neither a copy of it nor a project inside it is covered. */
function fileOf({ project }: Place): string {
  return join("trusted", `${sha256(project.root).slice(0, 32)}.json`);
}

/** An ISO time; null if the project is not trusted. */
export function trustedAt(place: Place): string | null {
  return readUserFile(place.user, fileOf(place), Trust)?.trustedAt ?? null;
}

export function giveTrust(place: Place): void {
  if (trustedAt(place) !== null) return;
  writeUserFile(place.user, fileOf(place), {
    project: place.project.root,
    trustedAt: new Date().toISOString(),
  });
}

export function trustFile(place: Place): string {
  return join(place.user.stateDir, fileOf(place));
}

export function revokeTrust(place: Place): void {
  rmSync(trustFile(place), { force: true });
}

export function requireTrust(place: Place, tool: string): void {
  if (trustedAt(place) !== null) return;
  fail(
    "project-not-trusted",
    `this needs ${tool}, which runs outside the sandbox, and the project is not trusted`,
    {
      hint: "a person must allow it: run `rotifer trust`, or choose Trust in the window",
    },
  );
}
