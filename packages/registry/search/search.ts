import {
  REGISTRY_LIMITS,
  SEARCH_SORTS,
  type SearchRow,
} from "@rotifer/engine/wire";
import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import type { Db } from "../database/tables.ts";
import { Reference } from "../genes/names.ts";
import { text } from "../http/requests.ts";
import {
  countWords,
  RANK_UNIT,
  withAnyWord,
  withEveryWord,
  type Matches,
} from "./matching.ts";

const DEFAULT_PAGE = 20;

export const Search = z.object({
  p_query: text(REGISTRY_LIMITS.query).nullish(),
  p_domain: Reference.nullish(),
  p_fidelity: Reference.nullish(),
  p_sort: z.enum(SEARCH_SORTS).nullish(),
  p_limit: z.int().nonnegative().nullish(),
  p_offset: z.int32().nonnegative().nullish(),
});
type Search = z.infer<typeof Search>;

interface Hit {
  gene_id: string;
  downloads: number;
  rank: number;
  total_count: number;
}

/** Each ends in a column that never ties, so that pages do not overlap. */
const ORDERS = {
  relevance: sql`rank desc, listings.downloads desc, listings.created_at desc, listings.id desc`,
  newest: sql`listings.created_at desc, listings.id desc`,
  downloads: sql`listings.downloads desc, listings.created_at desc, listings.id desc`,
  reputation: sql`(select coalesce(reputation_score, 0) from genes where id = gene_id) desc, listings.created_at desc, listings.id desc`,
};

/** A domain takes in those under it, which sort between `domain.` and `domain/`. */
function filters(
  table: "listings" | "listing_counts",
  { p_domain, p_fidelity }: Search,
): RawBuilder<boolean> {
  const domain = sql.ref(`${table}.domain`);
  const conditions = [sql`true`];
  if (p_domain)
    conditions.push(
      sql`(${domain} = ${p_domain} or (${domain} > ${`${p_domain}.`} and ${domain} < ${`${p_domain}/`}))`,
    );
  if (p_fidelity)
    conditions.push(sql`${sql.ref(`${table}.fidelity`)} = ${p_fidelity}`);
  return sql`${sql.join(conditions, sql` and `)}`;
}

function pageOf({ p_limit, p_offset }: Search): RawBuilder<unknown> {
  return sql`limit ${Math.min(p_limit ?? DEFAULT_PAGE, REGISTRY_LIMITS.searchPage)} offset ${p_offset ?? 0}`;
}

async function browse(db: Db, search: Search): Promise<Hit[]> {
  const { p_sort } = search;
  const sort = !p_sort || p_sort === "relevance" ? "newest" : p_sort;
  // The same order, by walking the index of reputations. SQLite keeps the order of a cross join.
  const [from, order] =
    sort === "reputation"
      ? [
          sql`genes cross join listings where listings.gene_id = genes.id and`,
          sql`coalesce(reputation_score, 0) desc, genes.created_at desc, listings.id desc`,
        ]
      : [sql`listings where`, ORDERS[sort]];
  const { rows } = await sql<Hit>`
    select gene_id, listings.downloads, 0 as rank,
      (select sum(genes) from listing_counts where ${filters("listing_counts", search)}) as total_count
    from ${from} ${filters("listings", search)}
    order by ${order} ${pageOf(search)}`.execute(db);
  return rows;
}

async function among(
  db: Db,
  matches: Matches | undefined,
  search: Search,
): Promise<Hit[]> {
  if (!matches) return [];
  const sort = search.p_sort ?? "relevance";
  const { rows } = await sql<Hit>`
    select gene_id, listings.downloads, rank, count(*) over () as total_count
    from (${matches}) as matches cross join listings
    where listings.id = matches.listing_id and ${filters("listings", search)}
    order by ${ORDERS[sort]} ${pageOf(search)}`.execute(db);
  return rows;
}

/** Genes with every word, or if there are none, those with any. */
async function find(db: Db, query: string, search: Search): Promise<Hit[]> {
  const words = await countWords(db, query);
  const complete = withEveryWord(words);
  const hits = await among(db, complete, search);
  if (hits.length > 0 || words.length < 2) return hits;
  const firstPage = { ...search, p_offset: 0, p_limit: 1 };
  const isPastTheEnd =
    search.p_offset && (await among(db, complete, firstPage)).length > 0;
  return isPastTheEnd ? [] : among(db, withAnyWord(words), search);
}

export async function searchGenes(
  db: Db,
  search: Search,
): Promise<SearchRow[]> {
  const query = search.p_query?.trim();
  const hits = await (query ? find(db, query, search) : browse(db, search));
  if (hits.length === 0) return [];
  const versions = await db
    .selectFrom("genes")
    .innerJoin("users", "users.id", "genes.owner_id")
    .select([
      "genes.id",
      "name",
      "username as owner_username",
      "domain",
      "version",
      "fidelity",
      "description",
      "wasm_size",
      "wasm_hash",
      "content_hash",
      "previous_version_id",
      "changelog",
      "reputation_score",
      "genes.created_at",
      "updated_at",
    ])
    .where(
      "genes.id",
      "in",
      hits.map(({ gene_id }) => gene_id),
    )
    .execute();
  return hits.flatMap(({ gene_id, rank, ...counts }) => {
    const version = versions.find(({ id }) => id === gene_id);
    return version ? { ...version, ...counts, rank: rank / RANK_UNIT } : [];
  });
}
