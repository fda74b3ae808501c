/** Writes agents, genes and champions out as an MCP server that stands alone. */
import { basename, resolve } from "node:path";
import type { z } from "zod";
import { describeIssue } from "../project/json-files.ts";
import { realPath } from "../project/paths.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { requireConsent, type Consent } from "./consent.ts";
import { Gathered } from "./gather.ts";
import { checkFolder, checkNoSecrets } from "./guards.ts";
import { offlineCases } from "./offline-cases.ts";
import { projectFiles } from "./project-files.ts";
import { unlistedIn } from "./reach.ts";
import { readmeOf } from "./readme.ts";
import { ExportRequest, type ExportReport, type Reach } from "./report.ts";
import {
  ENTRY_FILE,
  INDEX_FILE,
  README_FILE,
  strayParts,
  type ReadPart,
  type ServerIndex,
} from "./served/format.ts";
import { Parts } from "./served/parts.ts";
import { CASES_FILE } from "./served/rehearsal.ts";
import { jsonFile, serverFiles } from "./server-files.ts";
import { carryOut, planWrites } from "./write-modes.ts";

function parseRequest(asked: unknown): ExportRequest {
  const parsed = ExportRequest.safeParse(asked, { reportInput: true });
  return (
    parsed.data ??
    fail("bad-argument", describeIssue(parsed.error).text, {
      hint: "correct it and try again",
    })
  );
}

/** By path, why each kept file does not fit the files around it. */
function disagreements(
  index: ServerIndex,
  after: ReadPart,
  reach: Reach[],
): Map<string, string> {
  const found = new Map<string, string>();
  for (const path of strayParts(
    { ...index.parts, [INDEX_FILE]: index.revision },
    after,
  )) {
    const effect =
      path === INDEX_FILE
        ? "the server lists its old tools, and refuses those that changed"
        : "the tools that need it refuse to run";
    found.set(path, `is not from this export, so ${effect}`);
  }
  if (!after(ENTRY_FILE)?.includes("runtime/server/main.js"))
    found.set(ENTRY_FILE, "does not start the exported server");
  const unlisted = unlistedIn(after(README_FILE)?.toString() ?? "", reach);
  if (unlisted.length > 0)
    found.set(
      README_FILE,
      `does not list ${unlisted.join(", ")}, which the server reaches`,
    );
  return found;
}

/**
 * The workspace may be any, such as a scratch one. Nothing is written unless
 * every tool resolves, and no gene runs live.
 */
export async function exportServer(
  workspace: Workspace,
  asked: z.input<typeof ExportRequest>,
  consent: Consent = {},
): Promise<ExportReport> {
  const request = parseRequest(asked);
  const { description, transport, mode, dryRun } = request;
  const path = realPath(resolve(request.out));
  const name = request.name ?? basename(path);
  checkFolder(workspace, path);

  const gathered = await Gathered.of(workspace, request.tools);
  const { preview } = gathered;
  const { limits } = workspace.project;
  const { files, index } = serverFiles(gathered, {
    name,
    description,
    transport,
    limits,
  });
  const parts = new Parts(index, (file) => files.get(file));
  const tested = await offlineCases(workspace, gathered, parts);
  files.set(CASES_FILE, jsonFile(tested.cases));
  const texts = {
    ...projectFiles(index, gathered),
    [README_FILE]: readmeOf(index, gathered, preview, request.notes),
  };
  for (const [file, text] of Object.entries(texts))
    files.set(file, Buffer.from(text));
  checkNoSecrets(workspace, gathered, files);

  // Nothing is awaited from here on, so the folder is written as it was seen.
  workspace.signal?.throwIfAborted();
  const plan = planWrites(path, files, mode);
  if (workspace.caller === "mcp" && !dryRun)
    requireConsent(path, { files, writes: plan.writes }, gathered, consent);
  const stray = disagreements(index, plan.after, preview.reach);
  const ignoresEnv = /^\/?\*?\.env\*?\s*$/m.test(
    plan.after(".gitignore")?.toString() ?? "",
  );
  if (!dryRun) carryOut(path, plan);
  return {
    ...{ path, name, transport, mode },
    ...preview,
    ...plan.report,
    disagreeing: [...stray.keys()],
    warnings: [
      ...[...stray].map(([file, why]) => `${file} was kept, and ${why}`),
      ...(ignoresEnv
        ? []
        : [".gitignore was kept, and does not keep .env out of Git"]),
      ...plan.warnings,
      ...preview.warnings,
      ...tested.warnings,
    ],
  };
}
