import { z } from "zod";
import { Ranking } from "./ranking.ts";

export const Place = Ranking.pick({
  geneName: true,
  rank: true,
  status: true,
  champion: true,
  passed: true,
  total: true,
  meanFuel: true,
});
export type Place = z.infer<typeof Place>;

export const SomeCases = z.object({
  count: z.int(),
  names: z.array(z.string()).describe("Of the first few."),
});
export type SomeCases = z.infer<typeof SomeCases>;

export const RivalChange = z.object({
  geneName: z.string(),
  before: Place.nullable().describe("Null for a gene that joined."),
  after: Place.nullable().describe("Null for a gene that left."),
  newlyPassed: SomeCases,
  newlyFailed: SomeCases,
});
export type RivalChange = z.infer<typeof RivalChange>;

export const RoundChange = z.object({
  at: z.string().describe("When the change was first ranked."),
  casesAdded: SomeCases.describe("An edited case is removed and added."),
  casesRemoved: z.int(),
  rivals: z.array(RivalChange).describe("Only those that changed."),
});
export type RoundChange = z.infer<typeof RoundChange>;

/** One state of a domain's ranking. */
export const Round = z.object({
  at: z.string(),
  places: z.array(Place).describe("Best first."),
  change: RoundChange.optional().describe("Absent for the first round."),
});
export type Round = z.infer<typeof Round>;
