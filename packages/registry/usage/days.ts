import { sql, type RawBuilder } from "kysely";

const DAY_MS = 24 * 60 * 60 * 1000;

export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** The sum of a daily count over the last `days` days, today included. */
export function sumOfLast(
  days: number,
  column: string,
  now: Date,
): RawBuilder<number> {
  const before = dayOf(new Date(now.getTime() - days * DAY_MS));
  return sql`coalesce(sum(case when day > ${before} then ${sql.ref(column)} end), 0)`;
}
