/** The rankings that each domain has had, as JSON texts. */
import type { Store } from "./store.ts";

const ROUNDS_KEPT_PER_DOMAIN = 200;
/** Domains that were renamed or removed leave their rounds behind. */
const ROUNDS_KEPT = 20_000;

/** Goes up with each round of any domain. */
export function lastRoundPosition(store: Store): number {
  const query = "SELECT coalesce(max(position), 0) FROM workbench_rounds";
  return Number(store.sql(query).pluck().get());
}

/** The latest first. */
export function readRounds(
  store: Store,
  domain: string,
  count = ROUNDS_KEPT_PER_DOMAIN,
): { position: number; summary: string }[] {
  return store
    .sql<{ position: number; summary: string; seal: string }>(
      `SELECT position, summary, seal FROM workbench_rounds
       WHERE domain = ? ORDER BY position DESC LIMIT ?`,
    )
    .all(domain, count)
    .filter(
      ({ summary, seal }) => seal === store.seal("round", domain, summary),
    );
}

/** Only the latest round of a domain keeps its cases. */
export function readRoundCases(
  store: Store,
  domain: string,
): string | undefined {
  const row = store
    .sql<{ cases: string; seal: string }>(
      "SELECT cases, seal FROM workbench_round_cases WHERE domain = ?",
    )
    .get(domain);
  return row?.seal === store.seal("round cases", domain, row?.cases ?? "")
    ? row.cases
    : undefined;
}

/** The caller holds the write lock. */
export function writeRound(
  store: Store,
  domain: string,
  { summary, cases }: { summary: string; cases: string },
): void {
  const { lastInsertRowid } = store
    .sql(
      "INSERT INTO workbench_rounds (domain, summary, seal) VALUES (?, ?, ?)",
    )
    .run(domain, summary, store.seal("round", domain, summary));
  store
    .sql("INSERT OR REPLACE INTO workbench_round_cases VALUES (?, ?, ?)")
    .run(domain, cases, store.seal("round cases", domain, cases));
  store
    .sql(
      `DELETE FROM workbench_rounds WHERE position IN (
         SELECT position FROM workbench_rounds WHERE domain = ?
         ORDER BY position DESC LIMIT -1 OFFSET ?)`,
    )
    .run(domain, ROUNDS_KEPT_PER_DOMAIN);
  const { changes } = store
    .sql("DELETE FROM workbench_rounds WHERE position <= ?")
    .run(Number(lastInsertRowid) - ROUNDS_KEPT);
  if (changes === 0) return;
  store
    .sql(
      `DELETE FROM workbench_round_cases
       WHERE domain NOT IN (SELECT domain FROM workbench_rounds)`,
    )
    .run();
}
