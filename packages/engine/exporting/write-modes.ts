/** Decides, file by file, what an export may write into a folder. */
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../project/atomic-write.ts";
import { fail } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import type { WriteMode, WriteReport } from "./report.ts";
import {
  ENTRY_FILE,
  fingerprintOf,
  INDEX_FILE,
  type ReadPart,
} from "./served/format.ts";
import { folderReader } from "./served/index-file.ts";
import { jsonFile, type Files } from "./server-files.ts";

export const MANIFEST_FILE = ".mcp-gen-manifest.json";

const Manifest = z.object({
  manifestVersion: z.literal(1),
  files: z.array(z.object({ path: z.string(), fingerprint: z.string() })),
});

export interface WritePlan {
  report: WriteReport;
  /** In the order of writing. */
  writes: Files;
  /** The folder as it will be. */
  after: ReadPart;
  warnings: string[];
}

function refuse(path: string, why: string): never {
  return fail(
    "outside-project",
    `${JSON.stringify(path)} ${why}, so nothing was written`,
    {
      hint: `remove it from the folder or from ${MANIFEST_FILE}, or export to another folder`,
    },
  );
}

function checkStaysInside(path: string): void {
  if (/^[\\/]|^\w:|(^|[\\/])\.\.([\\/]|$)|\0/.test(path))
    refuse(path, "leaves the server's folder");
}

/** Even a link that stays inside would have another file written than the one that is reported. */
function checkWay(root: string, path: string): void {
  checkStaysInside(path);
  const steps = path.split("/");
  for (let count = 0; count <= steps.length; count++) {
    const way = steps.slice(0, count).join("/");
    const stats = lstatSync(join(root, way), { throwIfNoEntry: false });
    if (!stats) return;
    if (stats.isSymbolicLink()) refuse(way, "is a link");
    const isLast = count === steps.length;
    if (isLast ? stats.isFile() : stats.isDirectory()) continue;
    fail(
      "bad-file",
      `${way || root} is not a ${isLast ? "file" : "folder"}, so nothing was written`,
      {
        hint: "move it aside, or export to another folder",
      },
    );
  }
}

function parseManifest(bytes: Buffer): Map<string, string> | undefined {
  try {
    const { files } = Manifest.parse(
      JSON.parse(new TextDecoder().decode(bytes)),
    );
    return new Map(files.map(({ path, fingerprint }) => [path, fingerprint]));
  } catch {
    return undefined;
  }
}

export function planWrites(
  root: string,
  files: Files,
  mode: WriteMode,
): WritePlan {
  for (const path of [...files.keys(), MANIFEST_FILE]) checkWay(root, path);
  const read = folderReader(root);
  const oldManifest = read(MANIFEST_FILE);
  const recorded = oldManifest && parseManifest(oldManifest);
  for (const path of recorded?.keys() ?? []) checkStaysInside(path);
  const wasExported = !recorded && read(ENTRY_FILE) && read(INDEX_FILE);

  const report: WriteReport = {
    added: [],
    refreshed: [],
    preserved: [],
    conflicts: [],
    orphaned: [],
    replaced: [],
  };
  const writes: Files = new Map();
  const next: z.infer<typeof Manifest>["files"] = [];
  const sorted = [...files].sort(([one], [other]) => (one < other ? -1 : 1));
  for (const [path, bytes] of sorted) {
    const fingerprint = fingerprintOf(path, bytes);
    const present = read(path);
    const found = present && fingerprintOf(path, present);
    const old = recorded?.get(path);
    // One that already holds the new contents may be from an export that was interrupted.
    const isOurs = found === old || found === fingerprint;
    if (present && !isOurs && mode === "additive") {
      report[wasExported ? "preserved" : "conflicts"].push(path);
      if (old !== undefined) next.push({ path, fingerprint: old });
      continue;
    }
    next.push({ path, fingerprint });
    if (found !== fingerprint) writes.set(path, bytes);
    if (!present) report.added.push(path);
    else if (mode === "additive" && old === undefined)
      report.preserved.push(path);
    else report.refreshed.push(path);
    if (present && !isOurs) report.replaced.push(path);
  }
  report.orphaned = [...(recorded?.keys() ?? [])]
    .filter((path) => !files.has(path))
    .filter((path) => lstatSync(join(root, path), { throwIfNoEntry: false }))
    .sort();

  const warnings: string[] = [];
  if (oldManifest && !recorded) {
    const copy = `${MANIFEST_FILE}.${sha256(oldManifest).slice(0, 8)}.old`;
    checkWay(root, copy);
    if (!read(copy)) writes.set(copy, oldManifest);
    warnings.push(
      `${MANIFEST_FILE} could not be read, so it counts as none; its text is kept in ${copy}`,
    );
  }
  writes.set(MANIFEST_FILE, jsonFile({ manifestVersion: 1, files: next }));
  return {
    report,
    writes,
    warnings,
    after: (path) => writes.get(path) ?? read(path),
  };
}

export function carryOut(root: string, { writes }: WritePlan): void {
  for (const [path, bytes] of writes)
    writeAtomically(join(root, path), bytes, { fsync: false });
}
