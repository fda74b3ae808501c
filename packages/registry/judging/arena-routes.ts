import { REGISTRY_LIMITS, type Evaluations } from "@rotifer/engine/wire";
import { Hono } from "hono";
import { z } from "zod";
import { requireMaintainer } from "../accounts/maintainers.ts";
import { Domain, Reference } from "../genes/names.ts";
import {
  jsonBody,
  parse,
  refuse,
  signedIn,
  text,
  type Env,
} from "../http/requests.ts";
import { OneOf, Equals, order, page, tableQuery } from "../http/table-query.ts";
import { countEntries, readBoard } from "./board.ts";
import { ownVersion, resubmit } from "./entries.ts";
import { pushSuite, suiteOf } from "./suites.ts";
import { lendAHand } from "./worker.ts";

/** How long a look at the embedded registry's rankings may spend on measuring. */
export const GLANCE_MS = 2000;
const MOST_WORK_MS = 6 * 60_000;

const Leaderboard = z.object({
  p_domain: text(300).nullish(),
  p_limit: z.int32().nonnegative().nullish(),
  p_offset: z.int32().nonnegative().nullish(),
});

const EntryQuery = z.strictObject({
  ...page(),
  order: order("gene_id"),
  gene_id: OneOf.optional(),
  domain: Equals.optional(),
});

const Share = z.number().min(0).max(1);
const ReportedScore = z.object({
  gene_id: Reference,
  domain: Domain,
  // The second version of Rotifer's formula goes past 1.
  fitness_value: z.number().min(0).max(2),
  safety_score: Share,
  success_rate: Share.nullish(),
  latency_score: Share.nullish(),
  resource_efficiency: Share.nullish(),
  evaluation_n: z.int32().nonnegative().nullish(),
});

const ReportedRuns = z.array(z.object({ gene_id: Reference })).max(1000);

const Awaited = z.object({
  p_domain: Domain,
  p_gene_id: Reference.nullish(),
  p_work_ms: z.int().nonnegative().max(MOST_WORK_MS).default(0),
});

export const arenaRoutes = new Hono<Env>();

arenaRoutes.post("/rest/v1/rpc/get_arena_leaderboard", async (c) => {
  const { service } = c.var;
  const asked = await jsonBody(c, Leaderboard);
  const domain = asked.p_domain || undefined;
  const limit = Math.min(asked.p_limit ?? 20, REGISTRY_LIMITS.tablePage);
  const offset = asked.p_offset ?? 0;
  await lendAHand(service, { domain }, GLANCE_MS, c.req.raw.signal);
  const rows = await readBoard(service, { domain, limit, offset });
  const { total } = await countEntries(service, domain);
  const range = rows.length > 0 ? `${offset}-${offset + rows.length - 1}` : "*";
  return c.json(rows, 200, { "Content-Range": `${range}/${total}` });
});

arenaRoutes.get("/rest/v1/arena_entries", async (c) => {
  const { gene_id, order, ...query } = tableQuery(c, EntryQuery);
  const rows = await readBoard(c.var.service, {
    ...query,
    geneIds: gene_id,
    order: order?.direction ?? "asc",
    isScoredOnly: true,
  });
  return c.json(
    rows.map(({ wasm_path, wasm_size, ...row }) => ({
      ...row,
      // A score that no longer holds is removed, never kept and marked.
      invalidated_at: null,
      invalidation_reason: null,
      genes: {
        name: row.gene_name,
        version: row.gene_version,
        fidelity: row.fidelity,
        wasm_path,
        wasm_size,
      },
    })),
  );
});

// There are no seasons here, so clients use their formula's fixed constants.
arenaRoutes.post("/rest/v1/rpc/get_fitness_reference", (c) => c.json([]));

arenaRoutes.post("/rest/v1/arena_entries", async (c) => {
  const owner = signedIn(c);
  const { service } = c.var;
  const { domain, ...sent } = await jsonBody(c, ReportedScore);
  const gene = await ownVersion(service, owner, sent.gene_id);
  if (gene.domain !== domain)
    refuse(400, `the gene's domain is ${gene.domain}, not ${domain}`);
  const score = {
    success_rate: null,
    latency_score: null,
    resource_efficiency: null,
    evaluation_n: null,
    ...sent,
    reported_at: service.now().toISOString(),
  };
  await service.db
    .insertInto("reported_scores")
    .values(score)
    .onConflict((conflict) => conflict.column("gene_id").doUpdateSet(score))
    .execute();
  const { reported_at: last_evaluated, ...kept } = score;
  return c.json(
    [
      {
        ...kept,
        domain,
        evaluation_method: "self_reported",
        total_calls: 0,
        last_evaluated,
      },
    ],
    201,
  );
});

// They are the evidence for a reported score, which counts for nothing, so they are not kept.
arenaRoutes.post("/rest/v1/arena_evaluation_runs", async (c) => {
  const owner = signedIn(c);
  const runs = await jsonBody(c, ReportedRuns);
  for (const id of new Set(runs.map(({ gene_id }) => gene_id)))
    await ownVersion(c.var.service, owner, id);
  return c.body(null, 201);
});

arenaRoutes.post("/rest/v1/rpc/get_evaluations", async (c) => {
  const { service } = c.var;
  const { p_domain: domain, p_gene_id, p_work_ms } = await jsonBody(c, Awaited);
  const { signal } = c.req.raw;
  if (p_work_ms > 0) await lendAHand(service, { domain }, p_work_ms, signal);
  // Counted first, so that no row is older than the word that none is waiting.
  const { waiting, total } = await countEntries(service, domain);
  const [entry = null] = p_gene_id
    ? await readBoard(service, {
        domain,
        geneIds: [p_gene_id],
        limit: 1,
        offset: 0,
      })
    : [];
  return c.json({ waiting, total, entry } satisfies Evaluations);
});

arenaRoutes.post("/rest/v1/rpc/request_evaluation", async (c) => {
  const owner = signedIn(c);
  const { p_gene_id } = await jsonBody(c, z.object({ p_gene_id: Reference }));
  await resubmit(c.var.service, owner, p_gene_id);
  return c.body(null, 204);
});

arenaRoutes.get("/storage/v1/suites/:domain", async (c) =>
  c.json(
    (await suiteOf(c.var.service, parse(Domain, c.req.param("domain")))) ??
      null,
  ),
);

arenaRoutes.put("/storage/v1/suites/:domain", async (c) => {
  const caller = signedIn(c);
  const { service } = c.var;
  const domain = parse(Domain, c.req.param("domain"));
  await requireMaintainer(service, caller, domain);
  const replaces = c.req.query("replaces");
  return c.json(
    await pushSuite(service, caller, {
      domain,
      replaces,
      text: await c.req.text(),
    }),
  );
});
