/** Keeps a grant through the changes that its giver makes themselves. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { GoodBuild } from "../compiler/build-records.ts";
import { ensureBuilt } from "../compiler/build.ts";
import { isUnchanged, stamp, type Stamp } from "../compiler/stamps.ts";
import { freeGeneDir } from "../project/gene-folders.ts";
import { geneDir, loadGene } from "../project/genes.ts";
import { resolveInside } from "../project/paths.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure } from "../runtime/failure.ts";
import {
  grantedGenes,
  readGrant,
  removeGrant,
  writeGrant,
  type Grant,
} from "./grant-files.ts";
import { renewGrant } from "./grants.ts";

async function buildIfAble(
  workspace: Workspace,
  gene: string,
): Promise<GoodBuild | undefined> {
  try {
    return await ensureBuilt(workspace, loadGene(workspace.project, gene));
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}

/** A gene that does not compile keeps its grant as it is, until a later save mends it. */
async function renew(workspace: Workspace, gene: string): Promise<boolean> {
  const build = await buildIfAble(workspace, gene);
  return build !== undefined && renewGrant(workspace, gene, build);
}

/**
 * Saves a file, and carries forward the grants of the genes that are made of
 * it. What had changed before the save stays a change, and asks again.
 */
export async function saveWithGrants<T>(
  workspace: Workspace,
  path: string,
  save: () => T,
): Promise<T> {
  const file = resolveInside(workspace.project.root, path);
  const isTouched = ([, stamped]: Stamp): boolean =>
    stamped === file || stamped === dirname(file);
  const genes = grantedGenes(workspace).filter((gene) =>
    readGrant(workspace, gene)?.stamps.some(isTouched),
  );
  for (const gene of genes) await renew(workspace, gene);

  const before = genes.flatMap((gene) => {
    const grant = readGrant(workspace, gene);
    return grant
      ? {
          gene,
          grant,
          carried: grant.stamps.filter(isTouched).filter(isUnchanged),
        }
      : [];
  });
  const result = save();
  for (const { gene, grant, carried } of before) {
    const stamps = grant.stamps.map((one) =>
      carried.includes(one) ? stamp(one[0], one[1]) : one,
    );
    writeGrant(workspace, gene, { ...grant, stamps, savedInWindow: true });
  }

  for (const gene of genes) await renew(workspace, gene);
  return result;
}

/** The grant goes before `vacate` frees the name, so that no kill leaves it to the next gene of that name. */
export function withoutGrant(
  workspace: Workspace,
  gene: string,
  vacate: () => void,
): void {
  const { project } = workspace;
  let grant: Grant | undefined;
  try {
    grant = readGrant(workspace, gene);
  } catch (thrown) {
    // One that does not load allows nothing, and need not come back.
    expectedFailure(thrown);
  }
  removeGrant(workspace, gene);
  try {
    vacate();
  } catch (error) {
    if (grant && existsSync(join(project.root, geneDir(project, gene))))
      writeGrant(workspace, gene, grant);
    throw error;
  }
}

export async function renameWithGrant(
  workspace: Workspace,
  { from, to }: { from: string; to: string },
  rename: () => void,
): Promise<void> {
  const isCurrent =
    readGrant(workspace, from) !== undefined && (await renew(workspace, from));
  const grant = readGrant(workspace, from);
  // With the name free, any grant that it has is a former gene's.
  freeGeneDir(workspace.project, to);
  removeGrant(workspace, to);
  withoutGrant(workspace, from, rename);
  const build = isCurrent ? await buildIfAble(workspace, to) : undefined;
  if (grant && build)
    writeGrant(workspace, to, {
      ...grant,
      artifactHash: build.artifactHash,
      stamps: build.stamps,
    });
}
