import type { Database } from "better-sqlite3";
import { fail } from "../runtime/failure.ts";

/**
 * Applied in order, each once. Never edit one that has been released.
 *
 * Rotifer's own CLI may keep tables in the same file, so all of ours share a
 * prefix, and the version is in a table rather than in `user_version`.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE workbench_builds (
    gene TEXT PRIMARY KEY,
    record TEXT NOT NULL,
    seal TEXT NOT NULL
  );
  CREATE TABLE workbench_subjects (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    gene TEXT NOT NULL,
    used_at INTEGER NOT NULL
  );
  CREATE INDEX workbench_subjects_by_gene ON workbench_subjects (gene, used_at);
  CREATE TABLE workbench_results (
    subject INTEGER NOT NULL REFERENCES workbench_subjects ON DELETE CASCADE,
    case_key TEXT NOT NULL,
    result TEXT NOT NULL,
    seal TEXT NOT NULL,
    PRIMARY KEY (subject, case_key)
  ) WITHOUT ROWID;
  CREATE TABLE workbench_runs (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    gene TEXT NOT NULL,
    bytes_so_far INTEGER NOT NULL,
    summary TEXT NOT NULL,
    seal TEXT NOT NULL,
    detail TEXT NOT NULL
  );
  CREATE INDEX workbench_runs_by_gene ON workbench_runs (gene, position);
  CREATE INDEX workbench_runs_by_size ON workbench_runs (bytes_so_far);
  CREATE TABLE workbench_requests (gene TEXT NOT NULL, sent_at INTEGER NOT NULL);
  CREATE TABLE workbench_replies (
    key TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL,
    reply TEXT NOT NULL,
    seal TEXT NOT NULL
  );
  CREATE TABLE workbench_waiting_grants (
    gene TEXT PRIMARY KEY,
    client TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    seal TEXT NOT NULL
  );
  CREATE TABLE workbench_tool_calls (
    position INTEGER PRIMARY KEY,
    tool TEXT NOT NULL,
    gene TEXT,
    called_at INTEGER NOT NULL,
    succeeded INTEGER NOT NULL,
    latency_ms REAL NOT NULL
  );
  CREATE TABLE workbench_agent_runs (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    agent TEXT NOT NULL,
    bytes_so_far INTEGER NOT NULL,
    summary TEXT NOT NULL,
    seal TEXT NOT NULL,
    detail TEXT NOT NULL
  );
  CREATE INDEX workbench_agent_runs_by_size ON workbench_agent_runs (bytes_so_far);
  `,
  `
  CREATE TABLE workbench_sheets (
    subject INTEGER PRIMARY KEY REFERENCES workbench_subjects ON DELETE CASCADE,
    sheet TEXT NOT NULL,
    seal TEXT NOT NULL
  );
  CREATE TABLE workbench_rounds (
    position INTEGER PRIMARY KEY,
    domain TEXT NOT NULL,
    summary TEXT NOT NULL,
    seal TEXT NOT NULL
  );
  CREATE INDEX workbench_rounds_by_domain ON workbench_rounds (domain, position);
  CREATE TABLE workbench_round_cases (
    domain TEXT PRIMARY KEY,
    cases TEXT NOT NULL,
    seal TEXT NOT NULL
  );
  `,
  // Runs of genes and of agents become one history, in the order in which they ended.
  `
  CREATE TABLE workbench_history (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    owner INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    caller TEXT NOT NULL,
    client TEXT,
    failed INTEGER NOT NULL,
    is_step INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    bytes_so_far INTEGER NOT NULL,
    summary TEXT NOT NULL,
    seal TEXT NOT NULL,
    detail TEXT NOT NULL
  );
  WITH past AS (
    SELECT 'gene' AS kind, position, gene AS name, summary, octet_length(detail) AS size
    FROM workbench_runs WHERE json_valid(summary)
    UNION ALL
    SELECT 'agent', position, agent, summary, octet_length(detail)
    FROM workbench_agent_runs WHERE json_valid(summary)
  ), timed AS (
    SELECT *, max((summary ->> 'startedAt') + (summary ->> 'durationMs'))
      OVER (PARTITION BY kind ORDER BY position) AS ended_at
    FROM past
  ), placed AS MATERIALIZED (
    SELECT *, row_number() OVER turn AS place,
      sum(size + octet_length(summary)) OVER turn AS total
    FROM timed WINDOW turn AS (ORDER BY ended_at, kind DESC, position)
  )
  INSERT OR IGNORE INTO workbench_history
  SELECT place, ifnull(g.id, a.id), 0, kind, name, placed.summary ->> 'caller', NULL,
    (placed.summary ->> 'outcome') <> 'ok', 0, placed.summary ->> 'startedAt', total,
    placed.summary, ifnull(g.seal, a.seal), ifnull(g.detail, a.detail)
  FROM placed
  LEFT JOIN workbench_runs AS g ON kind = 'gene' AND g.position = placed.position
  LEFT JOIN workbench_agent_runs AS a ON kind = 'agent' AND a.position = placed.position;
  DROP TABLE workbench_runs;
  DROP TABLE workbench_agent_runs;
  CREATE INDEX workbench_history_traits ON workbench_history
    (position, owner, kind, name, caller, client, failed, is_step, started_at);
  CREATE TABLE workbench_history_state (
    most_runs INTEGER,
    most_mib REAL,
    cleared_through INTEGER NOT NULL
  );
  INSERT INTO workbench_history_state VALUES (NULL, NULL, 0);
  CREATE TABLE workbench_versions (
    id TEXT PRIMARY KEY,
    used_at INTEGER NOT NULL,
    size INTEGER NOT NULL,
    seal TEXT NOT NULL,
    record TEXT NOT NULL,
    artifact BLOB
  );
  `,
];

export const VERSION = "SELECT count(*) FROM workbench_migrations";

function versionOf(db: Database): number {
  const query =
    "SELECT 1 FROM sqlite_master WHERE name = 'workbench_migrations'";
  return db.prepare(query).get()
    ? Number(db.prepare(VERSION).pluck().get())
    : 0;
}

export function checkVersion(version: number): void {
  if (version <= MIGRATIONS.length) return;
  fail("database", "the project's database is from a newer Rotifer Workbench", {
    hint: "upgrade this one; the database has not been changed",
  });
}

/** Changes nothing, so it can be asked of a database that is not ours yet. */
export function checkNotNewer(db: Database): void {
  checkVersion(versionOf(db));
}

export function migrate(db: Database): void {
  if (versionOf(db) === MIGRATIONS.length) return;
  db.transaction(() => {
    // Asked again under the lock: another process may have been faster.
    const version = versionOf(db);
    checkVersion(version);
    db.exec(
      "CREATE TABLE IF NOT EXISTS workbench_migrations (number INTEGER PRIMARY KEY)",
    );
    MIGRATIONS.slice(version).forEach((sql, place) => {
      db.exec(sql);
      db.prepare("INSERT INTO workbench_migrations VALUES (?)").run(
        version + place + 1,
      );
    });
  }).immediate();
}
