import type { DomainRow } from "@rotifer/engine/wire";
import { sql } from "kysely";
import { z } from "zod";
import type { Db } from "../database/tables.ts";
import { OneOf, order, page } from "../http/table-query.ts";
import { countWords, withAnyWord } from "./matching.ts";

const MOST_SUGGESTIONS = 5;

export const DomainQuery = z.strictObject({
  ...page(),
  order: order("gene_count", "domain"),
  domain: OneOf.optional(),
});

/** Domains that have a published gene, each described by its most downloaded one. */
export function listDomains(
  db: Db,
  query: z.infer<typeof DomainQuery>,
): Promise<DomainRow[]> {
  const { column = "gene_count", direction = "desc" } = query.order ?? {};
  let counted = db
    .selectFrom("listing_counts")
    .select(({ fn }) => [
      "domain" as const,
      fn.sum<number>("genes").as("gene_count"),
    ])
    .where("genes", ">", 0)
    .groupBy("domain")
    .orderBy(column, direction)
    .orderBy("domain")
    .limit(query.limit)
    .offset(query.offset);
  if (query.domain) counted = counted.where("domain", "in", query.domain);
  return db
    .selectFrom(counted.as("counted"))
    .select(({ selectFrom }) => [
      "domain" as const,
      "gene_count" as const,
      selectFrom("genes")
        .select("description")
        .where(
          "genes.id",
          "=",
          selectFrom("listings")
            .select("gene_id")
            .whereRef("listings.domain", "=", "counted.domain")
            .orderBy("listings.downloads", "desc")
            .orderBy("listings.id", "desc")
            .limit(1),
        )
        .as("description"),
    ])
    .orderBy(column, direction)
    .orderBy("domain")
    .execute();
}

/** The domains of the genes that a description fits best. */
export async function suggestDomains(
  db: Db,
  description: string,
): Promise<DomainRow[]> {
  const matches = withAnyWord(await countWords(db, description));
  if (!matches) return [];
  const { rows: best } = await sql<{ domain: string }>`
    select domain from (${matches}) as matches cross join listings
    where listings.id = matches.listing_id
    group by domain order by max(rank) desc, count(*) desc, domain
    limit ${MOST_SUGGESTIONS}`.execute(db);
  if (best.length === 0) return [];
  const names = best.map(({ domain }) => domain);
  const domains = await listDomains(db, {
    ...DomainQuery.parse({}),
    domain: names,
  });
  return domains.sort(
    (one, other) => names.indexOf(one.domain) - names.indexOf(other.domain),
  );
}
