/** Finds runs in the history, by what they were and by the text in them. */
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { entriesAt, ownerOf, RunKind, type Entry } from "./history.ts";
import { Caller, RunSummary } from "./runs.ts";
import type { Store } from "./store.ts";

/** Between this many rows, a search lets other work through, and can be cancelled. */
const ROWS_AT_A_TIME = 10_000;
const MOST_WORDS = 8;

export const ActivityFilter = z.strictObject({
  kind: RunKind.optional(),
  name: z.string().optional(),
  caller: Caller.optional(),
  client: z.string().nullable().optional(),
  failed: z.boolean().optional(),
  since: z.number().optional().describe("Epoch milliseconds."),
  search: z
    .string()
    .max(500)
    .optional()
    .describe("Words that its name, input, output, error or log must hold."),
});
export type ActivityFilter = z.infer<typeof ActivityFilter>;

export const ActivityRow = RunSummary.omit({ geneName: true }).extend({
  position: z.int().describe("Later runs have higher ones."),
  kind: RunKind,
  name: z.string(),
});
export type ActivityRow = z.infer<typeof ActivityRow>;

export function toRow({ position, kind, name, summary }: Entry): ActivityRow {
  // Its seal shows that it is an object that we wrote.
  const fields = JSON.parse(summary) as object;
  return ActivityRow.parse({ ...fields, position, kind, name });
}

export function rowsAt(store: Store, positions: number[]): ActivityRow[] {
  return entriesAt(store, positions).map(toRow);
}

/** The parts of a run that are the user's own, so that "seed" does not find every run. */
const SEARCHED = `iif(json_valid(detail), replace(json_extract(detail,
  '$.input', '$.output', '$.logs', '$.error.message', '$.error.kind',
  '$.run.output', '$.run.logs', '$.run.error.message', '$.run.error.kind'
), ',null', ','), detail)`;

type Condition = [sql: string, ...values: (string | number | null)[]];

function globOf(letter: string): string {
  const cases = new Set([letter, letter.toLowerCase(), letter.toUpperCase()]);
  const single = [...cases].filter((one) => [...one].length === 1);
  return single.length > 1 || "*?[".includes(letter)
    ? `[${single.join("")}]`
    : letter;
}

/** LIKE is the faster, but ignores case only in ASCII. */
function holding(text: string): [test: string, pattern: string] {
  return /(?![a-z])\p{Cased}/iu.test(text)
    ? ["GLOB ?", `*${[...text].map(globOf).join("")}*`]
    : ["LIKE ? ESCAPE '\\'", `%${text.replace(/[\\%_]/g, "\\$&")}%`];
}

/** A word may be typed as a string reads, or as its JSON spells it. */
function conditionForWord(word: string): Condition {
  const spellings = new Set([word, JSON.stringify(word).slice(1, -1)]);
  const tests = [...spellings].map(holding);
  // Looking through the whole text first spares most rows the parsing.
  const ways = tests.map(
    ([test]) => `name ${test} OR (detail ${test} AND ${SEARCHED} ${test})`,
  );
  return [
    `(id = ? OR ${ways.join(" OR ")})`,
    word,
    ...tests.flatMap(([, pattern]) => [pattern, pattern, pattern]),
  ];
}

function conditionsFor(filter: ActivityFilter): Condition[] {
  const { kind, name, caller, client, failed, since, search = "" } = filter;
  const traits = {
    "kind = ?": kind,
    "name = ?": name,
    "caller = ?": caller,
    "client IS ?": client,
    "failed = ?": failed === undefined ? undefined : Number(failed),
    "started_at >= ?": since,
  };
  const words = search.match(/\S+/g) ?? [];
  // Any further words must follow the last as they were typed.
  const terms = [
    ...words.slice(0, MOST_WORDS),
    words.slice(MOST_WORDS).join(" "),
  ];
  return [
    ...Object.entries(traits).flatMap(([sql, value]): Condition[] =>
      value === undefined ? [] : [[sql, value]],
    ),
    ...terms.filter(Boolean).map(conditionForWord),
  ];
}

export const Matches = z.object({
  positions: z.array(z.int()).describe("Latest first."),
  oldest: z.int().describe("Runs before this position have been dropped."),
  newest: z.int().describe("The `after` that finds only what comes next."),
});
export type Matches = z.infer<typeof Matches>;

export async function findRuns(
  store: Store,
  filter: ActivityFilter,
  { after = 0, signal }: { after?: number; signal?: AbortSignal },
): Promise<Matches> {
  const conditions = conditionsFor(filter);
  const owner = ownerOf(store);
  const select = store
    .sql<number>(
      `SELECT position FROM workbench_history INDEXED BY workbench_history_traits
       WHERE ${["position > ? AND position <= ? AND owner = ?", ...conditions.map(([sql]) => sql)].join(" AND ")}
       ORDER BY position DESC`,
    )
    .pluck();
  const values = conditions.flatMap(([, ...own]) => own);
  const positionAt = store
    .sql<number>(
      `SELECT position FROM workbench_history INDEXED BY workbench_history_traits
       WHERE position <= ? ORDER BY position DESC LIMIT 1 OFFSET ?`,
    )
    .pluck();
  const newest = positionAt.get(Number.MAX_SAFE_INTEGER, 0) ?? after;
  const positions: number[] = [];
  for (let last = newest; last > after;) {
    const before = Math.max(positionAt.get(last, ROWS_AT_A_TIME) ?? 0, after);
    positions.push(...select.all(before, last, owner, ...values));
    last = before;
    await setImmediate();
    signal?.throwIfAborted();
  }
  const first = "SELECT min(position) FROM workbench_history";
  const oldest = store.sql<number | null>(first).pluck().get() ?? newest + 1;
  return {
    positions: positions.filter((one) => one >= oldest),
    oldest,
    newest,
  };
}
