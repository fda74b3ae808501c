/** Carries out a wrap: all of it, or none. */
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ensureBuilt } from "../compiler/build.ts";
import { findEntry } from "../compiler/compile-source.ts";
import { addGene } from "../project/gene-folders.ts";
import {
  ARTIFACT_FILE,
  CARGO_FILE,
  geneDir,
  loadGene,
  type Gene,
} from "../project/genes.ts";
import { formatJson } from "../project/json-files.ts";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { resolveInside } from "../project/paths.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import { discardSnapshot } from "../project/snapshots.ts";
import { readProjectBytes, writeProjectFile } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { ownSuitePath, TestCase } from "../testing/suite.ts";
import { findFirstCase } from "./first-case.ts";
import { planWrap, WrapPlan, type WrapRequest } from "./wrap-plan.ts";
import { changeFiles } from "../project/file-changes.ts";

export const Wrapped = WrapPlan.extend({
  created: z.boolean().describe("False if its folder was there already."),
  firstCase: TestCase.nullable().describe("It has been run, and passed."),
});
export type Wrapped = z.infer<typeof Wrapped>;

/** Gives what puts these files, and the artifact, back as they are now. */
function restorer(root: string, { dir, files }: WrapPlan): () => void {
  const before = [...Object.keys(files), PHENOTYPE_FILE, ARTIFACT_FILE]
    .map((name) => `${dir}/${name}`)
    .map((path) => ({ path, bytes: readProjectBytes(root, path) }));
  return () => {
    for (const { path, bytes } of before) {
      if (bytes) writeProjectFile(root, path, bytes);
      else rmSync(join(root, path), { force: true });
    }
  };
}

/** A crate is worth keeping even so: it may lack only cargo, trust, or a derive. */
async function whyNotBuilt(
  workspace: Workspace,
  gene: Gene,
): Promise<string | undefined> {
  try {
    await ensureBuilt(workspace, gene);
    return undefined;
  } catch (error) {
    const { message, hint, location } = expectedFailure(error);
    const place = location ? ` (${location.file}:${location.line})` : "";
    return `it is not built yet, and has no first case: ${message}${place}; ${hint}`;
  }
}

/** Only a gene that is in its place can be compiled, so a failure takes it away again. */
async function applyWrap(
  workspace: Workspace,
  plan: WrapPlan,
  input: unknown,
): Promise<Wrapped> {
  const { project, store } = workspace;
  const { root } = project;
  const { name, dir, files } = plan;
  const folder = resolveInside(root, dir);
  const created = !existsSync(folder);
  const undo = created
    ? () => rmSync(folder, { recursive: true, force: true })
    : restorer(root, plan);
  if (created) addGene(project, name, files);
  else {
    const saves = Object.entries(files).map(([path, contents]) => ({
      save: `${dir}/${path}`,
      contents,
    }));
    changeFiles(workspace, saves);
  }
  try {
    const gene = loadGene(project, name);
    const isSettled =
      plan.kind === "existing" && plan.schemasFrom === "phenotype";
    const isCrate = CARGO_FILE in files;
    const lack = isCrate && (await whyNotBuilt(workspace, gene));
    if (lack)
      return {
        ...plan,
        created,
        firstCase: null,
        notes: [...plan.notes, lack],
      };
    if (
      !(isCrate || findEntry(root, gene)) ||
      (isSettled && input === undefined)
    )
      return { ...plan, created, firstCase: null };

    const found = await findFirstCase(workspace, gene, input);
    const suite = ownSuitePath(gene);
    // What a scaffold echoes is no answer to hold its author to.
    const isWanted = plan.kind !== "scaffold" && !existsSync(join(root, suite));
    const firstCase = isWanted ? found.firstCase : null;
    const text = formatJson({ testCases: [firstCase] });
    if (firstCase) writeProjectFile(root, suite, text);
    // It is of an earlier gene by this name, and no past of this one.
    if (created) store.exclusively(() => discardSnapshot(project, name));
    return {
      ...plan,
      created,
      firstCase,
      files: { ...files, ...(firstCase && { "testsuite.json": text }) },
      notes: [...plan.notes, ...(isWanted ? found.notes : [])],
    };
  } catch (error) {
    undo();
    throw error;
  }
}

export function wrapGene(
  workspace: Workspace,
  request: WrapRequest,
): Promise<Wrapped> {
  const { project, signal } = workspace;
  const folder = join(project.root, geneDir(project, request.name));
  return oneAtATime(`wrap ${folder}`, signal, async () =>
    applyWrap(workspace, await planWrap(workspace, request), request.input),
  );
}
