/** Looking back on the runs of genes and agents. */
import { z } from "zod";
import { AgentRun } from "../agents/reports.ts";
import { RivalAnswers, tryRivals } from "../running/try-rivals.ts";
import { describeVersion, Version } from "../running/versions.ts";
import { fail } from "../runtime/failure.ts";
import { Step } from "../runtime/graph/steps.ts";
import {
  ActivityFilter,
  ActivityRow,
  findRuns,
  Matches,
  rowsAt,
  toRow,
} from "../store/history-search.ts";
import {
  clearHistory,
  entryById,
  historyBytes,
  HistoryBounds,
  readBounds,
  writeBounds,
  type Entry,
} from "../store/history.ts";
import { Tally, tallyRuns } from "../store/run-counts.ts";
import { RunDetail } from "../store/runs.ts";
import type { Store } from "../store/store.ts";
import { trimVersions } from "../store/versions.ts";
import { operation } from "./operation.ts";

const MOST_ROWS = 1000;

const RunRef = z.strictObject({ runId: z.string() });

const GeneContents = RunDetail.pick({
  input: true,
  output: true,
  error: true,
  logs: true,
  calls: true,
  limits: true,
});

const Contents = GeneContents.extend({
  steps: z.array(Step).describe("An agent's. A gene has none."),
});

const AgentDetail = z.object({ input: z.unknown(), run: AgentRun });

function findEntry(store: Store, runId: string): Entry & { detail: string } {
  return (
    entryById(store, runId) ??
    fail("not-found", `there is no run ${runId}`, {
      hint: "only the latest runs of this project are kept",
    })
  );
}

function contentsOf(
  kind: Entry["kind"],
  text: string,
): z.infer<typeof Contents> {
  const detail: unknown = JSON.parse(text);
  if (kind === "gene") return { ...GeneContents.parse(detail), steps: [] };
  const { input, run } = AgentDetail.parse(detail);
  const { output, logs, steps } = run;
  const error = run.ok ? undefined : run.error;
  return { input, output, error, logs, calls: [], steps };
}

export const activityOperations = {
  "activity.list": operation({
    description: "Some of the past runs that fit a filter, latest first.",
    effect: "reads",
    input: ActivityFilter.extend({
      limit: z.int().positive().max(MOST_ROWS).default(20),
      skip: z.int().nonnegative().default(0),
    }),
    output: z.object({ runs: z.array(ActivityRow), total: z.int() }),
    async run({ limit, skip, ...filter }, context) {
      const { store, signal } = context.open();
      const { positions } = await findRuns(store, filter, { signal });
      const runs = rowsAt(store, positions.slice(skip, skip + limit));
      return { runs, total: positions.length };
    },
  }),

  "activity.find": operation({
    description:
      "The positions of all the past runs that fit a filter, for a list that reads only the rows in view.",
    effect: "reads",
    input: ActivityFilter.extend({
      after: z.int().default(0).describe("Only runs past this position."),
    }),
    output: Matches,
    run({ after, ...filter }, context) {
      const { store, signal } = context.open();
      return findRuns(store, filter, { after, signal });
    },
  }),

  "activity.rows": operation({
    description: "The past runs at these positions, latest first.",
    effect: "reads",
    input: z.strictObject({ positions: z.array(z.int()).max(MOST_ROWS) }),
    output: z.object({ runs: z.array(ActivityRow) }),
    run: ({ positions }, context) => ({
      runs: rowsAt(context.open().store, positions),
    }),
  }),

  "activity.get": operation({
    description: "One past run of a gene or of an agent, with all its data.",
    effect: "reads",
    input: RunRef,
    output: ActivityRow.extend(Contents.shape),
    run({ runId }, context) {
      const entry = findEntry(context.open().store, runId);
      return { ...toRow(entry), ...contentsOf(entry.kind, entry.detail) };
    },
  }),

  "activity.version": operation({
    description:
      "The exact version behind a past run, beside the files as they are now.",
    effect: "reads",
    input: RunRef,
    output: z.object({
      version: Version.nullable().describe("Null if it is not kept."),
    }),
    run({ runId }, context) {
      const workspace = context.open();
      const row = toRow(findEntry(workspace.store, runId));
      return { version: describeVersion(workspace, row) ?? null };
    },
  }),

  "activity.tryRivals": operation({
    description:
      "Give a past run's input to every gene of its domain, and compare the answers. Sends nothing.",
    effect: "writes",
    input: RunRef,
    output: RivalAnswers,
    run: ({ runId }, context) => tryRivals(context.open(), runId),
  }),

  "activity.overview": operation({
    description: "What the history holds, and how much it may.",
    effect: "reads",
    input: ActivityFilter.pick({ since: true }),
    output: z.object({
      tallies: z.array(Tally),
      bytes: z.number(),
      bounds: HistoryBounds,
    }),
    run({ since }, context) {
      const { store } = context.open();
      return {
        tallies: tallyRuns(store, since),
        bytes: historyBytes(store),
        bounds: readBounds(store),
      };
    },
  }),

  "activity.setBounds": operation({
    description:
      "Set how much the history keeps. The oldest runs that no longer fit are dropped.",
    effect: "writes",
    input: z.strictObject(HistoryBounds.partial().shape),
    output: HistoryBounds,
    run({ runs, sizeMiB }, context) {
      const { store } = context.open();
      const held = historyBytes(store);
      store.exclusively(() => {
        const old = readBounds(store);
        writeBounds(store, {
          runs: runs ?? old.runs,
          sizeMiB: sizeMiB ?? old.sizeMiB,
        });
        trimVersions(store);
      });
      // Otherwise the file would keep its size, for later runs to fill.
      if (historyBytes(store) < held) store.purge();
      return readBounds(store);
    },
  }),

  "activity.clear": operation({
    description:
      "Erase every past run from the disk, with the versions that ran, the counts of tool calls and cached replies.",
    effect: "writes",
    input: z.strictObject({}),
    output: z.object({ cleared: z.int() }),
    run: (_input, context) => ({ cleared: clearHistory(context.open().store) }),
  }),
};
