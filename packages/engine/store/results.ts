/**
 * Measured cases. A *subject* is one artifact under one set of conditions; its
 * results are JSON texts, by the key of their case.
 */
import type { Store } from "./store.ts";

/** Enough that undoing an edit finds the earlier results still there. */
const SUBJECTS_KEPT_PER_GENE = 8;

export function readResults(
  store: Store,
  subject: string,
  caseKeys: readonly string[],
): Map<string, string> {
  const rows = store
    .sql<{ case_key: string; result: string; seal: string }>(
      `SELECT case_key, result, seal FROM workbench_results
       WHERE subject = (SELECT id FROM workbench_subjects WHERE key = ?)
       AND case_key IN (SELECT value FROM json_each(?))`,
    )
    .all(subject, JSON.stringify(caseKeys));
  return new Map(
    rows
      .filter(
        ({ case_key, result, seal }) =>
          seal === store.seal(subject, case_key, result),
      )
      .map(({ case_key, result }) => [case_key, result]),
  );
}

export function writeResults(
  store: Store,
  { gene, subject }: { gene: string; subject: string },
  results: ReadonlyMap<string, string>,
): void {
  store.exclusively(() => {
    const id = store
      .sql(
        `INSERT INTO workbench_subjects (key, gene, used_at) VALUES (?, ?, ?)
         ON CONFLICT (key) DO UPDATE SET used_at = excluded.used_at RETURNING id`,
      )
      .pluck()
      .get(subject, gene, Date.now());
    const insert = store.sql(
      "INSERT OR REPLACE INTO workbench_results VALUES (?, ?, ?, ?)",
    );
    for (const [caseKey, result] of results) {
      insert.run(id, caseKey, result, store.seal(subject, caseKey, result));
    }
    store
      .sql(
        `DELETE FROM workbench_subjects WHERE id IN (
           SELECT id FROM workbench_subjects WHERE gene = ? AND id != ?
           ORDER BY used_at DESC LIMIT -1 OFFSET ?)`,
      )
      .run(gene, id, SUBJECTS_KEPT_PER_GENE - 1);
  });
}

export function readSheet(store: Store, subject: string): string | undefined {
  const row = store
    .sql<{ sheet: string; seal: string }>(
      `SELECT sheet, seal FROM workbench_sheets
       WHERE subject = (SELECT id FROM workbench_subjects WHERE key = ?)`,
    )
    .get(subject);
  return row && row.seal === store.seal("sheet", subject, row.sheet)
    ? row.sheet
    : undefined;
}

/** A sheet sums up a subject's results, and goes when they do. */
export function writeSheet(store: Store, subject: string, sheet: string): void {
  store
    .sql(
      `INSERT OR REPLACE INTO workbench_sheets
       SELECT id, ?, ? FROM workbench_subjects WHERE key = ?`,
    )
    .run(sheet, store.seal("sheet", subject, sheet), subject);
}
