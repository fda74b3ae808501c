import type { Placing } from "../registry/browse/placings.ts";
import type { DeveloperReputation } from "../registry/reputation.ts";
import { countOf, formatScore } from "./amounts.ts";

/** Where a gene that was found comes from. */
export const ORIGINS = ["project", "registry", "shipped"] as const;
export type Origin = (typeof ORIGINS)[number];

/** Before a name, it means the gene that ships, whatever else has that name. */
export const SHIPPED_PREFIX = "shipped:";

/** `registry` is the address of the one in use, or "embedded". */
export function describeOrigin(origin: Origin, registry: string): string {
  if (origin === "project") return "This project";
  if (origin === "shipped") return "Shipped with the workbench";
  return registry === "embedded" ? "Embedded registry" : registry;
}

/** A gene's rank, and what that rests on, in a line. */
export function describePlacing(placing: Placing): string {
  const { rank, domain, passed, total, fitness, basis, reason } = placing;
  const whose = basis === "registry" ? "the registry's" : `the ${basis}`;
  return [
    rank !== null && `#${rank} in ${domain}`,
    passed !== null && `passes ${passed} of ${total} of ${whose} cases`,
    fitness !== null && `F(g) ${formatScore(fitness)}`,
    reason,
  ]
    .filter(Boolean)
    .join(", ");
}

export function describeReputation({
  score,
  genesPublished,
  totalDownloads,
  arenaWins,
}: Omit<DeveloperReputation, "communityBonus">): string {
  return `Reputation ${formatScore(score)}: ${countOf(genesPublished, "gene")}, ${countOf(totalDownloads, "download")}, ${countOf(arenaWins, "Arena win")}`;
}
