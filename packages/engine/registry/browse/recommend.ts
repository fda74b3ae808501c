/** Names a best gene only where all were measured on the same cases. */
import { describeStanding } from "../../presentation/standing.ts";
import type { PlacedGene } from "./detail.ts";

const TRY = "A try against your own rivals measures a gene on your cases.";

function amongOwn(genes: PlacedGene[]): string {
  const rows = genes.flatMap(({ ranking }) => ranking ?? []);
  const waiting = rows.find(({ status }) => status === "unmeasured");
  if (waiting)
    return `${waiting.geneName} has not been measured as it is now, so there is no verdict yet.`;
  if (rows.some(({ basis }) => basis !== "shared"))
    return "Their domain has no shared suite, so they were measured on different cases and there is no verdict.";
  const ranked = rows
    .filter(({ admitted }) => admitted)
    .sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0))
    .map((row, place) => ({ ...row, rank: place + 1 }));
  const [best] = ranked;
  if (!best) return "None of them is admitted to the Arena.";
  const standing =
    ranked.length > 1
      ? describeStanding(best, ranked)
      : "the only one admitted";
  return `Use ${best.geneName}: it passes ${best.passed} of ${best.total} shared cases, and is ${standing}.`;
}

function amongPublished(genes: PlacedGene[]): string {
  const unsure = genes.find(({ placing }) => !placing.verified);
  if (unsure) {
    const [first, second] = genes.toSorted(
      (one, other) => (other.reputationScore ?? 0) - (one.reputationScore ?? 0),
    );
    const hasLead =
      (first?.reputationScore ?? 0) > (second?.reputationScore ?? 0);
    const fame = hasLead
      ? ` ${first?.reference} has the highest reputation.`
      : "";
    return `The registry has not measured ${unsure.reference} ${unsure.version}, so there is no verdict.${fame} ${TRY}`;
  }
  const [best] = genes
    .map(({ placing }) => placing)
    .filter(({ rank }) => rank !== null)
    .sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0));
  return best
    ? `Use ${best.reference}: it passes ${best.passed} of the registry's ${best.total} cases, and ranks highest of these.`
    : "None of them is admitted to the registry's Arena.";
}

export function recommend(genes: PlacedGene[]): string {
  if (new Set(genes.map(({ domain }) => domain)).size > 1)
    return "These genes are of different domains, so their scores do not compare.";
  if (genes.every(({ origin }) => origin === "project")) return amongOwn(genes);
  if (genes.every(({ origin }) => origin === "registry"))
    return amongPublished(genes);
  return `They have not been measured on the same cases, so there is no verdict. ${TRY}`;
}
