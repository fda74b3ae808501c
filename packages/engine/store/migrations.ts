import type { Database } from "better-sqlite3";
import { fail } from "../runtime/failure.ts";

/**
 * Applied in order, each once. Never edit one that has been released.
 *
 * Rotifer's own CLI may keep tables in the same file, so all of ours share a
 * prefix, and the version is in a table rather than in `user_version`.
 */
const MIGRATIONS: readonly string[] = [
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
];

function versionOf(db: Database): number {
  db.exec(
    "CREATE TABLE IF NOT EXISTS workbench_migrations (number INTEGER PRIMARY KEY)",
  );
  return Number(
    db.prepare("SELECT count(*) FROM workbench_migrations").pluck().get(),
  );
}

export function migrate(db: Database): void {
  if (versionOf(db) === MIGRATIONS.length) return;
  db.transaction(() => {
    // Asked again under the lock: another process may have been faster.
    const version = versionOf(db);
    if (version > MIGRATIONS.length) {
      fail(
        "database",
        "the project's database is from a newer Rotifer Workbench",
        {
          hint: "upgrade this one; the database has not been changed",
        },
      );
    }
    MIGRATIONS.slice(version).forEach((sql, place) => {
      db.exec(sql);
      db.prepare("INSERT INTO workbench_migrations VALUES (?)").run(
        version + place + 1,
      );
    });
  }).immediate();
}
