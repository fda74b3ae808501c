/** Unsaved edits, kept with the user so that they outlive a crash. */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { expectedFailure } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import { readUserFile, writeUserFile, type User } from "./user.ts";

export const Draft = z.object({
  path: z.string(),
  text: z.string(),
  baseVersion: z
    .string()
    .nullable()
    .describe("The version of the file that the edit began from; null if new."),
});
export type Draft = z.infer<typeof Draft>;

function folderFor(root: string): string {
  return join("drafts", sha256(root));
}

function fileFor(root: string, path: string): string {
  return join(folderFor(root), `${sha256(path)}.json`);
}

export function listDrafts(user: User, root: string): Draft[] {
  const folder = join(user.stateDir, folderFor(root));
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => {
      try {
        return readUserFile(user, join(folderFor(root), name), Draft) ?? [];
      } catch (error) {
        // A damaged one stays where it is, and hides no other.
        expectedFailure(error);
        return [];
      }
    });
}

export function saveDraft(user: User, root: string, draft: Draft): void {
  writeUserFile(user, fileFor(root, draft.path), draft);
}

export function discardDraft(user: User, root: string, path: string): void {
  rmSync(join(user.stateDir, fileFor(root, path)), { force: true });
}

/** Lets the drafts of a folder, or of one file, follow it to its new name. */
export function moveDrafts(
  user: User,
  root: string,
  from: string,
  to: string,
): void {
  for (const draft of listDrafts(user, root)) {
    if (!`${draft.path}/`.startsWith(`${from}/`)) continue;
    saveDraft(user, root, {
      ...draft,
      path: to + draft.path.slice(from.length),
    });
    discardDraft(user, root, draft.path);
  }
}
