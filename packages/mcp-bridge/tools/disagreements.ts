import { catalogue } from "@rotifer/engine";
import { searchCaveats } from "@rotifer/engine/presentation";
import { z } from "zod";
import { tool } from "../tool.ts";

/** Clients give up on a call after about a minute. */
const MOST_SECONDS = 45;

const { input, output } = catalogue["arena.diff"];
const Finding = output.shape.disagreements.element.omit({ answers: true });

export const findDisagreements = tool({
  name: "find_disagreements",
  title: "Find disagreements",
  description:
    "Search for minimal inputs on which the rivals of a domain differ or crash. It needs no cases. Save the right answer to each with add_test_case.",
  uses: ["arena.diff"],
  input: {
    domain: z.string(),
    seed: input.shape.seed,
    seconds: z.number().positive().max(MOST_SECONDS).optional(),
    inputs: input.shape.inputs,
    limit: input.shape.limit,
  },
  output: {
    disagreements: z.array(Finding),
    crashes: z.array(Finding).describe("Every rival crashes on these."),
    ...output.pick({
      omitted: true,
      rivals: true,
      seed: true,
      inputs: true,
      stoppedBy: true,
    }).shape,
    notes: z.array(z.string()),
    next: z.string(),
  },
  async run({ domain, seed, seconds, inputs, limit }, { perform }) {
    const report = await perform("arena.diff", {
      domain,
      seed,
      seconds: seconds ?? (inputs && MOST_SECONDS),
      inputs,
      limit,
    });
    const hasFindings = report.disagreements.length + report.crashes.length > 0;
    return {
      ...report,
      notes: searchCaveats(report),
      next: hasFindings
        ? "Decide the right answer to each input, asking the user if it is a matter of taste. Save it with add_test_case (any rival's gene_name; expectedOutput, or expectedRefusal), then call arena_submit."
        : "This is no proof that they always agree. Another seed, or more seconds, tries other inputs.",
    };
  },
});
