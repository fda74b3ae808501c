/** The one table of past runs, of genes and of agents: its rows and its bounds. */
import { v7 } from "uuid";
import { z } from "zod";
import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import type { Store } from "./store.ts";

export const RunKind = z.enum(["gene", "agent"]);
export type RunKind = z.infer<typeof RunKind>;

export const HistoryBounds = z.object({
  runs: z.int().min(1).max(1_000_000),
  sizeMiB: z.number().min(1).max(16_384),
});
export type HistoryBounds = z.infer<typeof HistoryBounds>;

const DEFAULT_BOUNDS: HistoryBounds = { runs: 200_000, sizeMiB: 768 };

/** Of the size, the part for the versions that ran. The runs have the rest. */
export const VERSIONS_SHARE = 0.25;

export interface Entry {
  /** Grows with each run, and is never used twice. */
  position: number;
  kind: RunKind;
  name: string;
  summary: string;
  seal: string;
}

/** What a summary must tell for the history to be filtered. */
interface Traits {
  runId: string;
  caller: string;
  client?: string;
  outcome: string;
  stepOf?: object;
  startedAt: number;
}

/**
 * It starts with the time, so the oldest runs lie together in the index of ids.
 * With random ids, dropping runs would rewrite pages all over that index.
 */
export function newRunId(): string {
  return v7();
}

const ENTRY = "position, kind, name, summary, seal";

/** The owner of rows that are older than that column. */
const UNCLAIMED = 0;

const owners = new WeakMap<Store, number>();
const claimed = new WeakSet<Store>();

function markOf(store: Store): number {
  let mark = owners.get(store);
  if (mark === undefined) {
    mark = Buffer.from(store.seal("owner"), "base64").readUIntBE(0, 6);
    owners.set(store, mark);
  }
  return mark;
}

/** Runs that came with a cloned project are no part of this user's history. */
function isSealed(store: Store, { summary, seal }: Entry): boolean {
  return seal === store.seal(summary);
}

/**
 * The `owner` of this user's rows, by which they are found and counted without
 * checking every seal. The seal of a row is still checked when it is read.
 */
export function ownerOf(store: Store): number {
  const mark = markOf(store);
  if (claimed.has(store)) return mark;
  const own = store
    .sql<Entry>(
      `SELECT ${ENTRY} FROM workbench_history INDEXED BY workbench_history_traits WHERE owner = ?`,
    )
    .all(UNCLAIMED)
    .filter((entry) => isSealed(store, entry));
  const claim = "UPDATE workbench_history SET owner = ? WHERE position = ?";
  if (own.length > 0) {
    store.exclusively(() => {
      for (const { position } of own) store.sql(claim).run(mark, position);
    });
  }
  claimed.add(store);
  return mark;
}

function readState(store: Store): HistoryBounds & { clearedThrough: number } {
  const state = store
    .sql<{ runs: number | null; mib: number | null; cleared: number }>(
      "SELECT most_runs AS runs, most_mib AS mib, cleared_through AS cleared FROM workbench_history_state",
    )
    .get();
  return {
    runs: state?.runs ?? DEFAULT_BOUNDS.runs,
    sizeMiB: state?.mib ?? DEFAULT_BOUNDS.sizeMiB,
    clearedThrough: state?.cleared ?? 0,
  };
}

export function readBounds(store: Store): HistoryBounds {
  const { runs, sizeMiB } = readState(store);
  return { runs, sizeMiB };
}

interface End {
  position: number;
  bytes: number;
}

function latest(store: Store): End | undefined {
  return store
    .sql<End>(
      "SELECT position, bytes_so_far AS bytes FROM workbench_history ORDER BY position DESC LIMIT 1",
    )
    .get();
}

/** `bytes_so_far` grows with `position`, so the search ends at the first row that stays. */
function dropOldest(store: Store, end: End, bounds: HistoryBounds): void {
  const room = bounds.sizeMiB * MIB * (1 - VERSIONS_SHARE);
  if (end.position <= bounds.runs && end.bytes <= room) return;
  store
    .sql(
      `DELETE FROM workbench_history WHERE position < ifnull((
         SELECT position FROM workbench_history
         WHERE position > ? AND bytes_so_far - octet_length(summary) - octet_length(detail) >= ?
         ORDER BY position LIMIT 1), ?)`,
    )
    .run(end.position - bounds.runs, end.bytes - room, end.position);
}

/** Adds a run, and drops the oldest that no longer fit. The latest always stays. */
export function addEntry(
  store: Store,
  kind: RunKind,
  name: string,
  summary: Traits,
  detail: string,
): void {
  const text = JSON.stringify(summary);
  const size = Buffer.byteLength(text) + Buffer.byteLength(detail);
  const add = (): void => {
    const state = readState(store);
    const last = latest(store);
    const end = {
      position: (last?.position ?? state.clearedThrough) + 1,
      bytes: (last?.bytes ?? 0) + size,
    };
    store
      .sql(
        "INSERT INTO workbench_history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      )
      .run(
        end.position,
        summary.runId,
        markOf(store),
        kind,
        name,
        summary.caller,
        summary.client ?? null,
        Number(summary.outcome !== "ok"),
        Number(summary.stepOf !== undefined),
        summary.startedAt,
        end.bytes,
        text,
        store.seal(text),
        detail,
      );
    dropOldest(store, end, state);
  };
  store.ifAble(() => store.exclusively(add));
}

export function writeBounds(store: Store, bounds: HistoryBounds): void {
  store.checkKept();
  store
    .sql("UPDATE workbench_history_state SET most_runs = ?, most_mib = ?")
    .run(bounds.runs, bounds.sizeMiB);
  const end = latest(store);
  if (end) dropOldest(store, end, bounds);
}

/** The latest runs of one gene or agent, or of all of that kind, latest first. */
export function latestEntries(
  store: Store,
  kind: RunKind,
  name: string | undefined,
  limit: number,
): Entry[] {
  const named = name === undefined ? "" : "AND name = @name";
  return store
    .sql<Entry>(
      `SELECT ${ENTRY} FROM workbench_history INDEXED BY workbench_history_traits
       WHERE kind = @kind ${named} ORDER BY position DESC LIMIT @limit`,
    )
    .all({ kind, name, limit })
    .filter((entry) => isSealed(store, entry));
}

/** Those that are still there, latest first. */
export function entriesAt(store: Store, positions: number[]): Entry[] {
  return store
    .sql<Entry>(
      `SELECT ${ENTRY} FROM workbench_history
       WHERE position IN (SELECT value FROM json_each(?)) ORDER BY position DESC`,
    )
    .all(JSON.stringify(positions))
    .filter((entry) => isSealed(store, entry));
}

export function entryById(
  store: Store,
  runId: string,
): (Entry & { detail: string }) | undefined {
  const entry = store
    .sql<Entry & { detail: string }>(
      `SELECT ${ENTRY}, detail FROM workbench_history WHERE id = ?`,
    )
    .get(runId);
  return entry && isSealed(store, entry) ? entry : undefined;
}

export function renameEntries(
  store: Store,
  kind: RunKind,
  name: string,
  newName: string,
): void {
  store
    .sql("UPDATE workbench_history SET name = ? WHERE kind = ? AND name = ?")
    .run(newName, kind, name);
}

/** What the runs and their versions take. */
export function historyBytes(store: Store): number {
  const query = `SELECT (SELECT total(size) FROM workbench_versions) + ? - ifnull((
    SELECT bytes_so_far - octet_length(summary) - octet_length(detail)
    FROM workbench_history ORDER BY position LIMIT 1), 0)`;
  const end = latest(store)?.bytes ?? 0;
  return Number(store.sql(query).pluck().get(end));
}

/** Removes every run and all that runs left behind, from the disk too. Gives how many there were. */
export function clearHistory(store: Store): number {
  store.checkKept();
  const cleared = store.exclusively(() => {
    store
      .sql(
        "UPDATE workbench_history_state SET cleared_through = max(cleared_through, ?)",
      )
      .run(latest(store)?.position ?? 0);
    for (const table of ["versions", "tool_calls", "replies"])
      store.sql(`DELETE FROM workbench_${table}`).run();
    return store.sql("DELETE FROM workbench_history").run().changes;
  });
  if (!store.purge()) {
    fail(
      "database",
      "the history is empty, but another program is reading the database, so its file may still hold the runs",
      { hint: "close that program, and clear the history again" },
    );
  }
  return cleared;
}
