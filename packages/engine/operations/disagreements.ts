import { z } from "zod";
import {
  DEFAULT_INPUTS,
  DEFAULT_SECONDS,
  findDisagreements,
  MOST_INPUTS,
  MOST_SECONDS,
} from "../disagreements/find-disagreements.ts";
import { SearchReport } from "../disagreements/report.ts";
import { operation } from "./operation.ts";

export const disagreementOperations = {
  "arena.diff": operation({
    description:
      'Search for minimal inputs on which the rivals of a domain differ or crash, emitting "disagreements" as they are found. When cancelled, gives those so far.',
    effect: "writes",
    input: z.strictObject({
      domain: z.string(),
      seed: z.int().nonnegative().default(1),
      seconds: z
        .number()
        .positive()
        .max(MOST_SECONDS)
        .optional()
        .describe(
          `Stop after this long. With neither bound: ${DEFAULT_SECONDS} s or ${DEFAULT_INPUTS} inputs.`,
        ),
      inputs: z
        .int()
        .positive()
        .max(MOST_INPUTS)
        .optional()
        .describe("Stop after this many inputs."),
      limit: z
        .int()
        .positive()
        .max(100)
        .default(8)
        .describe("At most this many findings."),
    }),
    output: SearchReport,
    run: (request, context) =>
      findDisagreements(context.open(), request, (report) =>
        context.emit({ type: "disagreements", report }),
      ),
  }),
};
