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

export const Language = z.enum(["ts", "rust", "wasm"]);
export type Language = z.infer<typeof Language>;

/**
 * For a gene with no JavaScript source. A module beside a crate is one that the
 * user built and gave, and is taken as it is. So is an installed artifact.
 */
export function isCrate(root: string, gene: Gene): boolean {
  const has = (name: string): boolean => existsSync(join(root, gene.dir, name));
  if (!has(CARGO_FILE) || has(MODULE_FILE)) return false;
  return !(has(ARTIFACT_FILE) && isInstalled(root, gene));
}
