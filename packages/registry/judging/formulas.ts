/** Rotifer's formulas for reputation. */

const EPOCHS = [
  { from: 0, arena: 0.7, usage: 0.05, stability: 0.25 },
  { from: 100, arena: 0.6, usage: 0.2, stability: 0.2 },
  { from: 10_000, arena: 0.5, usage: 0.3, stability: 0.2 },
] as const;

/** With this many downloads in the whole registry, the weights change no more. */
export const MATURE_DOWNLOADS = EPOCHS[2].from;

/** 1, 2 or 3. */
export function epochAt(totalDownloads: number): number {
  return EPOCHS.filter(({ from }) => totalDownloads >= from).length;
}

export interface GeneInputs {
  /** F(g) as this registry measured it, if it has. */
  fitness: number | null;
  downloads: number;
  calls: number;
}

export function geneScores(
  { fitness, downloads, calls }: GeneInputs,
  epoch: number,
): Record<"score" | `${"arena" | "usage" | "stability"}_score`, number> {
  const weights = EPOCHS[epoch - 1] ?? EPOCHS[0];
  const arena = Math.min(Math.max(fitness ?? 0, 0), 1);
  const usage = Math.min(1, Math.log(downloads + 1) / Math.log(1000));
  const stability = Math.min(1, Math.log(calls + 1) / Math.log(101));
  return {
    score:
      weights.arena * arena +
      weights.usage * usage +
      weights.stability * stability,
    arena_score: arena,
    usage_score: usage,
    stability_score: stability,
  };
}

/** `sum` and `count` are of the genes whose reputation is above 0. */
export function developerScores(
  sum: number,
  count: number,
  wins: number,
): { score: number; community_bonus: number } {
  const community_bonus = Math.min(0.02 * wins, 0.2);
  const ofGenes = count === 0 ? 0 : (sum * Math.log(1 + count)) / count;
  return { score: ofGenes + community_bonus, community_bonus };
}
