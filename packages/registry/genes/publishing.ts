import { contentHash, isJsonObject, type JsonObject } from "@rotifer/engine";
import {
  artifactPath,
  REGISTRY_LIMITS,
  type VersionRef,
} from "@rotifer/engine/wire";
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { exclusively } from "../database/transactions.ts";
import { refuse, text } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { claimUpload, refuseTaken, storedVersion } from "./artifacts.ts";
import { versionChanged } from "./changes.ts";
import {
  Domain,
  GeneName,
  NewVersionNumber,
  ownerLock,
  Reference,
} from "./names.ts";
import type { StoredGene } from "./tables.ts";

const MOST_DEPTH = 100;

function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return true;
  return (
    depth < MOST_DEPTH &&
    Object.values(value).every((part) => isShallow(part, depth + 1))
  );
}

const Sha256 = z
  .string()
  .regex(/^[\da-f]{64}$/, "must be a SHA-256 in lower-case hex");

/** Counters, times and the previous version are the registry's to set, whatever is sent. */
export const NewVersion = z.object({
  owner_id: Reference,
  name: GeneName,
  domain: Domain,
  version: NewVersionNumber,
  fidelity: z.enum(["Wrapped", "Hybrid", "Native"]),
  description: text(REGISTRY_LIMITS.description).nullish(),
  phenotype: z
    .custom<JsonObject>(isJsonObject, "must be an object")
    .refine(isShallow, `may be nested at most ${MOST_DEPTH} deep`),
  wasm_path: Reference.nullish(),
  wasm_size: z.int32().nonnegative().nullish(),
  wasm_hash: Sha256.nullish(),
  content_hash: Sha256.nullish(),
  published: z.boolean().default(true),
  readme: text(REGISTRY_LIMITS.readme).nullish(),
  changelog: text(REGISTRY_LIMITS.changelog).nullish(),
});
type NewVersion = z.infer<typeof NewVersion>;

function checkArtifactClaims(sent: NewVersion): void {
  if (sent.wasm_path) {
    const path = artifactPath(sent.owner_id, sent.name, sent.version);
    if (sent.wasm_path !== path) refuse(400, `wasm_path must be ${path}`);
    if (!sent.wasm_hash) refuse(400, "an artifact needs its wasm_hash");
  } else if (sent.wasm_hash || sent.wasm_size) {
    refuse(400, "wasm_hash and wasm_size need a wasm_path");
  } else if (sent.fidelity === "Native") {
    refuse(400, "a Native gene needs an artifact");
  }
}

/** Search shows the row, and an install writes the phenotype: they must tell the same. */
function checkedContentHash(sent: NewVersion): string {
  for (const field of ["domain", "version", "fidelity"] as const) {
    const declared = sent.phenotype[field] ?? sent[field];
    if (
      typeof declared !== "string" ||
      declared.toLowerCase() !== sent[field].toLowerCase()
    )
      refuse(
        400,
        `${field} is ${sent[field]}, which is not what the phenotype says`,
      );
  }
  const hash = contentHash(sent.phenotype);
  if (sent.content_hash && sent.content_hash !== hash)
    refuse(400, `content_hash is not the phenotype's, which is ${hash}`);
  return hash;
}

export async function publish(
  service: Service,
  owner: Caller,
  sent: NewVersion,
): Promise<StoredGene> {
  if (sent.owner_id !== owner.id)
    refuse(403, `${owner.username} cannot publish as another user`);
  checkArtifactClaims(sent);
  const content_hash = checkedContentHash(sent);
  return exclusively(service, ownerLock(owner.id), async (locked) => {
    const { db } = locked;
    const taken = await storedVersion(db, owner.id, sent);
    if (taken) refuseTaken(sent, taken);
    const previous = await db
      .selectFrom("genes")
      .select(["id", "created_at"])
      .where("owner_id", "=", owner.id)
      .where("name", "=", sent.name)
      .orderBy("created_at", "desc")
      .limit(1)
      .executeTakeFirst();
    // Clients order versions by this time, and the clocks of replicas differ.
    const earliest = previous ? Date.parse(previous.created_at) + 1 : 0;
    const time = new Date(
      Math.max(locked.now().getTime(), earliest),
    ).toISOString();
    const gene = await db
      .insertInto("genes")
      .values({
        ...sent,
        id: randomUUID(),
        description: sent.description ?? "",
        phenotype: JSON.stringify(sent.phenotype),
        wasm_path: sent.wasm_path || null,
        wasm_size: sent.wasm_size ?? 0,
        content_hash,
        previous_version_id: previous?.id,
        published: sent.published ? 1 : 0,
        created_at: time,
        updated_at: time,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await claimUpload(db, gene);
    await versionChanged(locked, gene);
    return gene;
  });
}

/** Hides a version from all but its owner, or shows it again. Nothing is deleted. */
export function setPublished(
  service: Service,
  owner: Caller,
  {
    id,
    isPublished,
    reason,
  }: { id: string; isPublished: boolean; reason: string | null },
): Promise<VersionRef> {
  return exclusively(service, ownerLock(owner.id), async (locked) => {
    const found = await locked.db
      .selectFrom("genes")
      .select(["owner_id", "name", "version", "published"])
      .where("id", "=", id)
      .executeTakeFirst();
    const isOwn = found?.owner_id === owner.id;
    if (!found || !(isOwn || found.published))
      refuse(404, `there is no gene ${id}`);
    if (!isOwn)
      refuse(403, `only its owner can unpublish or republish ${found.name}`);
    const published = isPublished ? 1 : 0;
    if (found.published !== published) {
      const gene = await locked.db
        .updateTable("genes")
        .set({ published, reason, updated_at: locked.now().toISOString() })
        .where("id", "=", id)
        .returningAll()
        .executeTakeFirstOrThrow();
      await versionChanged(locked, gene);
    }
    return { id, name: found.name, version: found.version };
  });
}
