import { sha256 } from "@rotifer/engine";
import { artifactPath } from "@rotifer/engine/wire";
import type { Db } from "../database/tables.ts";
import { exclusively } from "../database/transactions.ts";
import { refuse } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { ownerLock } from "./names.ts";
import type { StoredGene } from "./tables.ts";

/** What one user may have uploaded and not yet published. Older uploads make room. */
export const WAITING = {
  uploads: 32,
  bytes: 128 * 1024 * 1024,
  ms: 60 * 60 * 1000,
} as const;

const WASM_MAGIC = Buffer.from("\0asm");

export interface VersionName {
  name: string;
  version: string;
}

export function storedVersion(
  db: Db,
  ownerId: string,
  { name, version }: VersionName,
): Promise<Pick<StoredGene, "id" | "published" | "wasm_hash"> | undefined> {
  return db
    .selectFrom("genes")
    .select(["id", "published", "wasm_hash"])
    .where("owner_id", "=", ownerId)
    .where("name", "=", name)
    .where("version", "=", version)
    .executeTakeFirst();
}

export function refuseTaken(
  { name, version }: VersionName,
  { published }: Pick<StoredGene, "published">,
): never {
  refuse(
    409,
    published
      ? `${name} ${version} is already published, and a version never changes: publish a new version`
      : `${name} ${version} was unpublished, and a version never changes: republish it, or publish a new version`,
  );
}

async function makeRoom(
  { db, now }: Service,
  ownerId: string,
  size: number,
): Promise<void> {
  const waiting = db.deleteFrom("artifacts").where("gene_id", "is", null);
  const expired = new Date(now().getTime() - WAITING.ms).toISOString();
  await waiting.where("created_at", "<", expired).execute();
  const own = await db
    .selectFrom("artifacts")
    .select(["path", "hash", "size"])
    .where("gene_id", "is", null)
    .where("owner_id", "=", ownerId)
    .orderBy("created_at", "desc")
    .execute();
  let bytes = size;
  for (const [newer, upload] of own.entries()) {
    bytes += upload.size;
    if (newer + 1 < WAITING.uploads && bytes <= WAITING.bytes) continue;
    await waiting
      .where("path", "=", upload.path)
      .where("hash", "=", upload.hash)
      .execute();
  }
}

/** Keeps bytes until a version is published with them. Nobody is served them before. */
export async function upload(
  service: Service,
  owner: Caller,
  target: VersionName,
  bytes: Buffer,
): Promise<string> {
  if (!bytes.subarray(0, WASM_MAGIC.length).equals(WASM_MAGIC))
    refuse(400, "the artifact is not WebAssembly");
  const path = artifactPath(owner.id, target.name, target.version);
  const hash = sha256(bytes);
  await exclusively(service, ownerLock(owner.id), async (locked) => {
    const taken = await storedVersion(locked.db, owner.id, target);
    if (taken?.wasm_hash === hash) return;
    if (taken) refuseTaken(target, taken);
    await makeRoom(locked, owner.id, bytes.length);
    const created_at = locked.now().toISOString();
    await locked.db
      .insertInto("artifacts")
      .values({
        path,
        hash,
        owner_id: owner.id,
        size: bytes.length,
        created_at,
        bytes,
      })
      .onConflict((conflict) =>
        conflict.columns(["path", "hash"]).doUpdateSet({ created_at }),
      )
      .execute();
  });
  return path;
}

/** Gives a new version the upload that it describes, and drops others to its path. */
export async function claimUpload(
  db: Db,
  { id, wasm_path, wasm_hash, wasm_size }: StoredGene,
): Promise<void> {
  if (wasm_path === null) return;
  const claimed = await db
    .updateTable("artifacts")
    .set({ gene_id: id })
    .where("path", "=", wasm_path)
    .where("hash", "=", wasm_hash)
    .returning("size")
    .executeTakeFirst();
  if (!claimed)
    refuse(
      400,
      "no upload to wasm_path has the SHA-256 in wasm_hash: upload the artifact first",
    );
  if (claimed.size !== wasm_size)
    refuse(
      400,
      `wasm_size is ${wasm_size}, but the upload has ${claimed.size} bytes`,
    );
  await db
    .deleteFrom("artifacts")
    .where("path", "=", wasm_path)
    .where("gene_id", "is", null)
    .execute();
}

/** The bytes of a version, published or not. */
export async function artifactOf(
  db: Db,
  geneId: string,
): Promise<Buffer | undefined> {
  const row = await db
    .selectFrom("artifacts")
    .select("bytes")
    .where("gene_id", "=", geneId)
    .executeTakeFirst();
  return row?.bytes;
}
