import { sql, type RawBuilder } from "kysely";
import type { Service } from "../service.ts";

/** Compares as JavaScript does, whatever the database's locale. */
export function bytewise(
  { dialect }: Service,
  column: string,
): RawBuilder<string> {
  const collation = dialect === "postgres" ? sql`"C"` : sql`binary`;
  return sql`${sql.ref(column)} collate ${collation}`;
}

/** The Arena's order of `entries`: more cases passed, then less fuel, then name. */
export function byMerit(service: Service): RawBuilder<unknown> {
  return sql`entries.admitted desc, coalesce(entries.passed, -1) desc, coalesce(entries.mean_fuel, 0),
    ${bytewise(service, "entries.name")}, ${bytewise(service, "entries.owner_id")}`;
}

/** Changes to one domain's suite and results take turns. It is taken after an owner's lock, never before. */
export function domainLock(domain: string): string {
  return `arena:${domain}`;
}

/**
 * Gives a domain's win to its first gene, once all have been measured. Until
 * then the last winner keeps it, if its score still stands. Needs the domain's lock.
 */
export async function settleWinner(
  service: Service,
  domain: string,
): Promise<void> {
  const { db } = service;
  const rivals = db
    .selectFrom("entries")
    .select("gene_id")
    .where("domain", "=", domain)
    .limit(1);
  if (await rivals.where("due_at", "is not", null).executeTakeFirst()) return;
  const first = await rivals
    .where("admitted", "=", 1)
    .orderBy(byMerit(service))
    .executeTakeFirst();
  if (!first) return;
  const change = db.updateTable("entries").where("domain", "=", domain);
  await change
    .set({ is_winner: 0, epoch: 0 })
    .where("is_winner", "=", 1)
    .where("gene_id", "!=", first.gene_id)
    .execute();
  await change
    .set({ is_winner: 1, epoch: 0 })
    .where("is_winner", "=", 0)
    .where("gene_id", "=", first.gene_id)
    .execute();
}
