import { z } from "zod";
import { Forked, forkGene, ForkRequest } from "../installing/fork.ts";
import {
  installShippedGene,
  shippedGeneFor,
} from "../installing/install-shipped.ts";
import {
  Installed,
  installGene,
  InstallRequest,
  snapshotAtStake,
  versionOnDisk,
} from "../installing/install.ts";
import {
  findUpdates,
  InstalledGene,
  listInstalled,
  Update,
} from "../installing/updates.ts";
import { existingGeneDir } from "../project/genes.ts";
import { readCloudManifest } from "../project/installed.ts";
import { Snapshot, takeSnapshot } from "../project/snapshots.ts";
import { RegistryClient } from "../registry/client.ts";
import { fail } from "../runtime/failure.ts";
import { geneOperations, GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

export const installOperations = {
  "install.gene": operation({
    description:
      "Install a published or shipped gene, whole or not at all. It is granted nothing.",
    effect: "reaches",
    input: InstallRequest,
    output: Installed,
    async run(request, context) {
      const workspace = context.open();
      const shipped = await shippedGeneFor(context, request.reference);
      return shipped
        ? installShippedGene(workspace, shipped, request)
        : installGene(workspace, new RegistryClient(context), request);
    },
  }),

  "install.remove": operation({
    description: "Uninstall a gene. It becomes its snapshot.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef }),
    output: z.object({
      name: z.string(),
      snapshot: Snapshot,
      notes: z.array(z.string()),
    }),
    async run({ gene: name }, context) {
      const { project, store } = context.open();
      const dir = existingGeneDir(project, name);
      if (!readCloudManifest(project.root, dir)?.installed_at) {
        fail("not-found", `${name} was not installed from a registry`, {
          hint: `it is your own; delete ${dir} if you mean to`,
        });
      }
      const replacedVersion = versionOnDisk(project, name);
      const notes = snapshotAtStake(project, name);
      const snapshot = store.exclusively(() =>
        takeSnapshot(project, {
          name,
          replacedBy: "uninstall",
          replacedVersion,
        }),
      );
      await geneOperations["gene.delete"].run({ gene: name }, context);
      return { name, snapshot, notes };
    },
  }),

  "install.list": operation({
    description: "List the project's installed genes. Asks no registry.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ genes: z.array(InstalledGene) }),
    run: (_input, context) => ({
      genes: listInstalled(context.open().project),
    }),
  }),

  "install.updates": operation({
    description: "Ask the registry for later versions of the installed genes.",
    effect: "reaches",
    input: z.strictObject({}),
    output: z.object({ genes: z.array(Update) }),
    run: async (_input, context) => ({
      genes: await findUpdates(
        context.open().project,
        new RegistryClient(context),
      ),
    }),
  }),

  "install.fork": operation({
    description:
      "Make an ordinary gene, built here from its source, of an installed one. Only a person may choose this.",
    effect: "writes",
    input: ForkRequest,
    output: Forked,
    run: (request, context) => forkGene(context.open(), request),
  }),
};
