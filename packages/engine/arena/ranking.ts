import { z } from "zod";
import { countOf, formatScore } from "../presentation/amounts.ts";
import { Fidelity } from "../project/phenotype.ts";
import {
  combineProvenance,
  Provenance,
} from "../runtime/capabilities/provenance.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { Grade } from "../safety/report.ts";
import { score } from "../testing/fitness.ts";
import {
  countUnrecorded,
  isStopped,
  MOST_EXHAUSTIONS,
} from "../testing/measure.ts";
import { Basis } from "../testing/trials.ts";
import type { Entry } from "./entries.ts";

const LEAST_FITNESS = 0.3;
export const LEAST_SAFETY = 0.7;

export const Ranking = z.object({
  rank: z.int().nullable().describe("Null when the gene is not admitted."),
  geneName: z.string(),
  domain: z.string(),
  fidelity: Fidelity,
  status: z
    .enum(["measured", "unmeasured", "unrecorded", "stopped", "broken"])
    .describe("Only a measured gene has scores."),
  passed: z.int().nullable(),
  total: z.int(),
  meanFuel: z.number().nullable(),
  meanMs: z.number().nullable().describe("Wall time, which never ranks."),
  fitness: z.number().nullable(),
  safety: z.number().nullable(),
  grade: Grade.nullable(),
  admitted: z.boolean(),
  champion: z.boolean(),
  basis: Basis,
  source: Provenance.shape.source,
  requests: Provenance.shape.requests,
  capturedAt: Provenance.shape.capturedAt,
  reason: z.string().nullable().describe("Why the gene has no rank."),
  error: Failure.optional().describe("For a broken gene, what broke."),
});
export type Ranking = z.infer<typeof Ranking>;

function whyNotAdmitted(fitness: number, safety: number): string | null {
  const reasons = [
    fitness < LEAST_FITNESS &&
      `F(g) ${formatScore(fitness)} is under ${LEAST_FITNESS}`,
    safety < LEAST_SAFETY &&
      `V(g) ${formatScore(safety)} is under ${LEAST_SAFETY}`,
  ].filter(Boolean);
  return reasons.length > 0 ? `not admitted: ${reasons.join(", and ")}` : null;
}

export function toRow({
  gene,
  basis,
  total,
  results,
  safety,
  error,
  changed,
}: Entry): Ranking {
  const { source, requests, capturedAt } = combineProvenance(
    results?.filter((result) => result !== undefined) ?? [],
  );
  const row: Ranking = {
    rank: null,
    geneName: gene.name,
    domain: gene.phenotype.domain,
    fidelity: gene.phenotype.fidelity,
    status: "unmeasured",
    passed: null,
    total,
    meanFuel: null,
    meanMs: null,
    fitness: null,
    safety: safety?.safety ?? null,
    grade: safety?.grade ?? null,
    admitted: false,
    champion: false,
    basis,
    source,
    requests,
    capturedAt,
    reason: changed
      ? "not measured since it or its cases changed"
      : "not measured yet",
  };
  if (error) return { ...row, status: "broken", reason: error.message, error };
  if (!results || !safety) return row;
  if (isStopped(results)) {
    return {
      ...row,
      status: "stopped",
      reason: `stopped: it exhausted a limit on ${MOST_EXHAUSTIONS} cases`,
    };
  }
  const scored = score(results);
  if (!scored) return row;
  const unrecorded = countUnrecorded(results);
  if (unrecorded > 0) {
    return {
      ...row,
      status: "unrecorded",
      reason: `no recording for ${countOf(unrecorded, "case")}`,
    };
  }
  const reason = whyNotAdmitted(scored.fitness, safety.safety);
  return {
    ...row,
    ...scored,
    status: "measured",
    admitted: reason === null,
    reason,
  };
}

/** On the same cases: more passed, then less fuel. On different ones, only F compares. */
function compare(one: Ranking, other: Ranking): number {
  const byMerit =
    one.basis === "shared"
      ? (other.passed ?? -1) - (one.passed ?? -1) ||
        (one.meanFuel ?? 0) - (other.meanFuel ?? 0)
      : (other.fitness ?? -1) - (one.fitness ?? -1);
  return (
    Number(other.admitted) - Number(one.admitted) ||
    byMerit ||
    (one.geneName < other.geneName ? -1 : 1)
  );
}

/** The rows of one domain, best first. */
export function rank(entries: readonly Entry[]): Ranking[] {
  const rows = entries.map(toRow).sort(compare);
  const isCurrent = rows.every(({ status }) => status !== "unmeasured");
  return rows.map((row, place) => {
    if (!row.admitted) return row;
    // On cases of its own choosing, a gene that returns {} could beat any rival.
    const isFair = row.basis === "shared" || rows.length === 1;
    return {
      ...row,
      rank: place + 1,
      champion: place === 0 && isFair && isCurrent,
    };
  });
}
