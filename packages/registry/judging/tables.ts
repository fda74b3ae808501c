import type { Judgement } from "@rotifer/engine";
import { sql, type Generated, type Selectable } from "kysely";
import type { Flag, Migration } from "../database/tables.ts";

export interface JudgingTables {
  suites: {
    domain: string;
    revision: number;
    /** Of the text. A push names the one that it replaces. */
    hash: string;
    /** Stays when only names and comments change, which moves no score. */
    fingerprint: string;
    cases: number;
    pushed_by: string;
    pushed_at: string;
    text: string;
  };
  /**
   * A row for each published gene, as the version that an install gets. It is
   * both the job that measures the gene and that job's result, so whatever
   * outdates the one voids the other in the same write.
   */
  entries: {
    gene_id: string;
    owner_id: string;
    name: string;
    domain: string;
    versions: number;
    has_artifact: Flag;

    /** From when it may be claimed, in epoch milliseconds. Null if nothing is to be done. */
    due_at: number | null;
    /** Only the holder of the latest claim knows this. */
    lease: string | null;
    /** The claims that were neither finished nor given back. */
    attempts: Generated<number>;
    /** The marks so far of a claim that was given back. */
    progress: string | null;

    /** Null until it has been judged on the suite as it is now. */
    status: Judgement["status"] | "abandoned" | null;
    admitted: Generated<Flag>;
    passed: number | null;
    total: number | null;
    mean_fuel: number | null;
    mean_ms: number | null;
    fitness: number | null;
    safety: number | null;
    grade: string | null;
    safety_basis: Judgement["safetyBasis"];
    data_source: string | null;
    reason: string | null;
    meter: string | null;
    measured_at: string | null;
    is_winner: Generated<Flag>;

    /** The epoch of the weights in its reputation; 0 once an input has changed. */
    epoch: Generated<number>;
    downloads: Generated<number>;
    calls: Generated<number>;
    callers: Generated<number>;
    score: Generated<number>;
    computed_at: string | null;
  };
  /** What a publisher says that they measured. No rank or reputation reads it. */
  reported_scores: {
    gene_id: string;
    fitness_value: number;
    safety_score: number;
    success_rate: number | null;
    latency_score: number | null;
    resource_efficiency: number | null;
    evaluation_n: number | null;
    reported_at: string;
  };
  developer_reputation: {
    user_id: string;
    score: number;
    genes_published: number;
    total_downloads: number;
    arena_wins: number;
    community_bonus: number;
  };
  /** A row for each time that the weights changed, and every reputation with them. */
  reputation_epochs: {
    epoch: number;
    id: string;
    affected_count: number;
    started_at: string;
    finished_at: string | null;
  };
}

export type Entry = Selectable<JudgingTables["entries"]>;

const STATEMENTS = [
  `create table suites (
    domain text primary key,
    revision integer not null,
    hash text not null,
    fingerprint text not null,
    cases integer not null,
    pushed_by text not null references users (id),
    pushed_at text not null,
    text text not null
  )`,
  `create table entries (
    gene_id text primary key references genes (id),
    owner_id text not null references users (id),
    name text not null,
    domain text not null,
    versions integer not null,
    has_artifact integer not null,
    due_at double precision,
    lease text,
    attempts integer not null default 0,
    status text,
    admitted integer not null default 0,
    passed integer,
    total integer,
    mean_fuel double precision,
    mean_ms double precision,
    fitness double precision,
    safety double precision,
    grade text,
    safety_basis text,
    data_source text,
    reason text,
    meter text,
    measured_at text,
    is_winner integer not null default 0,
    epoch integer not null default 0,
    downloads integer not null default 0,
    calls integer not null default 0,
    callers integer not null default 0,
    score double precision not null default 0,
    computed_at text,
    progress text,
    unique (owner_id, name)
  )`,
  "create index entries_by_domain on entries (domain)",
  "create index entries_due on entries (due_at) where due_at is not null",
  "create index entries_by_epoch on entries (epoch)",
  "create index entries_downloaded on entries (downloads) where downloads > 0",
  `create table reported_scores (
    gene_id text primary key references genes (id),
    fitness_value double precision not null,
    safety_score double precision not null,
    success_rate double precision,
    latency_score double precision,
    resource_efficiency double precision,
    evaluation_n integer,
    reported_at text not null
  )`,
  `create table developer_reputation (
    user_id text primary key references users (id),
    score double precision not null,
    genes_published integer not null,
    total_downloads integer not null,
    arena_wins integer not null,
    community_bonus double precision not null
  )`,
  "create index developers_by_score on developer_reputation (score)",
  `create table reputation_epochs (
    epoch integer primary key,
    id text not null,
    affected_count integer not null,
    started_at text not null,
    finished_at text
  )`,
];

export const JUDGING_MIGRATIONS: Migration[] = [
  {
    name: "judging-1",
    async up(db) {
      for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
    },
  },
];
