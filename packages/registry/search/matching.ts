/**
 * Finds the listings that a query's words match, and ranks them. The work
 * grows with the matches of the rarest word, not with the registry.
 */
import { sql, type RawBuilder } from "kysely";
import type { Db } from "../database/tables.ts";
import { wantedBy, type Wanted } from "./words.ts";

/** A word that is this common is only known to be common. */
const MOST_COUNTED = 2000;
/** Of a long description, only the rarest words are looked for. */
const MOST_ALTERNATIVES = 8;
const LAST_CHARACTER = "\u{10FFFF}";

/** Ranks are whole numbers of these parts, so that both databases sum them alike. */
export const RANK_UNIT = 1000;

export interface Word extends Wanted {
  count: number;
}

/** A query that gives `listing_id` and `rank`, once for each listing. */
export type Matches = RawBuilder<{ listing_id: number; rank: number }>;

function finds({ stem, prefix, roots }: Wanted): RawBuilder<boolean> {
  return sql`(term in (${sql.join([stem, ...roots])}) or (term >= ${prefix} and term < ${prefix + LAST_CHARACTER}))`;
}

/** The best of a listing's terms for one word, or null. Rare words tell more, and near ones less. */
function score(word: Word): RawBuilder<number | null> {
  const rarity = Math.round(10 + 2 * Math.log2(MOST_COUNTED / word.count));
  return sql`max(case when term = ${word.stem} then weight * 2 when ${finds(word)} then weight end) * ${sql.lit(rarity)}`;
}

/** The query's words, the rarest first. */
export async function countWords(db: Db, query: string): Promise<Word[]> {
  const wanted = wantedBy(query);
  if (wanted.length === 0) return [];
  const counts = await db
    .selectNoFrom(
      wanted.map((word, at) =>
        sql<number>`(select count(*) from (select 1 from terms where ${finds(word)} limit ${sql.lit(MOST_COUNTED)}) as found)`.as(
          `word${at}`,
        ),
      ),
    )
    .executeTakeFirstOrThrow();
  return wanted
    .map((word, at) => ({ ...word, count: counts[`word${at}`] ?? 0 }))
    .sort((one, other) => one.count - other.count);
}

/** Undefined when nothing can match. */
export function withEveryWord([rarest, ...others]: Word[]):
  Matches | undefined {
  if (!rarest?.count) return undefined;
  const found = sql`select listing_id, ${score(rarest)} as rank from terms where ${finds(rarest)} group by listing_id`;
  // A word that a listing lacks makes the sum null.
  const scores = others.map(
    (word) =>
      sql`(select ${score(word)} from terms where listing_id = found.listing_id)`,
  );
  return sql`
    with scored as materialized (
      select listing_id, ${sql.join([sql`rank`, ...scores], sql` + `)} as rank from (${found}) as found
    )
    select listing_id, rank from scored where rank is not null`;
}

/** Undefined when nothing can match. */
export function withAnyWord(words: Word[]): Matches | undefined {
  const each = words
    .filter(({ count }) => count > 0)
    .slice(0, MOST_ALTERNATIVES)
    .map(
      (word) =>
        sql`select listing_id, ${score(word)} as rank from terms where ${finds(word)} group by listing_id`,
    );
  if (each.length === 0) return undefined;
  return sql`select listing_id, sum(rank) as rank from (${sql.join(each, sql` union all `)}) as found group by listing_id`;
}
