import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { isJsonObject } from "../runtime/json.ts";
import type { Gene } from "./genes.ts";
import { parseJson, parseJsonAs } from "./json-files.ts";
import { readProjectText } from "./text-files.ts";

export const CLOUD_MANIFEST = ".cloud-manifest.json";
const CLAWHUB_ORIGIN = ".clawhub-origin.json";

/** Whether a gene came from a registry or ClawHub. Only a manifest that says "published here" clears it. */
export function isInstalled(root: string, { dir, phenotype }: Gene): boolean {
  if (phenotype.source === "clawhub" || phenotype.clawhub !== undefined)
    return true;
  if (existsSync(join(root, dir, CLAWHUB_ORIGIN))) return true;
  const file = `${dir}/${CLOUD_MANIFEST}`;
  try {
    const text = readProjectText(root, file);
    if (text === undefined) return false;
    const manifest = parseJson({ file, text });
    return (
      !isJsonObject(manifest) ||
      "installed_at" in manifest ||
      !manifest.published_at
    );
  } catch {
    return true;
  }
}

/** Rotifer's own tools write only the first three, and one of the two times. */
export const CloudManifest = z.object({
  cloud_id: z.string(),
  owner: z.string(),
  version: z.string(),
  installed_at: z.string().optional(),
  published_at: z.string().optional(),
  /** The name that it is published under, which its folder need not have. */
  name: z.string().optional(),
  owner_id: z.string().optional(),
  /** Only ever compared with the user's registry: a project file names no address to ask. */
  registry: z.string().optional(),
  wasm_hash: z.string().optional(),
});
export type CloudManifest = z.infer<typeof CloudManifest>;

/** Undefined if there is none, or it does not load. */
export function readCloudManifest(
  root: string,
  dir: string,
): CloudManifest | undefined {
  const file = `${dir}/${CLOUD_MANIFEST}`;
  if (!existsSync(join(root, file))) return undefined;
  try {
    const text = readProjectText(root, file) ?? "";
    return parseJsonAs(CloudManifest, { file, text }, "");
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}

/** The hash of the published artifact that an installed gene runs, whatever source lies beside it. */
export function pinnedHash(root: string, dir: string): string | undefined {
  const manifest = readCloudManifest(root, dir);
  return manifest?.installed_at ? manifest.wasm_hash : undefined;
}

export function checkNotPinned(
  root: string,
  { name, dir }: Pick<Gene, "name" | "dir">,
): void {
  if (pinnedHash(root, dir) === undefined) return;
  fail(
    "installed-edited",
    `${name} is installed, and runs the code that was published`,
    {
      hint: `write a rival under another name, or make it your own with \`rotifer fork ${name}\``,
    },
  );
}
