import { z } from "zod";
import { listStandings, runArena, Standings } from "../arena/domains.ts";
import { Grid, readGrid } from "../arena/grid.ts";
import { Ranking } from "../arena/ranking.ts";
import { importedProjectFiles } from "../compiler/build-records.ts";
import { loadGene } from "../project/genes.ts";
import { watchProject } from "../project/watch.ts";
import { fail, toFailure } from "../runtime/failure.ts";
import { GeneRef } from "./genes.ts";
import { operation, type Context } from "./operation.ts";

export const OneOrAll = z.strictObject({
  domain: z.string().optional().describe("Without it, every domain."),
});

/** Ranks again after each change. Changes during a round make one more round. */
async function watchArena(
  context: Context,
  domain: string | undefined,
): Promise<Standings> {
  const workspace = context.open();
  let standings = await listStandings(workspace, domain);
  let rounds = Promise.resolve();
  let isWaiting = false;
  const round = async (): Promise<void> => {
    isWaiting = false;
    try {
      standings = await runArena(context.open(), domain);
      context.emit({ type: "standings", standings });
    } catch (thrown) {
      const error = toFailure(thrown);
      if (error.kind !== "cancelled") context.emit({ type: "failed", error });
    }
  };
  await watchProject(
    workspace,
    () => importedProjectFiles(workspace),
    ({ stored, paths }) => {
      if ((stored && paths.length === 0) || isWaiting) return;
      isWaiting = true;
      rounds = rounds.then(round);
    },
  );
  await rounds;
  return standings;
}

export const arenaOperations = {
  "arena.run": operation({
    description:
      "Rank the rivals of a domain, running only the genes and cases that changed.",
    effect: "writes",
    input: OneOrAll,
    output: Standings,
    run: ({ domain }, context) => runArena(context.open(), domain),
  }),

  "arena.list": operation({
    description:
      "The rankings, without running anything. A gene that changed since has no score.",
    effect: "reads",
    input: OneOrAll.extend({
      top: z
        .int()
        .positive()
        .optional()
        .describe("At most this many rows of each domain."),
    }),
    output: Standings,
    async run({ domain, top }, context) {
      const standings = await listStandings(context.open(), domain);
      const rankings = standings.domains.flatMap((summary) =>
        standings.rankings
          .filter((row) => row.domain === summary.domain)
          .slice(0, top),
      );
      return { ...standings, rankings };
    },
  }),

  "arena.submit": operation({
    description: "Measure a gene against its rivals, and say where it stands.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef }),
    output: Ranking.extend(Standings.shape),
    async run({ gene: name }, context) {
      const workspace = context.open();
      const standings = await runArena(
        workspace,
        loadGene(workspace.project, name).phenotype.domain,
      );
      const row =
        standings.rankings.find(({ geneName }) => geneName === name) ??
        fail("changed-on-disk", `${name} changed while it was being measured`, {
          hint: "submit it again",
        });
      return { ...row, ...standings };
    },
  }),

  "arena.grid": operation({
    description:
      "How each rival did on each shared case, without running anything.",
    effect: "reads",
    input: z.strictObject({
      domain: z.string(),
      genes: z
        .array(GeneRef)
        .optional()
        .describe("Only these, with the fuel of each case."),
    }),
    output: Grid,
    run: ({ domain, genes }, context) =>
      readGrid(context.open(), domain, genes),
  }),

  "arena.watch": operation({
    description:
      'Rank now and after every change, emitting "standings" each time. When cancelled, gives the last.',
    effect: "writes",
    input: OneOrAll,
    output: Standings,
    run: ({ domain }, context) => watchArena(context, domain),
  }),
};
