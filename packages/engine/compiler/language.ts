/** What a gene is made from. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import {
  ARTIFACT_FILE,
  CARGO_FILE,
  MODULE_FILE,
  type Gene,
} from "../project/genes.ts";
import { isInstalled } from "../project/installed.ts";
import { readProjectBytes } from "../project/text-files.ts";
import { SOURCE_MAP_SECTION } from "../runtime/sandbox/source-positions.ts";

export const Language = z.enum(["ts", "rust", "wasm"]);
export type Language = z.infer<typeof Language>;

/** Marks an artifact that cargo built for us, which is void once its crate changes. */
export const CRATE_SECTION = "workbench.crate";

/**
 * For a gene with no other source. A module beside a crate that the user built
 * and gave, or that was installed with it, is taken as it is.
 */
export function isCrate(root: string, gene: Gene): boolean {
  const has = (name: string): boolean => existsSync(join(root, gene.dir, name));
  if (!has(CARGO_FILE) || has(MODULE_FILE)) return false;
  const artifact = readProjectBytes(root, `${gene.dir}/${ARTIFACT_FILE}`);
  if (!artifact) return true;
  const isOurs = [CRATE_SECTION, SOURCE_MAP_SECTION].some((name) =>
    artifact.includes(name),
  );
  return isOurs && !isInstalled(root, gene);
}
