import type { Service } from "../service.ts";
import { takeLock } from "./locks.ts";

/**
 * Does `work` in a transaction, after any other that has the same `key`. It
 * must use only the service that it is given: SQLite has one connection.
 */
export function exclusively<T>(
  service: Service,
  key: string,
  work: (service: Service) => Promise<T>,
): Promise<T> {
  return service.db.transaction().execute(async (db) => {
    await takeLock(db, service.dialect, key);
    return work({ ...service, db });
  });
}
