/** Keeps what search knows of a gene in step with its versions. */
import { latestOf } from "@rotifer/engine/presentation";
import type { Db } from "../database/tables.ts";
import type { StoredGene } from "../genes/tables.ts";
import type { Service } from "../service.ts";
import { termsOf } from "./words.ts";

interface Count {
  domain: string;
  fidelity: string;
  genes: number;
}

async function addToCounts(db: Db, changes: Count[]): Promise<void> {
  const key = ({ domain, fidelity }: Count): string => `${domain} ${fidelity}`;
  // In one order, or two genes that swap domains would wait for each other.
  for (const change of changes.toSorted((one, other) =>
    key(one) < key(other) ? -1 : 1,
  )) {
    await db
      .insertInto("listing_counts")
      .values(change)
      .onConflict((conflict) =>
        conflict.columns(["domain", "fidelity"]).doUpdateSet((eb) => ({
          genes: eb("listing_counts.genes", "+", change.genes),
        })),
      )
      .execute();
  }
}

async function unlist(
  db: Db,
  { owner_id, name }: StoredGene,
): Promise<Count[]> {
  const listing = await db
    .deleteFrom("listings")
    .where("owner_id", "=", owner_id)
    .where("name", "=", name)
    .returning(["id", "domain", "fidelity"])
    .executeTakeFirst();
  if (!listing) return [];
  await db.deleteFrom("terms").where("listing_id", "=", listing.id).execute();
  return [{ domain: listing.domain, fidelity: listing.fidelity, genes: -1 }];
}

async function list(db: Db, { owner_id, name }: StoredGene): Promise<Count[]> {
  const versions = await db
    .selectFrom("genes")
    .select(["id", "version", "published", "downloads"])
    .where("owner_id", "=", owner_id)
    .where("name", "=", name)
    .execute();
  const latest = latestOf(versions.filter(({ published }) => published));
  if (!latest) return [];
  const gene = await db
    .selectFrom("genes")
    .innerJoin("users", "users.id", "genes.owner_id")
    .select([
      "name",
      "domain",
      "fidelity",
      "description",
      "genes.created_at",
      "username",
    ])
    .where("genes.id", "=", latest.id)
    .executeTakeFirstOrThrow();
  const { domain, fidelity, created_at } = gene;
  const downloads = versions.reduce(
    (sum, version) => sum + version.downloads,
    0,
  );
  const { id } = await db
    .insertInto("listings")
    .values({
      gene_id: latest.id,
      owner_id,
      name,
      domain,
      fidelity,
      downloads,
      created_at,
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  await db
    .insertInto("terms")
    .values(
      [...termsOf(gene)].map(([term, weight]) => ({
        term,
        listing_id: id,
        weight,
      })),
    )
    .execute();
  return [{ domain, fidelity, genes: 1 }];
}

/** Needs the owner's lock. */
export async function relist({ db }: Service, gene: StoredGene): Promise<void> {
  await addToCounts(db, [
    ...(await unlist(db, gene)),
    ...(await list(db, gene)),
  ]);
}
