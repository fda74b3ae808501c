import { z } from "zod";
import { previewJson } from "../presentation/preview.ts";
import type { Workspace } from "../project/workspace.ts";
import { Outcome } from "../testing/run-case.ts";
import { holdContest, rivalsIn } from "./domains.ts";
import { recall } from "./entries.ts";
import { rank } from "./ranking.ts";
import { lastFlips } from "./rounds.ts";

const Indexes = z
  .array(z.int())
  .describe("The cases of which the last change made this true.");

export const Grid = z.object({
  cases: z
    .array(z.object({ name: z.string(), inputPreview: z.string() }))
    .describe("The shared suite; empty without one."),
  added: Indexes,
  columns: z
    .array(
      z.object({
        geneName: z.string(),
        outcomes: z
          .array(Outcome.nullable())
          .describe("By case; null where it has not run."),
        newlyPassed: Indexes,
        newlyFailed: Indexes,
        fuel: z
          .array(z.number().nullable())
          .optional()
          .describe("By case, for a gene that was named."),
      }),
    )
    .describe("In the order of the ranking."),
});
export type Grid = z.infer<typeof Grid>;

/** How each rival did on each shared case. Runs nothing. */
export async function readGrid(
  workspace: Workspace,
  domain: string,
  genes?: string[],
): Promise<Grid> {
  const rivals = rivalsIn(workspace.project, domain).filter(
    ({ name }) => genes?.includes(name) ?? true,
  );
  const contest = await holdContest(workspace, domain, rivals, recall);
  const { shared, entries } = contest;
  const cases = shared?.cases ?? [];
  const flips = lastFlips(workspace.store, contest);
  return {
    cases: cases.map(({ name, input }) => ({
      name,
      inputPreview: previewJson(input),
    })),
    added: flips.added,
    columns: rank(entries).map(({ geneName }) => {
      const results = entries.find(
        ({ gene }) => gene.name === geneName,
      )?.results;
      return {
        geneName,
        outcomes: cases.map((_, index) => results?.[index]?.outcome ?? null),
        ...flips.of(geneName),
        fuel: genes && cases.map((_, index) => results?.[index]?.fuel ?? null),
      };
    }),
  };
}
