/** From a text of workflows to a server that stands alone, with no project in between. */
import { join } from "node:path";
import { exportServer } from "../exporting/export-server.ts";
import { checkFolder } from "../exporting/guards.ts";
import type { Reach, ReadmeNote } from "../exporting/report.ts";
import type { Reader } from "../openapi/load-apis.ts";
import { geneNameProblem } from "../presentation/names.ts";
import { realPath } from "../project/paths.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { compileWorkflows, requireNoErrors, type Compiled } from "./compile.ts";
import { installWorkflows } from "./install.ts";
import { folderNameOf } from "./parse.ts";
import type { Generated, Generation } from "./reports.ts";

function folderFor(name: string, out: string, { caller }: Reader): string {
  const problem = geneNameProblem(name);
  if (problem)
    fail("bad-argument", `the project's name ${problem}`, {
      hint: "change PROJECT",
    });
  const path = realPath(join(out, name));
  // An assistant's `out` has been confined, but a link in it could still lead anywhere.
  if (caller === "mcp" && pathWithin(realPath(out), path) === undefined) {
    fail("outside-project", `${join(out, name)} is a link to another folder`, {
      hint: "change PROJECT, or name another folder",
    });
  }
  return path;
}

function readmeNotes({ genes }: Compiled): ReadmeNote[] {
  const items = [
    ...new Set(genes.flatMap(({ origin }) => origin.permissions ?? [])),
  ].sort();
  const text =
    "Its account is likely to need these. Nothing here enforces them.";
  return items.length > 0 ? [{ title: "Permissions", text, items }] : [];
}

function requireAllowed(
  reach: Reach[],
  allowed: string[],
  folder: string,
): true {
  const asked = reach.map(({ subject, use }) => `${subject}: ${use}`);
  if (asked.every((one) => allowed.includes(one))) return true;
  const subjects = [...new Set(reach.map(({ subject }) => subject))];
  return fail(
    "not-granted",
    `the server in ${folder} would newly use ${subjects.join(", ")}, so nothing was written`,
    {
      hint: "generate into a new folder, or have the user run `rotifer generate`",
      details: asked,
    },
  );
}

/** `own` is the user's project, if there is one. Nothing is written into it but what `out` names. */
export async function generateServer(
  scratch: Workspace,
  own: Workspace | undefined,
  { out, allowed, transport, mode, dryRun, ...text }: Generation,
): Promise<Generated> {
  const { user, caller, signal } = scratch;
  const reader = own ?? { user, caller, signal };
  const compiled = await compileWorkflows(scratch, text, reader);
  requireNoErrors(compiled);
  const name = folderNameOf(compiled.name);
  const path = folderFor(name, out, reader);
  if (own) checkFolder(own, path);
  installWorkflows(scratch.project, compiled, false);
  const report = await exportServer(
    scratch,
    {
      ...{ transport, mode, dryRun },
      out: path,
      name,
      description: compiled.description,
      tools: compiled.workflows.map(({ name }) => ({
        kind: "agent",
        name,
        toolName: name,
      })),
      notes: readmeNotes(compiled),
    },
    {
      isCodeOurs: true,
      allow: (reach, folder) =>
        Promise.resolve(requireAllowed(reach, allowed, folder)),
    },
  );
  return {
    ...report,
    endpoints: compiled.genes.map(({ origin }) => origin.operation),
    corrected: compiled.corrected,
    advice: compiled.warnings,
    warnings: [...compiled.notes, ...report.warnings],
  };
}
