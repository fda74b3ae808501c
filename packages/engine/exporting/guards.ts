/** Why an export must not be written. */
import { join } from "node:path";
import { valuesFor } from "../permissions/secrets.ts";
import { declarationOf } from "../project/declared-access.ts";
import {
  AGENTS_DIR,
  ARENA_DIR,
  isProject,
  STATE_DIR,
} from "../project/project.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import type { Gathered } from "./gather.ts";
import type { Files } from "./server-files.ts";

/** A shorter one, such as a password that is a word, would be found by chance. */
const LEAST_SECRET_LENGTH = 12;

export function checkFolder({ project, user }: Workspace, out: string): void {
  const reserved = [project.genesDir, AGENTS_DIR, ARENA_DIR, STATE_DIR]
    .filter((dir) => dir !== ".")
    .map((dir) => join(project.root, dir));
  const isTaken =
    isProject(out) ||
    [...reserved, user.stateDir].some(
      (dir) => pathWithin(dir, out) !== undefined,
    );
  if (!isTaken) return;
  fail("bad-argument", `${out} holds the workbench's own files`, {
    hint: "give the server a folder of its own",
  });
}

/** A secret that was typed into a source, a prompt or a case would ship with it. */
export function checkNoSecrets(
  workspace: Workspace,
  { genes }: Gathered,
  files: Files,
): void {
  const secrets = new Map<string, string>();
  for (const { gene } of genes.values()) {
    const { access } = declarationOf(workspace, gene);
    for (const [name, value] of valuesFor(workspace.user, access)) {
      const isPlain = access.variables.some(
        (one) => one.name === name && !one.secret,
      );
      if (!isPlain && value.length >= LEAST_SECRET_LENGTH)
        secrets.set(name, value);
    }
  }
  for (const [path, bytes] of files) {
    if (path.startsWith("runtime/")) continue;
    for (const [name, value] of secrets) {
      if (!bytes.includes(value)) continue;
      fail(
        "not-exportable",
        `${path} would hold the value of your secret ${name}`,
        {
          hint: "take it out of the source, the agent or the case; a gene gets it by declaring it",
        },
      );
    }
  }
}
