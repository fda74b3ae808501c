import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { saveWithGrants } from "../permissions/carry-grants.ts";
import { keepDraftFolders, recoverFolder } from "../project/draft-folders.ts";
import {
  discardDraft,
  Draft,
  listDrafts,
  moveDrafts,
  saveDraft,
} from "../project/drafts.ts";
import { trashSlot } from "../project/gene-folders.ts";
import { resolveInside } from "../project/paths.ts";
import { hasDotSegment, pathWithin } from "../runtime/path-steps.ts";
import {
  decodeText,
  readProjectBytes,
  saveProjectText,
} from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import { operation } from "./operation.ts";

export const Path = z
  .string()
  .min(1)
  .refine((path) => !path.includes("\0"), "must not hold a null character")
  .describe("Relative to the project, with forward slashes.");
const Version = z.string().describe("Identifies the contents of a file.");

/** The editor has no business in .git, .env or .rotifer. */
function checkEditable(root: string, path: string): void {
  if (!hasDotSegment(pathWithin(root, resolveInside(root, path)) ?? "."))
    return;
  fail("outside-project", `${path} is a dot-file, or in a dot-folder`, {
    hint: "open it in another editor",
  });
}

/** Moves a file with its unsaved edits, never over another. */
function moveFile(
  { project: { root }, store, user }: Workspace,
  from: string,
  to: string,
): void {
  store.exclusively(() => {
    const source = resolveInside(root, from);
    const target = resolveInside(root, to);
    if (!statSync(source, { throwIfNoEntry: false })?.isFile()) {
      fail("not-found", `there is no file ${from}`, {
        hint: "it may have been moved or deleted",
      });
    }
    if (existsSync(target)) {
      fail("already-exists", `${to} already exists`, {
        hint: "rename or delete that one first",
      });
    }
    mkdirSync(dirname(target), { recursive: true });
    renameSync(source, target);
    moveDrafts(user, root, from, to);
  });
}

function trashedFile(trashId: string): string {
  return `${trashSlot(trashId)}.file`;
}

export const fileOperations = {
  "file.read": operation({
    description: "Read a text file of the project.",
    effect: "reads",
    input: z.strictObject({ path: Path }),
    output: z.object({ text: z.string(), version: Version }),
    run({ path }, context) {
      const { root } = context.open().project;
      checkEditable(root, path);
      const bytes =
        readProjectBytes(root, path) ??
        fail("not-found", `there is no file ${path}`, {
          hint: "it may have been moved or deleted",
        });
      return { text: decodeText(bytes, path), version: sha256(bytes) };
    },
  }),

  "file.write": operation({
    description:
      "Save a text file of the project, unless it has changed since it was read, and drop its draft.",
    effect: "writes",
    input: z.strictObject({
      path: Path,
      text: z.string(),
      baseVersion: Version.nullable().describe(
        "The version being replaced; null for a new file.",
      ),
    }),
    output: z.object({ version: Version }),
    run({ path, text, baseVersion }, context) {
      const workspace = context.open();
      const { project, store, user } = workspace;
      checkEditable(project.root, path);
      const save = (): { version: string } =>
        store.exclusively(() => {
          const old = readProjectBytes(project.root, path);
          if ((old ? sha256(old) : null) !== baseVersion) {
            fail(
              "changed-on-disk",
              `${path} has changed on disk since it was opened`,
              {
                hint: "compare the two, then save again",
              },
            );
          }
          const bytes = saveProjectText(project.root, path, text);
          discardDraft(user, project.root, path);
          keepDraftFolders(workspace);
          return { version: sha256(bytes) };
        });
      // Only in the window is a person known to be the one who saves.
      return context.caller === "window"
        ? saveWithGrants(workspace, path, save)
        : save();
    },
  }),

  "file.rename": operation({
    description: "Rename or move a file. Its unsaved edits follow it.",
    effect: "writes",
    input: z.strictObject({ path: Path, to: Path }),
    output: z.object({}),
    run({ path, to }, context) {
      const workspace = context.open();
      for (const one of [path, to]) checkEditable(workspace.project.root, one);
      moveFile(workspace, path, to);
      return {};
    },
  }),

  "file.delete": operation({
    description: "Move a file to the project's trash, with its unsaved edits.",
    effect: "writes",
    input: z.strictObject({ path: Path }),
    output: z.object({ trashId: z.string() }),
    run({ path }, context) {
      const workspace = context.open();
      checkEditable(workspace.project.root, path);
      const trashId = randomUUID();
      moveFile(workspace, path, trashedFile(trashId));
      return { trashId };
    },
  }),

  "file.restore": operation({
    description: "Undo the deletion of a file.",
    effect: "writes",
    input: z.strictObject({ trashId: z.uuid(), path: Path }),
    output: z.object({}),
    run({ trashId, path }, context) {
      const workspace = context.open();
      checkEditable(workspace.project.root, path);
      moveFile(workspace, trashedFile(trashId), path);
      return {};
    },
  }),

  "draft.recoverFolder": operation({
    description:
      "Put back the files of a gene that was deleted while it had unsaved edits.",
    effect: "writes",
    input: z.strictObject({ dir: Path }),
    output: z.object({ paths: z.array(z.string()) }),
    run: ({ dir }, context) => ({ paths: recoverFolder(context.open(), dir) }),
  }),

  "draft.list": operation({
    description: "The unsaved edits that are kept for this project.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ drafts: z.array(Draft) }),
    run(_input, context) {
      const drafts = listDrafts(context.user, context.open().project.root);
      // The drafts of deleted genes wait with them in the trash.
      return { drafts: drafts.filter(({ path }) => !hasDotSegment(path)) };
    },
  }),

  "draft.save": operation({
    description:
      "Keep an unsaved edit, outside the project, so that it survives a crash.",
    effect: "writes",
    input: z.strictObject(Draft.shape),
    output: z.object({}),
    run(draft, context) {
      saveDraft(context.user, context.open().project.root, draft);
      keepDraftFolders(context.open());
      return {};
    },
  }),

  "draft.discard": operation({
    description: "Forget an unsaved edit.",
    effect: "writes",
    input: z.strictObject({ path: Path }),
    output: z.object({}),
    run({ path }, context) {
      discardDraft(context.user, context.open().project.root, path);
      keepDraftFolders(context.open());
      return {};
    },
  }),
};
