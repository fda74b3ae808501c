import { z } from "zod";
import { identify } from "../account/identity.ts";
import {
  genesOf,
  OwnedGene,
  Profile,
  profileOf,
} from "../registry/browse/profiles.ts";
import {
  Downloads,
  downloadsOf,
  Versions,
  versionsOf,
} from "../registry/browse/statistics.ts";
import { RegistryClient } from "../registry/client.ts";
import {
  DeveloperReputation,
  GeneReputation,
  RankedDeveloper,
  readDeveloperReputation,
  readGeneReputation,
  readLeaderboard,
} from "../registry/reputation.ts";
import { resolveGene } from "../registry/resolve.ts";
import { DomainRow } from "../registry/wire.ts";
import { operation } from "./operation.ts";

const OfGene = z.strictObject({
  gene: z
    .string()
    .describe("[@owner/]name[@version], an id or a content hash."),
});

export const statisticsOperations = {
  "registry.domains": operation({
    description: "The registry's largest domains.",
    effect: "consults",
    input: z.strictObject({}),
    output: z.object({ domains: z.array(DomainRow) }),
    run: async (_input, context) => ({
      domains: await new RegistryClient(context).rows(
        "domain_registry",
        {
          select: "domain,description,gene_count",
          order: "gene_count.desc",
          limit: "500",
        },
        DomainRow,
      ),
    }),
  }),

  "registry.versions": operation({
    description: "A published gene's versions, with their changelogs.",
    effect: "consults",
    input: OfGene,
    output: Versions,
    run: ({ gene }, context) => versionsOf(new RegistryClient(context), gene),
  }),

  "registry.downloads": operation({
    description: "How often a published gene has been installed.",
    effect: "consults",
    input: OfGene,
    output: Downloads,
    run: ({ gene }, context) => downloadsOf(new RegistryClient(context), gene),
  }),

  "registry.reputation": operation({
    description: "A published gene's reputation, and its parts.",
    effect: "consults",
    input: OfGene,
    output: GeneReputation,
    async run({ gene }, context) {
      const client = new RegistryClient(context);
      return readGeneReputation(client, await resolveGene(client, gene));
    },
  }),

  "registry.ownReputation": operation({
    description:
      "The user's own reputation. A served registry needs a sign-in for it.",
    effect: "consults",
    input: z.strictObject({}),
    output: DeveloperReputation.extend({ username: z.string() }),
    async run(_input, context) {
      const client = new RegistryClient(context);
      const { id, username } = await identify(client);
      return { username, ...(await readDeveloperReputation(client, id)) };
    },
  }),

  "registry.leaderboard": operation({
    description: "Those who publish, by reputation.",
    effect: "consults",
    input: z.strictObject({ limit: z.int().min(1).max(100).default(20) }),
    output: z.object({ developers: z.array(RankedDeveloper), count: z.int() }),
    async run({ limit }, context) {
      const developers = await readLeaderboard(
        new RegistryClient(context),
        limit,
      );
      return { developers, count: developers.length };
    },
  }),

  "registry.profile": operation({
    description: "Someone who publishes, with their reputation.",
    effect: "consults",
    input: z.strictObject({
      username: z
        .string()
        .max(100)
        .optional()
        .describe("By default, the user."),
      withGenes: z.boolean().default(false),
    }),
    output: Profile.extend({ genes: z.array(OwnedGene).optional() }),
    async run({ username, withGenes }, context) {
      const client = new RegistryClient(context);
      const profile = await profileOf(
        client,
        username ?? (await identify(client)).username,
      );
      return {
        ...profile,
        genes: withGenes ? await genesOf(client, profile.userId) : undefined,
      };
    },
  }),
};
