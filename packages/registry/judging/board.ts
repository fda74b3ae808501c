/** The rankings, as the wire has them. */
import { efficiency } from "@rotifer/engine";
import type { BoardRow } from "@rotifer/engine/wire";
import { sql, type Expression, type RawBuilder } from "kysely";
import type { Service } from "../service.ts";
import { byMerit, bytewise } from "./order.ts";
import type { Entry } from "./tables.ts";

/** Rotifer's reference for latency. Wall time is shown, and never ranks. */
const REFERENCE_MS = 1000;

export interface BoardQuery {
  domain?: string;
  geneIds?: string[];
  order?: "merit" | "asc" | "desc";
  /** Leaves out the genes that have no score of any kind. */
  isScoredOnly?: boolean;
  limit: number;
  offset: number;
}

/** What the registry knows of one version's standing, with the parts that only some requests want. */
export type FullRow = BoardRow & {
  wasm_path: string | null;
  wasm_size: number;
};

function whyUnranked(
  entry: Pick<
    Entry,
    "status" | "reason" | "has_artifact" | "due_at" | "domain"
  >,
): string | null {
  if (entry.status !== null) return entry.reason;
  if (!entry.has_artifact) return "it was published with no artifact";
  return entry.due_at === null ? `${entry.domain} has no suite here` : null;
}

/** Domains with a suite come first. */
function orderOf(
  service: Service,
  { order = "merit" }: BoardQuery,
): RawBuilder<unknown> {
  return order === "merit"
    ? sql`suites.domain is null, ${bytewise(service, "entries.domain")}, ${byMerit(service)}`
    : sql`${bytewise(service, "entries.gene_id")} ${order === "asc" ? sql`asc` : sql`desc`}`;
}

function pageOf(
  service: Service,
  query: BoardQuery,
): Expression<Pick<Entry, "gene_id" | "domain">> {
  const { domain, geneIds, isScoredOnly, limit, offset } = query;
  let page = service.db
    .selectFrom("entries")
    .leftJoin("suites", "suites.domain", "entries.domain")
    .select(["entries.gene_id", "entries.domain"])
    .orderBy(orderOf(service, query))
    .limit(limit)
    .offset(offset);
  if (domain !== undefined) page = page.where("entries.domain", "=", domain);
  if (geneIds) page = page.where("gene_id", "in", geneIds);
  if (!isScoredOnly) return page;
  return page.where((eb) =>
    eb.or([
      eb("fitness", "is not", null),
      eb.and([
        eb("suites.domain", "is", null),
        eb(
          "gene_id",
          "in",
          eb.selectFrom("reported_scores").select("reported_scores.gene_id"),
        ),
      ]),
    ]),
  );
}

export async function readBoard(
  service: Service,
  query: BoardQuery,
): Promise<FullRow[]> {
  const rows = await service.db
    .with("page", () => pageOf(service, query))
    // Places come from whole domains, but only from those on the page.
    .with("places", (db) =>
      db
        .selectFrom("entries")
        .select([
          "gene_id",
          sql<number>`row_number() over (partition by domain order by ${byMerit(service)})`.as(
            "place",
          ),
          sql<number>`count(due_at) over (partition by domain)`.as("waiting"),
        ])
        .where("domain", "in", db.selectFrom("page").select("domain")),
    )
    .selectFrom("page")
    .innerJoin("places", "places.gene_id", "page.gene_id")
    .innerJoin("entries", "entries.gene_id", "places.gene_id")
    .innerJoin("genes", "genes.id", "entries.gene_id")
    .innerJoin("users", "users.id", "entries.owner_id")
    .leftJoin("suites", "suites.domain", "entries.domain")
    // A publisher's word is shown only where the registry has nothing to measure on.
    .leftJoin("reported_scores as reported", (join) =>
      join
        .onRef("reported.gene_id", "=", "entries.gene_id")
        .on("suites.domain", "is", null),
    )
    .select([
      "place",
      "waiting",
      "username",
      "revision",
      "version",
      "fidelity",
      "wasm_path",
      "wasm_size",
    ])
    .select([
      "entries.gene_id",
      "entries.name",
      "entries.domain",
      "entries.reason",
      "versions",
      "has_artifact",
      "due_at",
      "calls",
      "callers",
      "score",
    ])
    .select([
      "status",
      "admitted",
      "passed",
      "total",
      "mean_fuel",
      "mean_ms",
      "fitness",
      "safety",
      "grade",
      "safety_basis",
      "data_source",
      "measured_at",
    ])
    .select([
      "fitness_value",
      "safety_score",
      "success_rate",
      "latency_score",
      "resource_efficiency",
      "evaluation_n",
      "reported_at",
    ])
    .orderBy(orderOf(service, query))
    .execute();

  return rows.map((row): FullRow => {
    const isMeasured = row.status === "measured";
    const isReported = row.fitness_value !== null;
    const fitness = row.fitness ?? row.fitness_value;
    const ofMeasure = (value: number): number | null =>
      isMeasured ? value : null;
    return {
      tier: isMeasured
        ? "verified"
        : row.due_at === null
          ? "not_evaluated"
          : "under_evaluation",
      tier_rank: row.admitted ? row.place : null,
      gene_id: row.gene_id,
      gene_name: row.name,
      gene_version: row.version,
      owner_username: row.username,
      domain: row.domain,
      fidelity: row.fidelity,
      fitness_value: fitness,
      base_fitness: row.fitness,
      fidelity_discount: ofMeasure(1),
      safety_score: row.safety ?? row.safety_score,
      success_rate:
        ofMeasure((row.passed ?? 0) / (row.total ?? 1)) ?? row.success_rate,
      latency_score:
        ofMeasure(1 / (1 + (row.mean_ms ?? 0) / REFERENCE_MS)) ??
        row.latency_score,
      resource_efficiency:
        ofMeasure(efficiency(row.mean_fuel ?? 0)) ?? row.resource_efficiency,
      evaluation_method: isMeasured
        ? "sandbox"
        : isReported
          ? "self_reported"
          : null,
      evaluation_n: ofMeasure(row.total ?? 0) ?? row.evaluation_n,
      unique_callers: row.callers,
      invalidation_reason: whyUnranked(row),
      total_calls: row.calls,
      last_evaluated: row.measured_at ?? row.reported_at,
      versions_on_board: row.versions,
      wasm_path: row.wasm_path,
      wasm_size: row.wasm_size,
      champion: row.admitted === 1 && row.place === 1 && row.waiting === 0,
      waiting: row.waiting,
      suite_revision: row.revision,
      passed: row.passed,
      mean_fuel: row.mean_fuel,
      mean_ms: row.mean_ms,
      grade: row.grade,
      safety_basis: row.safety_basis,
      data_source: row.data_source,
      reputation_score: row.score,
    };
  });
}

export async function countEntries(
  { db }: Service,
  domain: string | undefined,
): Promise<{ total: number; waiting: number }> {
  const counts = db
    .selectFrom("entries")
    .select((eb) => [
      eb.fn.countAll<number>().as("total"),
      eb.fn.count<number>("due_at").as("waiting"),
    ]);
  return (
    domain === undefined ? counts : counts.where("domain", "=", domain)
  ).executeTakeFirstOrThrow();
}
