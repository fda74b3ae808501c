/** Gets a published version into its registry's Arena. */
import { z } from "zod";
import { countOf, formatScore } from "../presentation/amounts.ts";
import type { Workspace } from "../project/workspace.ts";
import type { RegistryClient } from "./client.ts";
import {
  awaitEvaluations,
  readEvaluations,
  RegistryRanking,
  toRegistryRanking,
} from "./rankings.ts";
import { ReportedScore, reportScore } from "./reported-score.ts";
import { referenceTo, resolveGene } from "./resolve.ts";

export const Submitted = z.object({
  outcome: z
    .enum(["ranked", "unranked", "waiting", "reported", "not-reported"])
    .describe(
      "The last two are of a registry that does not measure for itself.",
    ),
  summary: z.string(),
  accepted: z
    .boolean()
    .describe("Whether it has a rank, or its score was sent."),
  standing: RegistryRanking.nullable().describe("As the registry measured it."),
  reported: ReportedScore.nullable().describe(
    "What was measured here and sent, in that registry's formula.",
  ),
});
export type Submitted = z.infer<typeof Submitted>;

function verdictOn(
  standing: RegistryRanking | null,
  gene: string,
  registry: string,
): Pick<Submitted, "outcome" | "summary"> {
  if (!standing) {
    const summary = `${gene} has no rank in ${registry}, which ranks only the version that an install gets.`;
    return { outcome: "unranked", summary };
  }
  const { rank, tier, domain, passed, evaluationN, waiting, suiteRevision } =
    standing;
  if (tier === "under_evaluation") {
    const summary = `${gene} is waiting to be measured by ${registry}; \`rotifer arena submit ${standing.geneName} --cloud\` waits for it.`;
    return { outcome: "waiting", summary };
  }
  if (rank === null) {
    const advice =
      suiteRevision === null
        ? ` A maintainer adds one with \`rotifer suite push ${domain}\`.`
        : "";
    const summary = `${gene} has no rank in ${registry}: ${standing.invalidationReason}.${advice}`;
    return { outcome: "unranked", summary };
  }
  const rest =
    waiting > 0
      ? `, with ${countOf(waiting, "rival")} still to be measured`
      : "";
  const summary = `${gene} has rank ${rank} of ${domain} in ${registry}${rest}: it passed ${passed} of ${countOf(evaluationN ?? 0, "case")}.`;
  return { outcome: "ranked", summary };
}

/** A registry that measures is waited for, up to `waitMs`. Any other is sent measurements. */
export async function submitPublished(
  workspace: Workspace,
  client: RegistryClient,
  id: string,
  waitMs: number,
): Promise<Submitted> {
  const row = await resolveGene(client, id);
  const gene = referenceTo(row);
  const label = `Submitting ${gene} to ${client.name}`;
  workspace.onProgress({ label, done: 0, total: 0 });
  const awaited = { domain: row.domain, geneId: row.id };
  let state = await readEvaluations(client, awaited);
  if (!state) {
    const sent = await reportScore(workspace, client, row);
    const summary =
      typeof sent === "string"
        ? `No score for ${gene} was sent to ${client.name}: ${sent}.`
        : `Sent ${client.name} a fitness of ${formatScore(sent.fitness_value)} for ${gene}, measured here in that registry's own formula.`;
    return typeof sent === "string"
      ? {
          outcome: "not-reported",
          accepted: false,
          summary,
          standing: null,
          reported: null,
        }
      : {
          outcome: "reported",
          accepted: true,
          summary,
          standing: null,
          reported: sent,
        };
  }
  const mayBeAbandoned =
    state.entry?.tier === "not_evaluated" &&
    typeof state.entry.suite_revision === "number";
  if (mayBeAbandoned) {
    await client.rpc("request_evaluation", { p_gene_id: row.id }, z.unknown(), {
      writes: true,
      signIn: "required",
    });
  }
  state = await awaitEvaluations(client, awaited, { ...workspace, waitMs });
  const standing = state.entry && toRegistryRanking(state.entry);
  const verdict = verdictOn(standing, gene, client.name);
  return {
    ...verdict,
    accepted: verdict.outcome === "ranked",
    standing,
    reported: null,
  };
}
