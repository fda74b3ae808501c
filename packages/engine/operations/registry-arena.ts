import { z } from "zod";
import { identify } from "../account/identity.ts";
import { latestOf } from "../presentation/versions.ts";
import { Domain, GeneName } from "../project/names.ts";
import { ownVersions } from "../publishing/own-versions.ts";
import { RegistryClient } from "../registry/client.ts";
import { readRankings, RegistryRankings } from "../registry/rankings.ts";
import {
  Pulled,
  pullSuite,
  Pushed,
  pushSuite,
} from "../registry/suite-sync.ts";
import { Submitted, submitPublished } from "../registry/submit.ts";
import { fail } from "../runtime/failure.ts";
import { Settlements } from "../testing/suite-conflicts.ts";
import { operation } from "./operation.ts";

export const registryArenaOperations = {
  "arena.listRegistry": operation({
    description:
      "One page of the registry's rankings, best first in each domain.",
    effect: "consults",
    input: z.strictObject({
      domain: Domain.optional(),
      limit: z.int().positive().max(1000).default(50),
      offset: z.int32().nonnegative().default(0),
    }),
    output: RegistryRankings,
    run: (page, context) => readRankings(new RegistryClient(context), page),
  }),

  "arena.submitPublished": operation({
    description:
      "Say where the latest version that the user has published stands in the registry. One that does not measure is sent measurements.",
    effect: "reaches",
    input: z.strictObject({
      gene: GeneName,
      waitSeconds: z.number().nonnegative().max(3600).default(600),
    }),
    output: Submitted,
    async run({ gene, waitSeconds }, context) {
      const workspace = context.open();
      const client = new RegistryClient(context);
      const versions = await ownVersions(client, await identify(client), gene);
      const { id } =
        latestOf(versions.filter(({ published }) => published)) ??
        fail("not-found", `you have published no ${gene} to ${client.name}`, {
          hint: `run \`rotifer publish ${gene}\` first`,
        });
      return submitPublished(workspace, client, id, waitSeconds * 1000);
    },
  }),

  "suite.push": operation({
    description:
      "Make the registry rank a domain on this project's shared suite. Only the domain's maintainers may.",
    effect: "reaches",
    input: z.strictObject({
      domain: Domain,
      prune: z
        .boolean()
        .default(false)
        .describe("Allow it to remove cases from the registry's suite."),
    }),
    output: Pushed,
    run: (options, context) =>
      pushSuite(context.open(), new RegistryClient(context), options),
  }),

  "suite.pull": operation({
    description:
      "Merge the registry's suite for a domain into this project's, whose own cases stay.",
    effect: "reaches",
    input: z.strictObject({
      domain: Domain,
      prune: z
        .boolean()
        .default(false)
        .describe("Remove the cases that the registry has removed."),
      settlements: Settlements,
      dryRun: z.boolean().default(false),
    }),
    output: Pulled,
    run: (options, context) =>
      pullSuite(context.open(), new RegistryClient(context), options),
  }),
};
