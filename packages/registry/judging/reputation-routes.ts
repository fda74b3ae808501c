import type { DeveloperRow, GeneReputationRow } from "@rotifer/engine/wire";
import { Hono, type Context } from "hono";
import { z } from "zod";
import { visibleTo } from "../genes/lookup.ts";
import { Reference } from "../genes/names.ts";
import { jsonBody, refuse, type Env } from "../http/requests.ts";
import { Equals, order, page, tableQuery } from "../http/table-query.ts";
import { GLANCE_MS } from "./arena-routes.ts";
import { geneScores } from "./formulas.ts";
import { bytewise } from "./order.ts";
import { catchUp } from "./reputation.ts";
import { lendAHand } from "./worker.ts";

const MOST_DEVELOPERS = 100;

const GeneQuery = z.strictObject({
  ...page(),
  order: order("computed_at"),
  gene_id: Equals,
});
const DeveloperQuery = z.strictObject({ ...page(), user_id: Equals });
const LogQuery = z.strictObject({ ...page(), order: order("started_at") });
const Leaderboard = z.object({ p_limit: z.int32().nonnegative().nullish() });

async function beCurrent(c: Context<Env>): Promise<void> {
  await lendAHand(c.var.service, {}, GLANCE_MS, c.req.raw.signal);
  await catchUp(c.var.service);
}

/** Every version has the reputation of its gene. */
async function reputationOf(
  c: Context<Env>,
  id: string,
): Promise<GeneReputationRow | undefined> {
  await beCurrent(c);
  const entry = await c.var.service.db
    .selectFrom("genes")
    .where(visibleTo(c.var.caller))
    .where("genes.id", "=", id)
    .innerJoin("entries", (join) =>
      join
        .onRef("entries.owner_id", "=", "genes.owner_id")
        .onRef("entries.name", "=", "genes.name"),
    )
    .select([
      "genes.name",
      "fitness",
      "entries.downloads",
      "calls",
      "epoch",
      "computed_at",
    ])
    .executeTakeFirst();
  if (!entry) return undefined;
  const { name, computed_at } = entry;
  const epoch = Math.max(entry.epoch, 1);
  return { ...geneScores(entry, epoch), epoch, computed_at, genes: { name } };
}

export const reputationRoutes = new Hono<Env>();

reputationRoutes.get("/rest/v1/gene_reputation", async (c) => {
  const { gene_id, limit, offset } = tableQuery(c, GeneQuery);
  const row = await reputationOf(c, gene_id);
  return c.json(
    (row ? [{ gene_id, ...row }] : []).slice(offset, offset + limit),
  );
});

reputationRoutes.post("/rest/v1/rpc/compute_gene_reputation", async (c) => {
  const { p_gene_id: id } = await jsonBody(
    c,
    z.object({ p_gene_id: Reference }),
  );
  const row =
    (await reputationOf(c, id)) ??
    refuse(404, `there is no published gene ${id}`);
  return c.json(row.score);
});

reputationRoutes.post("/rest/v1/rpc/get_reputation_leaderboard", async (c) => {
  const { service } = c.var;
  const { p_limit } = await jsonBody(c, Leaderboard);
  await beCurrent(c);
  const rows: DeveloperRow[] = await service.db
    .selectFrom("developer_reputation")
    .innerJoin("users", "users.id", "user_id")
    .selectAll("developer_reputation")
    .select(["username", "avatar_url"])
    .where("genes_published", ">", 0)
    .orderBy("score", "desc")
    .orderBy(bytewise(service, "username"))
    .limit(Math.min(p_limit ?? 20, MOST_DEVELOPERS))
    .execute();
  return c.json(rows);
});

reputationRoutes.get("/rest/v1/developer_reputation", async (c) => {
  const { user_id, limit, offset } = tableQuery(c, DeveloperQuery);
  await beCurrent(c);
  return c.json(
    await c.var.service.db
      .selectFrom("developer_reputation")
      .selectAll()
      .where("user_id", "=", user_id)
      .limit(limit)
      .offset(offset)
      .execute(),
  );
});

reputationRoutes.get("/rest/v1/reputation_compute_log", async (c) => {
  const { order, limit, offset } = tableQuery(c, LogQuery);
  const rows = await c.var.service.db
    .selectFrom("reputation_epochs")
    .selectAll()
    .orderBy("epoch", order?.direction ?? "desc")
    .limit(limit)
    .offset(offset)
    .execute();
  return c.json(
    rows.map((row) => ({
      ...row,
      compute_type: "all",
      status: row.finished_at === null ? "running" : "success",
      error_message: null,
    })),
  );
});
