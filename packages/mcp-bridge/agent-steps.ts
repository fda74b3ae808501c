/** An agent's steps, in as few words as a model needs. */
import type { Step } from "@rotifer/engine";
import { shorten } from "@rotifer/engine/presentation";
import { z } from "zod";

const MOST_STEPS = 50;
export const MOST_MESSAGE = 400;

export const Steps = z
  .array(
    z.object({
      node: z.string(),
      status: z.string(),
      gene: z.string().optional().describe("The gene that served."),
      runId: z.string().optional().describe("Its own run, for list_runs."),
      error: z.string().optional(),
      fuel: z.number(),
    }),
  )
  .describe(
    `The first ${MOST_STEPS} nodes. list_runs with part "steps" has all, with their data.`,
  );

export function toSteps(all: Step[]): z.infer<typeof Steps> {
  return all
    .filter(({ within, item }) => within.length === 0 && item === undefined)
    .slice(0, MOST_STEPS)
    .map(({ node, status, gene, runId, error, fuel }) => ({
      ...{ node, status, gene, runId, fuel },
      error: error && shorten(error.message, MOST_MESSAGE),
    }));
}
