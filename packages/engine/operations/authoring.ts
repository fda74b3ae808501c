/** Reading, writing and judging a gene as a whole, and undoing a write. */
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { runArena, Standings } from "../arena/domains.ts";
import { confineImports } from "../assistants/confine-imports.ts";
import { GeneEdit } from "../assistants/gene-edit.ts";
import { GeneText, readGeneText, revisionOf } from "../assistants/gene-text.ts";
import { writeGene, Written } from "../assistants/write-gene.ts";
import { ensureBuilt } from "../compiler/build.ts";
import { readGrant, removeGrant } from "../permissions/grant-files.ts";
import {
  addGene,
  starterFiles,
  withFidelity,
} from "../project/gene-folders.ts";
import { geneDir, listGenes, loadGene } from "../project/genes.ts";
import { initWholeProject } from "../project/init.ts";
import { pinnedHash } from "../project/installed.ts";
import { Domain, GeneName } from "../project/names.ts";
import { foldersUpFrom, resolveInside } from "../project/paths.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { Fidelity, PHENOTYPE_FILE } from "../project/phenotype.ts";
import {
  AGENTS_DIR,
  ARENA_DIR,
  isProject,
  loadProject,
} from "../project/project.ts";
import { rememberProject } from "../project/recent.ts";
import {
  listSnapshots,
  Restored,
  restoreSnapshot,
  Snapshot,
} from "../project/snapshots.ts";
import type { User } from "../project/user.ts";
import type { Workspace } from "../project/workspace.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { Finding } from "../safety/report.ts";
import { scanGene } from "../safety/scan-gene.ts";
import { testGene, TestReport } from "../testing/test-gene.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

const Verdict = z.object({
  diagnostics: z
    .array(Failure)
    .describe("Why it does not compile, or cannot be tested."),
  notes: z.array(z.string()).describe("On its inferred schemas."),
  findings: z.array(Finding),
  tests: TestReport.nullable(),
  standings: Standings.nullable(),
});

async function judge(
  workspace: Workspace,
  name: string,
): Promise<z.infer<typeof Verdict>> {
  try {
    const gene = loadGene(workspace.project, name);
    const { files, types } = await ensureBuilt(workspace, gene);
    return {
      diagnostics: [],
      notes: types?.notes ?? [],
      findings: (await scanGene(workspace.project, gene, files)).findings,
      tests: await testGene(workspace, gene),
      standings: await runArena(workspace, gene.phenotype.domain),
    };
  } catch (error) {
    const { others = [], ...first } = expectedFailure(error);
    return {
      diagnostics: [first, ...others],
      notes: [],
      findings: [],
      tests: null,
      standings: null,
    };
  }
}

/** From inside these, the tools of a new project could write another's genes, recordings and cases. */
function checkApart(dir: string, user: User): void {
  for (const root of [...foldersUpFrom(resolve(dirname(dir)))].filter(
    isProject,
  )) {
    const { genesDir } = loadProject(root, user);
    for (const kept of [genesDir, ARENA_DIR, AGENTS_DIR, "node_modules"]) {
      if (
        pathWithin(join(root, kept).toLowerCase(), dir.toLowerCase()) ===
        undefined
      )
        continue;
      fail("bad-argument", `a project cannot be made in ${join(root, kept)}`, {
        hint: "choose another name or folder; write_gene adds a gene to the project that is there",
      });
    }
  }
}

export const authoringOperations = {
  "gene.read": operation({
    description: "The text of a gene's files. Works on a broken gene too.",
    effect: "reads",
    input: z.strictObject({ gene: GeneRef }),
    output: GeneText,
    run: ({ gene }, context) => readGeneText(context.open().project, gene),
  }),

  "gene.write": operation({
    description:
      "Make or change a gene, then compile, test and rank it. The copy that it replaces becomes its snapshot.",
    effect: "writes",
    input: GeneEdit,
    output: Written.extend(Verdict.shape),
    async run(edit, context) {
      const workspace = context.open();
      await confineImports(workspace, edit);
      const written = writeGene(workspace, edit, context.caller);
      const verdict = await judge(workspace, edit.name);
      // Compiling may have rewritten an inferred phenotype.
      const revision = revisionOf(workspace.project.root, written.dir);
      const changed = new Set(written.changed);
      if (revision !== written.revision) changed.add(PHENOTYPE_FILE);
      return { ...written, ...verdict, revision, changed: [...changed] };
    },
  }),

  "gene.rollback": operation({
    description:
      "Put a gene's snapshot back. The copy that it replaces goes to the trash.",
    effect: "writes",
    input: z.strictObject({
      gene: GeneRef.optional().describe(
        "Without it, only lists the snapshots.",
      ),
    }),
    output: z.object({
      restored: Restored.nullable(),
      available: z.array(Snapshot),
    }),
    run({ gene }, context) {
      const workspace = context.open();
      const { project, store } = workspace;
      const restore = (name: string): z.infer<typeof Restored> =>
        restoreSnapshot(workspace, name, (dir) => {
          // A grant that trusts edits would otherwise pass to a stranger's code.
          const pin = pinnedHash(project.root, dir);
          if (pin && pin !== readGrant(workspace, name)?.artifactHash)
            removeGrant(workspace, name);
        });
      const restored =
        gene === undefined ? null : store.exclusively(() => restore(gene));
      return { restored, available: listSnapshots(project) };
    },
  }),

  "project.initWithGene": operation({
    description:
      "Make a project in a new folder, with a first gene of the same name.",
    effect: "writes",
    input: z.strictObject({
      parent: z.string(),
      name: GeneName,
      domain: Domain.default("general"),
      fidelity: Fidelity.default("Wrapped"),
      genesis: z.boolean().default(true),
    }),
    output: z.object({ root: z.string(), genes: z.array(z.string()) }),
    async run({ parent, name, domain, fidelity, genesis }, context) {
      const dir = resolveInside(parent, name);
      if (existsSync(dir)) {
        fail("already-exists", `${parent} already has a ${basename(dir)}`, {
          hint: "choose another name",
        });
      }
      checkApart(dir, context.user);
      const contents = genesis ? "genesis" : "empty";
      initWholeProject(dir, context.user, { contents, domain }, (draft) => {
        if (existsSync(resolveInside(draft.root, geneDir(draft, name)))) return;
        addGene(
          draft,
          name,
          withFidelity(starterFiles(draft, domain), fidelity),
        );
      });
      const workspace = context.open(dir);
      const { project } = workspace;
      rememberProject(context.user, project);
      await runArena(workspace);
      return {
        root: project.root,
        genes: listGenes(project).genes.map((gene) => gene.name),
      };
    },
  }),
};
