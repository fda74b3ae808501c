import { z } from "zod";
import { listGenes } from "../project/genes.ts";
import { isInstalled } from "../project/installed.ts";
import { Listing, setPublished } from "../publishing/own-versions.ts";
import {
  ownGene,
  previewPublish,
  PublishOptions,
  PublishPreview,
} from "../publishing/parcel.ts";
import { Published, publishGene } from "../publishing/publish.ts";
import { isUntouched } from "../publishing/untouched.ts";
import { RegistryClient } from "../registry/client.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure, failure, RotiferError } from "../runtime/failure.ts";
import type { Reason } from "../runtime/reasons.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

const OwnVersion = z.strictObject({
  reference: z.string().describe("name[@version], or an id."),
  reason: z.string().max(500).optional(),
});

const Outcome = z.object({
  name: z.string(),
  status: z
    .enum(["published", "previewed", "skipped", "failed"])
    .describe(
      "skipped: the registry has that version already, or the gene is an unedited sample or starter.",
    ),
  published: Published.optional(),
  preview: PublishPreview.optional(),
  error: Failure.optional(),
});

/** These would end every other gene's attempt too. */
const HOPELESS: readonly Reason[] = ["signed-out", "plain-http"];

function notYours(name: string): Failure {
  return failure(
    "not-publishable",
    `${name} still has the code that it came with`,
    {
      hint: `to publish it all the same, run \`rotifer publish ${name}\``,
    },
  );
}

export const publishOperations = {
  "publish.preview": operation({
    description:
      "Test and scan a gene, and list all that publishing it would send, and where. Asks no registry.",
    effect: "writes",
    input: PublishOptions.extend({ gene: GeneRef }),
    output: PublishPreview,
    run({ gene: name, ...options }, context) {
      const workspace = context.open();
      const client = new RegistryClient(context);
      const gene = ownGene(workspace, name);
      return previewPublish(workspace, client, gene, options);
    },
  }),

  "publish.gene": operation({
    description:
      "Publish a gene's version, which never changes afterwards, if it passes its tests, V(g) and the scan for secrets.",
    effect: "reaches",
    input: PublishOptions.extend({
      gene: GeneRef,
      fingerprint: z
        .string()
        .optional()
        .describe("A preview's. Nothing is sent unless it still holds."),
    }),
    output: Published,
    run: ({ gene, ...options }, context) =>
      publishGene(context.open(), new RegistryClient(context), gene, options),
  }),

  "publish.all": operation({
    description:
      "Publish every gene that the user wrote. One that fails stops no other.",
    effect: "reaches",
    input: PublishOptions.extend({ dryRun: z.boolean().default(false) }),
    output: z.object({ results: z.array(Outcome) }),
    async run({ dryRun, ...options }, context) {
      const workspace = context.open();
      const { project } = workspace;
      const client = new RegistryClient(context);
      const { genes, problems } = listGenes(project);
      const results: z.infer<typeof Outcome>[] = problems.map(
        ({ geneName, path, error }) => ({
          name: geneName ?? path,
          status: "failed",
          error,
        }),
      );
      for (const gene of genes) {
        const { name } = gene;
        if (isInstalled(project.root, gene)) continue;
        try {
          if (isUntouched(project, gene)) {
            results.push({ name, status: "skipped", error: notYours(name) });
            continue;
          }
          if (dryRun) {
            const preview = await previewPublish(
              workspace,
              client,
              gene,
              options,
            );
            results.push({ name, status: "previewed", preview });
          } else {
            const published = await publishGene(
              workspace,
              client,
              name,
              options,
            );
            results.push({ name, status: "published", published });
          }
        } catch (thrown) {
          const error = expectedFailure(thrown);
          const isFirst = results.every((one) => one.status !== "published");
          if (isFirst && HOPELESS.includes(error.reason))
            throw new RotiferError(error);
          const isThere = error.reason === "already-exists";
          results.push({ name, status: isThere ? "skipped" : "failed", error });
        }
      }
      return { results };
    },
  }),

  "publish.unpublish": operation({
    description:
      "Stop offering a version of one's own. Its number stays taken, and installed copies keep working.",
    effect: "reaches",
    input: OwnVersion,
    output: Listing,
    run: ({ reference, reason }, context) =>
      setPublished(new RegistryClient(context), reference, false, reason),
  }),

  "publish.republish": operation({
    description: "Offer an unpublished version again, as it was.",
    effect: "reaches",
    input: OwnVersion,
    output: Listing,
    run: ({ reference, reason }, context) =>
      setPublished(new RegistryClient(context), reference, true, reason),
  }),
};
