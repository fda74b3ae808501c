/** From a text of workflows to a server that stands alone, with no project in between. */
import { join } from "node:path";
import { exportServer } from "../exporting/export-server.ts";
import { checkFolder } from "../exporting/guards.ts";
import type { ReadmeNote } from "../exporting/report.ts";
import type { Reader } from "../openapi/load-apis.ts";
import { secretValue } from "../permissions/secrets.ts";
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

function addressWarnings({ genes }: Compiled, { user }: Reader): string[] {
  const warnings = genes.flatMap(({ origin: { addressVariable, address } }) => {
    const set = secretValue(user, addressVariable)?.trim().replace(/\/+$/, "");
    return set && set !== address
      ? `your ${addressVariable} is not written into the server, which calls ${address} until its own .env sets that`
      : [];
  });
  return [...new Set(warnings)];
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
  installWorkflows(scratch, compiled, false);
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
    { allowed, isCodeOurs: true },
  );
  return {
    ...report,
    endpoints: compiled.genes.map(({ origin }) => origin.operation),
    corrected: compiled.corrected,
    advice: compiled.warnings,
    warnings: [
      ...compiled.notes,
      ...addressWarnings(compiled, reader),
      ...report.warnings,
    ],
  };
}
