import type { GeneRow } from "@rotifer/engine/wire";
import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { z } from "zod";
import type { Db, Tables } from "../database/tables.ts";
import { Equals, OneOf, order, page } from "../http/table-query.ts";
import type { Caller } from "../service.ts";

/** With their phenotypes and READMEs, a page of more could fill the memory. */
const MOST_WHOLE_ROWS = 100;

const SMALL_COLUMNS = [
  "genes.id",
  "owner_id",
  "name",
  "domain",
  "version",
  "fidelity",
  "description",
  "wasm_path",
  "wasm_size",
  "wasm_hash",
  "content_hash",
  "downloads",
  "reputation_score",
  "previous_version_id",
  "changelog",
  "published",
  "genes.created_at",
  "updated_at",
] as const;

export const GeneQuery = z.strictObject({
  ...page(),
  order: order("created_at", "updated_at", "downloads", "name"),
  id: OneOf.optional(),
  owner_id: OneOf.optional(),
  name: OneOf.optional(),
  version: OneOf.optional(),
  domain: OneOf.optional(),
  content_hash: OneOf.optional(),
  published: Equals.pipe(z.enum(["true", "false"])).optional(),
  "profiles.username": Equals.optional(),
});

/** The condition that `caller` may know of a row of `genes`. */
export function visibleTo(
  caller: Caller | undefined,
): (eb: ExpressionBuilder<Tables, "genes">) => Expression<SqlBool> {
  return (eb) =>
    eb.or([
      eb("genes.published", "=", 1),
      ...(caller ? [eb("genes.owner_id", "=", caller.id)] : []),
    ]);
}

/** Rows have every small field, and the phenotype and README when `select` asks. */
export async function findVersions(
  db: Db,
  caller: Caller | undefined,
  query: z.infer<typeof GeneQuery>,
): Promise<Partial<GeneRow>[]> {
  const isWhole = /\*|phenotype|readme/.test(query.select);
  const { column = "created_at", direction = "desc" } = query.order ?? {};
  let rows = db
    .selectFrom("genes")
    .where(visibleTo(caller))
    .innerJoin("users", "users.id", "genes.owner_id")
    .select([...SMALL_COLUMNS, "username"])
    .$if(isWhole, (all) => all.select(["phenotype", "readme"]))
    .orderBy(`genes.${column}`, direction)
    .orderBy("genes.id")
    .limit(isWhole ? Math.min(query.limit, MOST_WHOLE_ROWS) : query.limit)
    .offset(query.offset);
  for (const filter of [
    "id",
    "owner_id",
    "name",
    "version",
    "domain",
    "content_hash",
  ] as const) {
    const values = query[filter];
    if (values) rows = rows.where(`genes.${filter}`, "in", values);
  }
  if (query.published)
    rows = rows.where("published", "=", query.published === "true" ? 1 : 0);
  const owner = query["profiles.username"];
  if (owner !== undefined)
    rows = rows.where("username", "=", owner.toLowerCase());
  return (await rows.execute()).map(({ username, phenotype, ...row }) => ({
    ...row,
    // Only an object is ever stored.
    ...(phenotype && {
      phenotype: JSON.parse(phenotype) as GeneRow["phenotype"],
    }),
    published: row.published === 1,
    profiles: { username },
  }));
}

export type FoundVersion = Pick<GeneRow, "id" | "owner_id" | "name">;

/** An id, or the newest version with a content hash or a name, as Rotifer's clients take it. */
export function resolveVersion(
  db: Db,
  caller: Caller | undefined,
  reference: string,
): Promise<FoundVersion | undefined> {
  const [, owner, name = reference] = /^@([^/]+)\/(.+)$/.exec(reference) ?? [];
  const column = z.guid().safeParse(name).success
    ? "id"
    : /^[\da-f]{64}$/i.test(name)
      ? "content_hash"
      : "name";
  let versions = db
    .selectFrom("genes")
    .where(visibleTo(caller))
    .innerJoin("users", "users.id", "genes.owner_id")
    .select(["genes.id", "owner_id", "name"])
    .where(`genes.${column}`, "=", name.toLowerCase());
  if (owner) versions = versions.where("username", "=", owner.toLowerCase());
  return versions
    .orderBy("genes.created_at", "desc")
    .limit(1)
    .executeTakeFirst();
}
