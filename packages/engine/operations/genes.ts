import { randomUUID } from "node:crypto";
import { z } from "zod";
import { callerRenames } from "../agents/renames.ts";
import { offerWithdrawal } from "../assistants/offer-list.ts";
import {
  restoreWithOffer,
  trashWithOffer,
} from "../assistants/offered-trash.ts";
import { renameBuild } from "../compiler/build-records.ts";
import { findEntry } from "../compiler/compile-source.ts";
import { forkGene, ForkRequest } from "../installing/fork.ts";
import { renameWithGrant, withoutGrant } from "../permissions/carry-grants.ts";
import { moveDrafts } from "../project/drafts.ts";
import {
  addGene,
  copyOfFiles,
  folderRemoval,
  folderRename,
  folderReturn,
  starterFiles,
  trashSlot,
} from "../project/gene-folders.ts";
import {
  existingGeneDir,
  geneDir,
  listFiles,
  listGenes,
  loadGene,
  MAIN_FILE,
  Problem,
  type Gene,
} from "../project/genes.ts";
import { pinnedHash } from "../project/installed.ts";
import { Domain, GeneName } from "../project/names.ts";
import { Fidelity, Phenotype } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import { snapshotRename } from "../project/snapshots.ts";
import { listUnwrapped } from "../project/unwrapped.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { findSkill } from "../skills/bundle-skill.ts";
import { renameRuns } from "../store/runs.ts";
import { suiteProblems } from "../testing/suite-problems.ts";
import {
  copyPrivateRecordings,
  RECORDINGS_DIR,
  removePrivateRecordings,
} from "../testing/recordings.ts";
import { madeUpInput, ownTrial, sharedTrial } from "../testing/trials.ts";
import { operation } from "./operation.ts";
import { changeFiles } from "../project/file-changes.ts";

/** Any folder's name: a gene with a bad one must still be reachable, to mend it. */
export const GeneRef = z.string().describe("The name of a gene.");

const Placed = z.object({ name: z.string(), dir: z.string() });

function placed(project: Project, name: string): z.infer<typeof Placed> {
  return { name, dir: geneDir(project, name) };
}

function sampleInput(project: Project, gene: Gene): unknown {
  try {
    const trial =
      ownTrial(project, gene) ?? sharedTrial(project, gene.phenotype.domain);
    if (trial) return trial.cases[0]?.input;
  } catch (error) {
    // A suite that does not load is reported where it is used.
    expectedFailure(error);
  }
  return madeUpInput(gene, 1);
}

export const geneOperations = {
  "gene.list": operation({
    description: "List the project's genes, and the files that do not load.",
    effect: "reads",
    input: z.strictObject({
      domain: z
        .string()
        .optional()
        .describe("Only this domain and those under it."),
      fidelity: Phenotype.shape.fidelity.unwrap().optional(),
      top: z.int().positive().optional().describe("At most this many."),
    }),
    output: z.object({
      genes: z.array(
        Placed.extend({
          domain: z.string(),
          fidelity: Fidelity,
          version: z.string(),
          description: z.string(),
        }),
      ),
      problems: z.array(Problem),
    }),
    run(filter, context) {
      const { project } = context.open();
      const { genes, problems } = listGenes(project);
      const listed = genes
        .map(
          ({
            name,
            dir,
            phenotype: { domain, fidelity, version, description },
          }) => ({
            name,
            dir,
            domain,
            fidelity,
            version,
            description: description ?? "",
          }),
        )
        .filter(
          ({ domain }) =>
            !filter.domain || `${domain}.`.startsWith(`${filter.domain}.`),
        )
        .filter(
          ({ fidelity }) => !filter.fidelity || fidelity === filter.fidelity,
        );
      return {
        genes: listed.slice(0, filter.top),
        problems: [...problems, ...suiteProblems(project, genes)],
      };
    },
  }),

  "gene.inspect": operation({
    description:
      "A gene's files and phenotype, and an input to try. Works on a broken gene too.",
    effect: "reads",
    input: z.strictObject({ gene: GeneRef }),
    output: Placed.extend({
      files: z
        .array(z.string())
        .describe("Its text files, relative to the project."),
      entry: z.string().nullable(),
      phenotype: Phenotype.optional(),
      sampleInput: z.unknown().optional(),
      error: Failure.optional().describe("Why the phenotype does not load."),
    }),
    run({ gene: name }, context) {
      const { project } = context.open();
      const dir = existingGeneDir(project, name);
      const files = listFiles(project.root, dir).filter(
        (path) =>
          !path.endsWith(".wasm") &&
          !path.startsWith(`${dir}/${RECORDINGS_DIR}/`),
      );
      const folder = {
        name,
        dir,
        files,
        entry:
          findEntry(project.root, { dir }) ??
          findSkill(project.root, { dir }) ??
          files.find((path) => path === `${dir}/${MAIN_FILE}`) ??
          null,
      };
      try {
        const gene = loadGene(project, name);
        return {
          ...folder,
          phenotype: gene.phenotype,
          sampleInput: sampleInput(project, gene),
        };
      } catch (error) {
        return { ...folder, error: expectedFailure(error) };
      }
    },
  }),

  "gene.create": operation({
    description:
      "Make a new gene. In a domain that has genes, it starts from their schemas.",
    effect: "writes",
    input: z.strictObject({
      name: GeneName,
      domain: Domain.optional().describe(
        "Without it, the project's default, with schemas of its own.",
      ),
    }),
    output: Placed,
    run({ name, domain }, context) {
      const { project } = context.open();
      const rival = listGenes(project).genes.find(
        ({ phenotype }) => phenotype.domain === domain,
      );
      addGene(
        project,
        name,
        starterFiles(project, domain ?? project.defaultDomain, rival),
      );
      return placed(project, name);
    },
  }),

  "gene.unwrapped": operation({
    description:
      "List the folders that have a gene's code, but no phenotype yet.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ folders: z.array(Placed) }),
    run: (_input, context) => ({
      folders: listUnwrapped(context.open().project),
    }),
  }),

  "gene.createRival": operation({
    description: "Make a new gene in the same domain, as a copy to improve on.",
    effect: "writes",
    input: z.strictObject({
      gene: GeneRef,
      name: GeneName,
      trustUnsigned: ForkRequest.shape.trustUnsigned,
    }),
    output: Placed,
    async run({ gene, name, trustUnsigned }, context) {
      const workspace = context.open();
      const { project } = workspace;
      const dir = existingGeneDir(project, gene);
      if (name !== gene && pinnedHash(project.root, dir))
        await forkGene(workspace, { gene, name, trustUnsigned });
      else addGene(project, name, copyOfFiles(project.root, dir));
      copyPrivateRecordings(project, gene, name);
      return placed(project, name);
    },
  }),

  "gene.rename": operation({
    description:
      "Rename a gene. Its runs, recordings, grant, unsaved edits and agents follow it.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef, name: GeneName }),
    output: Placed,
    async run({ gene, name }, context) {
      const workspace = context.open();
      const { project, store, user } = workspace;
      await renameWithGrant(workspace, { from: gene, to: name }, () =>
        store.exclusively(() => {
          const changes = [
            ...offerWithdrawal(workspace, { kind: "gene", name: gene }, name),
            folderRename(project, gene, name),
            ...callerRenames(project, "gene", gene, name),
            ...snapshotRename(project, gene, name),
          ];
          copyPrivateRecordings(project, gene, name);
          renameRuns(store, gene, name);
          renameBuild(workspace, gene, name);
          changeFiles(workspace, changes);
        }),
      );
      removePrivateRecordings(project, gene);
      moveDrafts(
        user,
        project.root,
        geneDir(project, gene),
        geneDir(project, name),
      );
      return placed(project, name);
    },
  }),

  "gene.delete": operation({
    description: "Move a gene to the project's trash, with its unsaved edits.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef }),
    output: z.object({ trashId: z.string() }),
    run({ gene }, context) {
      const workspace = context.open();
      const { project, store, user } = workspace;
      const trashId = randomUUID();
      store.exclusively(() => {
        const moves = [folderRemoval(project, gene, trashId)];
        withoutGrant(workspace, gene, () =>
          trashWithOffer(
            workspace,
            { kind: "gene", name: gene },
            trashId,
            moves,
          ),
        );
      });
      moveDrafts(
        user,
        project.root,
        geneDir(project, gene),
        trashSlot(trashId),
      );
      return { trashId };
    },
  }),

  "gene.restore": operation({
    description: "Undo the deletion of a gene.",
    effect: "writes",
    input: z.strictObject({ trashId: z.uuid() }),
    output: Placed,
    run({ trashId }, context) {
      const workspace = context.open();
      const { project, store, user } = workspace;
      const name = store.exclusively(() =>
        restoreWithOffer(
          workspace,
          "gene",
          trashId,
          folderReturn(project, trashId),
        ),
      );
      const restored = placed(project, name);
      moveDrafts(user, project.root, trashSlot(trashId), restored.dir);
      return restored;
    },
  }),
};
