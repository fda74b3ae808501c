/** What users who turned reports on say of their assistants' calls. Each reads only their own. */
import type { ToolCallRow } from "@rotifer/engine/wire";
import { z } from "zod";
import { Reference } from "../genes/names.ts";
import { text } from "../http/requests.ts";
import { AtLeast, page } from "../http/table-query.ts";
import type { Caller, Service } from "../service.ts";

/** For each user. It is the most that a client reads. */
export const MOST_TOOL_CALLS = 10_000;

export const ToolCallReport = z.object({
  p_tool_name: text(128),
  p_gene_id: Reference.nullish(),
  p_success: z.boolean(),
  p_latency_ms: z.number().nonnegative().nullish(),
  p_caller: Reference.nullish(),
});

export const ToolCallQuery = z.strictObject({
  ...page(MOST_TOOL_CALLS),
  created_at: AtLeast.pipe(z.iso.datetime({ offset: true })).optional(),
});

/** Rotifer's clients send no token with it, so without one the report's own word is taken. */
export async function logToolCall(
  { db, now }: Service,
  caller: Caller | undefined,
  report: z.infer<typeof ToolCallReport>,
): Promise<void> {
  const user = await db
    .selectFrom("users")
    .select("id")
    .where("id", "=", caller?.id ?? report.p_caller ?? "")
    .executeTakeFirst();
  if (!user) return;
  await db
    .insertInto("tool_calls")
    .values({
      user_id: user.id,
      tool_name: report.p_tool_name,
      gene_id: report.p_gene_id,
      success: report.p_success ? 1 : 0,
      latency_ms: report.p_latency_ms,
      created_at: now().toISOString(),
    })
    .execute();
  const firstDropped = db
    .selectFrom("tool_calls")
    .select("id")
    .where("user_id", "=", user.id)
    .orderBy("id", "desc")
    .limit(1)
    .offset(MOST_TOOL_CALLS);
  await db
    .deleteFrom("tool_calls")
    .where("user_id", "=", user.id)
    .where("id", "<=", firstDropped)
    .execute();
}

export async function toolCallsOf(
  { db }: Service,
  caller: Caller,
  query: z.infer<typeof ToolCallQuery>,
): Promise<ToolCallRow[]> {
  const rows = await db
    .selectFrom("tool_calls")
    .select(["tool_name", "gene_id", "success", "latency_ms", "created_at"])
    .where("user_id", "=", caller.id)
    .where("created_at", ">=", new Date(query.created_at ?? 0).toISOString())
    .orderBy("id", "desc")
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  return rows.map((row) => ({ ...row, success: row.success === 1 }));
}
