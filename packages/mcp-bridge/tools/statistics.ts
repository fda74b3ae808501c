/** The tools that say what the registry knows of genes and their publishers. */
import { catalogue } from "@rotifer/engine";
import { z } from "zod";
import { tool } from "../tool.ts";
import { summarise } from "./shapes.ts";

const MOST_VERSIONS = 100;

const GeneId = z.string().describe("An id from search_genes, or @owner/name.");

export const getGeneStats = tool({
  name: "get_gene_stats",
  title: "Downloads",
  description: "How often a published gene has been installed.",
  uses: ["registry.downloads"],
  input: { gene_id: GeneId },
  output: catalogue["registry.downloads"].output.shape,
  run: ({ gene_id: gene }, { perform }) =>
    perform("registry.downloads", { gene }),
});

export const getGeneReputation = tool({
  name: "get_gene_reputation",
  title: "A gene's reputation",
  description: "A published gene's reputation, from 0 to 1, and its parts.",
  uses: ["registry.reputation"],
  input: { gene_id: GeneId },
  output: catalogue["registry.reputation"].output.shape,
  run: ({ gene_id: gene }, { perform }) =>
    perform("registry.reputation", { gene }),
});

export const listGeneVersions = tool({
  name: "list_gene_versions",
  title: "List versions",
  description: `A published gene's last ${MOST_VERSIONS} versions, oldest first, with their changelogs.`,
  uses: ["registry.versions"],
  input: { owner: z.string(), gene_name: z.string() },
  output: catalogue["registry.versions"].output.shape,
  async run({ owner, gene_name: name }, { perform }) {
    const gene = `@${owner.replace(/^@/, "")}/${name}`;
    const { versions, count } = await perform("registry.versions", { gene });
    return {
      versions: versions.slice(-MOST_VERSIONS).map((one) => ({
        ...one,
        changelog: one.changelog && summarise(one.changelog),
      })),
      count,
    };
  },
});

export const getLeaderboard = tool({
  name: "get_leaderboard",
  title: "Leaderboard",
  description: "Those who publish genes, by reputation.",
  uses: ["registry.leaderboard"],
  input: catalogue["registry.leaderboard"].input.shape,
  output: catalogue["registry.leaderboard"].output.shape,
  run: ({ limit }, { perform }) => perform("registry.leaderboard", { limit }),
});

export const getDeveloperProfile = tool({
  name: "get_developer_profile",
  title: "A publisher's profile",
  description: "Someone who publishes genes, with their reputation.",
  uses: ["registry.profile"],
  input: { username: z.string() },
  output: catalogue["registry.profile"].output.omit({ genes: true }).shape,
  run: ({ username }, { perform }) => perform("registry.profile", { username }),
});

export const getMyReputation = tool({
  name: "get_my_reputation",
  title: "My reputation",
  description: "The user's own reputation in the registry.",
  uses: ["registry.ownReputation"],
  input: {},
  output: catalogue["registry.ownReputation"].output.shape,
  run: (_args, { perform }) => perform("registry.ownReputation", {}),
});
