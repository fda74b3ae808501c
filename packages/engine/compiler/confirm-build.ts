/** Tells a build that is out of date from one whose surroundings merely changed. */
import { join } from "node:path";
import type { Gene } from "../project/genes.ts";
import { CLOUD_MANIFEST, pinnedHash } from "../project/installed.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { findSkill } from "../skills/bundle-skill.ts";
import {
  currentBuild,
  lastBuild,
  recipeOf,
  saveBuild,
  type BuildRecord,
  type GoodBuild,
} from "./build-records.ts";
import { bundleEntry, findEntry, hashOfBundle } from "./compile-source.ts";
import { readPublished } from "./installed-build.ts";
import { SourceReader } from "./source-reader.ts";
import { isUnchanged, stamp } from "./stamps.ts";

function isEdited({ stamps, types }: GoodBuild): boolean {
  return [...stamps, ...(types?.stamps ?? [])].some(
    (one) => one[0] === "contents" && !isUnchanged(one),
  );
}

/** The record with the stamps of today, if the gene is still made of the same code. */
async function restamp(
  root: string,
  gene: Gene,
  last: GoodBuild,
): Promise<GoodBuild | undefined> {
  const listing = stamp("listing", join(root, gene.dir));
  const pin = pinnedHash(root, gene.dir);
  const source = pin || last.replacedSource ? undefined : findEntry(root, gene);
  const entry = pin
    ? undefined
    : (source ?? findSkill(root, gene, last.builtFromSource));
  if (entry) {
    const reader = new SourceReader(root);
    const bundle = await bundleEntry(root, gene, entry, reader);
    if (hashOfBundle(bundle) !== last.bundleHash) return undefined;
    const stamps = [listing, ...reader.stamps];
    return { ...last, stamps, files: reader.bundledFiles };
  }

  // A crate, a module or an installed gene has a stamp for each of its files.
  const others = last.stamps.filter(
    ([method, path]) => method !== "listing" || path !== listing[1],
  );
  if (last.bundleHash || !others.every(isUnchanged)) return undefined;
  if (pin) {
    const manifest = join(root, gene.dir, CLOUD_MANIFEST);
    if (!others.some(([, path]) => path === manifest)) return undefined;
    readPublished(root, gene, pin);
  }
  return { ...last, stamps: [listing, ...others] };
}

/**
 * As `currentBuild`, but it also holds after a change that might have altered
 * what the gene is made of and did not, such as a new file beside it or another
 * package in package.json. It may bundle the source, and runs none of it.
 */
export async function confirmBuild(
  workspace: Workspace,
  gene: Gene,
): Promise<BuildRecord | undefined> {
  const current = currentBuild(workspace, gene);
  if (current) return current;
  const last = lastBuild(workspace, gene);
  if (last?.recipe !== recipeOf(gene) || "error" in last || isEdited(last))
    return undefined;
  // Only the surroundings of its types changed, which the next build looks into.
  if (last.stamps.every(isUnchanged)) return last;
  try {
    const record = await restamp(workspace.project.root, gene, last);
    if (record) saveBuild(workspace, gene, record);
    return record;
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}
