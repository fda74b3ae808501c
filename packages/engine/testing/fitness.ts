import type { Marks } from "./measure.ts";

/** The mean fuel at which a gene's efficiency is one half. */
const REFERENCE_FUEL = 1e7;

export interface Score {
  passed: number;
  meanFuel: number;
  meanMs: number;
  fitness: number;
}

export function efficiency(meanFuel: number): number {
  return 1 / (1 + meanFuel / REFERENCE_FUEL);
}

/**
 * F(g). Cost takes away less than half of what one case is worth, so no saving
 * of fuel makes up for a wrong answer.
 */
export function fitness(
  passed: number,
  total: number,
  meanFuel: number,
): number {
  return (passed / total) * (1 - (1 - efficiency(meanFuel)) / (2 * total));
}

/** Undefined unless every case has run. */
export function score(results: Marks): Score | undefined {
  let passed = 0;
  let fuel = 0;
  let milliseconds = 0;
  for (const result of results) {
    if (!result) return undefined;
    if (result.outcome === "passed") passed++;
    fuel += result.fuel;
    milliseconds += result.durationMs;
  }
  const total = results.length;
  const meanFuel = fuel / total;
  return {
    passed,
    meanFuel,
    meanMs: milliseconds / total,
    fitness: fitness(passed, total, meanFuel),
  };
}
