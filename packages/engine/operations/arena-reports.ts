import { z } from "zod";
import { checkBaseline, Checked, updateBaseline } from "../arena/check.ts";
import { casesCsv, rankingCsv } from "../arena/exports/csv.ts";
import { junitXml } from "../arena/exports/junit.ts";
import { markdown } from "../arena/exports/markdown.ts";
import { makeReport } from "../arena/exports/report.ts";
import { Round } from "../arena/round-schema.ts";
import { listRounds } from "../arena/rounds.ts";
import {
  EXPORT_FORMAT_IDS,
  EXPORT_FORMATS,
} from "../presentation/export-formats.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { OneOrAll } from "./arena.ts";
import { operation } from "./operation.ts";

const WRITERS = {
  csv: rankingCsv,
  "cases-csv": casesCsv,
  markdown,
  junit: junitXml,
};

export const arenaReportOperations = {
  "arena.history": operation({
    description: "The rankings that a domain has had, one for each change.",
    effect: "reads",
    input: z.strictObject({ domain: z.string() }),
    output: z.object({ rounds: z.array(Round).describe("The oldest first.") }),
    run: ({ domain }, context) => ({
      rounds: listRounds(context.open().store, domain),
    }),
  }),

  "arena.export": operation({
    description: "Measure what changed, and give the results as a file's text.",
    effect: "writes",
    input: OneOrAll.extend({
      format: z.enum(EXPORT_FORMAT_IDS),
      champions: z.boolean().default(false).describe("Leave out the others."),
    }),
    output: z.object({
      fileName: z.string(),
      text: z.string(),
      error: Failure.optional().describe("Why a shared suite does not load."),
    }),
    async run({ format, ...scope }, context) {
      const report = await makeReport(context.open(), scope);
      const name = scope.domain ? `arena-${scope.domain}` : "arena";
      return {
        fileName: name + EXPORT_FORMATS[format].ending,
        text: WRITERS[format](report),
        error: report.domains.find(({ error }) => error)?.error,
      };
    },
  }),

  "arena.check": operation({
    description:
      "Rank, and say whether the champions still pass every case of the baseline.",
    effect: "writes",
    input: OneOrAll,
    output: Checked,
    run: ({ domain }, context) => checkBaseline(context.open(), domain),
  }),

  "arena.updateBaseline": operation({
    description:
      "Rank, and write the cases that the champions pass to the baseline.",
    effect: "writes",
    input: OneOrAll,
    output: Checked,
    run: ({ domain }, context) => updateBaseline(context.open(), domain),
  }),
};
