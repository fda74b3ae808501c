import { LOCAL_USER } from "@rotifer/engine/wire";
import { openDatabase } from "./database/open.ts";
import { createApp } from "./http/app.ts";
import { startJudging } from "./judging/worker.ts";
import type { Service, Settings } from "./service.ts";

export interface Registry {
  service: Service;
  fetch(request: Request): Promise<Response>;
  close(): Promise<void>;
}

async function addLocalUser({ db, now }: Service): Promise<void> {
  const known = db
    .selectFrom("users")
    .select("id")
    .where("id", "=", LOCAL_USER.id);
  if (await known.executeTakeFirst()) return;
  await db
    .insertInto("users")
    .values({ ...LOCAL_USER, is_admin: 1, created_at: now().toISOString() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** `database` is a SQLite file or a `postgres://` URL. */
export async function openRegistry(
  database: string,
  settings: Settings = {},
): Promise<Registry> {
  const service: Service = {
    ...(await openDatabase(database)),
    settings,
    now: settings.now ?? (() => new Date()),
  };
  if (settings.isEmbedded) await addLocalUser(service);
  const app = createApp(service);
  const judging = settings.judges ? startJudging(service) : undefined;
  return {
    service,
    fetch: async (request) => app.fetch(request),
    async close() {
      await judging?.stop();
      await service.db.destroy();
    },
  };
}
