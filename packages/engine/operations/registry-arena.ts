import { z } from "zod";
import { Domain } from "../project/names.ts";
import { RegistryClient } from "../registry/client.ts";
import { readRankings, RegistryRankings } from "../registry/rankings.ts";
import {
  Pulled,
  pullSuite,
  Pushed,
  pushSuite,
} from "../registry/suite-sync.ts";
import { Settlements } from "../testing/suite-conflicts.ts";
import { operation } from "./operation.ts";

export const registryArenaOperations = {
  "arena.listRegistry": operation({
    description:
      "One page of the registry's rankings, best first in each domain.",
    effect: "reaches",
    input: z.strictObject({
      domain: Domain.optional(),
      limit: z.int().positive().max(1000).default(50),
      offset: z.int32().nonnegative().default(0),
    }),
    output: RegistryRankings,
    run: (page, context) => readRankings(new RegistryClient(context), page),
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
