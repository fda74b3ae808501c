/** The versions of genes and agents that ran, kept so that a run can be read and repeated after an edit. */
import { MIB } from "../runtime/limits.ts";
import { readBounds, VERSIONS_SHARE } from "./history.ts";
import type { Store } from "./store.ts";

/** The time of a version's last use is renewed no more often, which spares a run the write. */
const RENEW_MS = 60_000;

export interface StoredVersion {
  /** JSON text. */
  record: string;
  artifact: Uint8Array | null;
}

/** Drops those that ran longest ago and no longer fit. The latest always stays. */
export function trimVersions(store: Store): void {
  store
    .sql(
      `DELETE FROM workbench_versions WHERE id IN (
         SELECT id FROM (
           SELECT id, size, sum(size) OVER (ORDER BY used_at DESC, rowid DESC) AS held
           FROM workbench_versions
         ) WHERE held > ? AND held > size)`,
    )
    .run(readBounds(store).sizeMiB * MIB * VERSIONS_SHARE);
}

/**
 * `describe` is only asked for a version that is not kept yet. The key is the
 * id's seal, so a row that came with a cloned project never takes its place.
 */
export function keepVersion(
  store: Store,
  id: string,
  describe: () => StoredVersion,
): void {
  const now = Date.now();
  const key = store.seal(id);
  const usedAt = store
    .sql<number>("SELECT used_at FROM workbench_versions WHERE id = ?")
    .pluck()
    .get(key);
  if (usedAt !== undefined) {
    if (now - usedAt < RENEW_MS) return;
    store
      .sql("UPDATE workbench_versions SET used_at = ? WHERE id = ?")
      .run(now, key);
    return;
  }
  const { record, artifact } = describe();
  const size = Buffer.byteLength(record) + (artifact?.length ?? 0);
  store.exclusively(() => {
    store
      .sql(
        "INSERT OR REPLACE INTO workbench_versions VALUES (?, ?, ?, ?, ?, ?)",
      )
      .run(key, now, size, store.seal(id, record), record, artifact);
    trimVersions(store);
  });
}

/** The seal covers the record, which names the artifact's hash. */
export function readVersion(
  store: Store,
  id: string,
): StoredVersion | undefined {
  const row = store
    .sql<StoredVersion & { seal: string }>(
      "SELECT record, artifact, seal FROM workbench_versions WHERE id = ?",
    )
    .get(store.seal(id));
  return row && row.seal === store.seal(id, row.record) ? row : undefined;
}
