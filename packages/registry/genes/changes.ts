import { followVersion } from "../judging/entries.ts";
import { relist } from "../search/listing.ts";
import type { Service } from "../service.ts";
import type { StoredGene } from "./tables.ts";

/**
 * Keeps up what other areas derive from a version that was just published,
 * unpublished or republished. `service.db` is the transaction that did it.
 */
export async function versionChanged(
  service: Service,
  gene: StoredGene,
): Promise<void> {
  for (const follow of FOLLOWERS) await follow(service, gene);
}

const FOLLOWERS: ((service: Service, gene: StoredGene) => Promise<void>)[] = [
  relist,
  followVersion,
];
