/** Makes an ordinary gene of an installed one: built here, from the source that came with it. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ensureBuilt } from "../compiler/build.ts";
import { readManifest } from "../compiler/package-manifest.ts";
import { addGene, copyOfFiles } from "../project/gene-folders.ts";
import {
  ARTIFACT_FILE,
  CARGO_FILE,
  existingGeneDir,
  geneDir,
  loadGene,
  MODULE_FILE,
} from "../project/genes.ts";
import { pinnedHash } from "../project/installed.ts";
import { setJsonKeys } from "../project/json-edits.ts";
import { GeneName } from "../project/names.ts";
import { foldersUpFrom } from "../project/paths.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import { discardSnapshot, Snapshot } from "../project/snapshots.ts";
import { readProjectBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { readSource } from "../registry/source-section.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { removeGrant } from "../permissions/grant-files.ts";
import { versionOnDisk } from "./install.ts";
import { swapIn } from "./swap.ts";

const ENTRY = /^(index\.(ts|js|mjs)|SKILL\.md|Cargo\.toml)$/;

export const ForkRequest = z.strictObject({
  gene: z.string(),
  name: GeneName.optional().describe(
    "Without it, the fork takes the installed gene's place, which becomes its snapshot.",
  ),
  trustUnsigned: z
    .boolean()
    .default(false)
    .describe(
      "Needed for a crate, whose build cargo runs outside the sandbox.",
    ),
});

export const Forked = z.object({
  name: z.string(),
  dir: z.string(),
  snapshot: Snapshot.nullable(),
  packages: z
    .array(
      z.object({
        name: z.string(),
        version: z.string().describe("The one that it was published with."),
        installed: z.string().nullable().describe("The project's, if any."),
      }),
    )
    .describe("The npm packages that it imports."),
  error: Failure.nullable().describe("Why it does not compile yet."),
});

function versionInstalled(root: string, name: string): string | null {
  const folder = [...foldersUpFrom(root)]
    .map((one) => join(one, "node_modules", name))
    .find((one) => existsSync(one));
  return folder ? (readManifest(folder)?.version ?? "") : null;
}

/** Edits that were made to the installed files are kept. */
export async function forkGene(
  workspace: Workspace,
  { gene, name = gene, trustUnsigned }: z.output<typeof ForkRequest>,
): Promise<z.infer<typeof Forked>> {
  const { project, store } = workspace;
  const { root } = project;
  const from = existingGeneDir(project, gene);
  if (pinnedHash(root, from) === undefined) {
    fail("bad-argument", `${gene} is no installed gene`, {
      hint: "edit it as it is",
    });
  }
  const module = readProjectBytes(root, `${from}/${MODULE_FILE}`);
  const { packages = [], lacksTypes } = (module && readSource(module)) ?? {};

  const snapshot = store.exclusively(() => {
    const {
      [MODULE_FILE]: _published,
      [ARTIFACT_FILE]: _copy,
      ...files
    } = copyOfFiles(root, from);
    const paths = Object.keys(files);
    if (!paths.some((path) => ENTRY.test(path))) {
      fail("no-source", `${gene} was published without its source`, {
        hint: "write a rival, or ask its owner for the source",
      });
    }
    // In any spelling, since some file systems would find it by that.
    const isCrate = paths.some(
      (path) => path.toLowerCase() === CARGO_FILE.toLowerCase(),
    );
    if (isCrate && !trustUnsigned) {
      fail(
        "untrusted",
        `${gene} is a crate, and cargo would run its build with all your rights`,
        {
          hint: `read ${from}, then run \`rotifer fork ${gene} --trust-unsigned\``,
        },
      );
    }
    // Inferring them again, without those types, would loosen its schemas.
    if (lacksTypes) {
      const { text } = loadGene(project, gene).phenotypeSource;
      files[PHENOTYPE_FILE] = setJsonKeys(text, { inferred: undefined });
    }
    if (name === gene) {
      const replacedVersion = versionOnDisk(project, name);
      const note = { name, replacedBy: "fork", replacedVersion };
      return swapIn(project, files, note);
    }
    addGene(project, name, files);
    // They are of an earlier gene by this name.
    discardSnapshot(project, name);
    removeGrant(workspace, name);
    return null;
  });

  let error: Failure | null = null;
  try {
    await ensureBuilt(workspace, loadGene(project, name));
  } catch (thrown) {
    error = expectedFailure(thrown);
  }
  return {
    name,
    dir: geneDir(project, name),
    snapshot,
    packages: packages
      .filter(({ isDirect }) => isDirect)
      .map((one) => ({
        name: one.name,
        version: one.version,
        installed: versionInstalled(root, one.name),
      })),
    error,
  };
}
