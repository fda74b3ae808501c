/** Keeps each gene's entry at the version that an install gets. */
import { latestOf } from "@rotifer/engine/presentation";
import { takeLock } from "../database/locks.ts";
import { exclusively } from "../database/transactions.ts";
import type { StoredGene } from "../genes/tables.ts";
import { refuse } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { domainLock, settleWinner } from "./order.ts";
import { unjudged } from "./queue.ts";
import { refreshReputation } from "./reputation.ts";

/** For the transaction that published, unpublished or republished a version. */
export async function followVersion(
  service: Service,
  { owner_id, name }: StoredGene,
): Promise<void> {
  const { db, dialect } = service;
  const versions = await db
    .selectFrom("genes")
    .select(["id", "version", "domain", "wasm_path"])
    .where("owner_id", "=", owner_id)
    .where("name", "=", name)
    .where("published", "=", 1)
    .execute();
  const latest = latestOf(versions);
  const old = await db
    .selectFrom("entries")
    .select(["gene_id", "domain"])
    .where("owner_id", "=", owner_id)
    .where("name", "=", name)
    .executeTakeFirst();
  const domains = [
    ...new Set([old, latest].flatMap((one) => one?.domain ?? [])),
  ].sort();
  for (const domain of domains) await takeLock(db, dialect, domainLock(domain));

  if (old && old.gene_id !== latest?.id)
    await db.deleteFrom("entries").where("gene_id", "=", old.gene_id).execute();
  if (latest) {
    const { id: gene_id, domain, wasm_path } = latest;
    const count = { versions: versions.length };
    await db
      .insertInto("entries")
      .values({
        gene_id,
        owner_id,
        name,
        domain,
        has_artifact: wasm_path ? 1 : 0,
        ...count,
      })
      .onConflict((conflict) => conflict.column("gene_id").doUpdateSet(count))
      .execute();
    const suite = db
      .selectFrom("suites")
      .select("domain")
      .where("domain", "=", domain);
    if (
      old?.gene_id !== gene_id &&
      wasm_path &&
      (await suite.executeTakeFirst())
    )
      await db
        .updateTable("entries")
        .set(unjudged(service, true))
        .where("gene_id", "=", gene_id)
        .execute();
  }
  for (const domain of domains) await settleWinner(service, domain);
  await refreshReputation(service, { owner_id, name });
}

/** Fails unless the caller owns this version. Another's unpublished one does not exist. */
export async function ownVersion(
  { db }: Service,
  caller: Caller,
  id: string,
): Promise<Pick<StoredGene, "domain">> {
  const gene = await db
    .selectFrom("genes")
    .select(["owner_id", "name", "domain", "published"])
    .where("id", "=", id)
    .executeTakeFirst();
  if (gene?.owner_id === caller.id) return gene;
  return gene?.published
    ? refuse(403, `only its owner can submit ${gene.name}`)
    : refuse(404, `there is no gene ${id}`);
}

/** Only a gene that was given up on is measured again: any other would get the same result. */
export async function resubmit(
  service: Service,
  caller: Caller,
  id: string,
): Promise<void> {
  const { domain } = await ownVersion(service, caller, id);
  await exclusively(service, domainLock(domain), (locked) =>
    locked.db
      .updateTable("entries")
      .set(unjudged(locked, true))
      .where("gene_id", "=", id)
      .where("status", "=", "abandoned")
      .execute(),
  );
}
