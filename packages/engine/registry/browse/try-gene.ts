/**
 * Ranks a gene from elsewhere among the project's own, before it is installed.
 * All of it happens in memory and in the sandbox, with no grant.
 */
import { z } from "zod";
import { holdContest } from "../../arena/domains.ts";
import type { Entry } from "../../arena/entries.ts";
import {
  openPublished,
  replaysOf,
  scanPublished,
} from "../../arena/published.ts";
import { rank, Ranking } from "../../arena/ranking.ts";
import { domainProblem } from "../../presentation/names.ts";
import { previewJson } from "../../presentation/preview.ts";
import { describeStanding } from "../../presentation/standing.ts";
import { listGenes } from "../../project/genes.ts";
import { shippedProject } from "../../project/shipped-genes.ts";
import type { Workspace } from "../../project/workspace.ts";
import { fail } from "../../runtime/failure.ts";
import type { Results } from "../../testing/measure.ts";
import { sharedSuitePath } from "../../testing/suite.ts";
import { sharedTrial, type Trial } from "../../testing/trials.ts";
import { downloadArtifact } from "../download.ts";
import { referenceTo } from "../resolve.ts";
import { FoundGene, fromRegistry, fromShipped } from "./found-gene.ts";
import {
  compileInMemory,
  measureInMemory,
  runTrial,
  type Runner,
} from "./in-memory.ts";
import { locateElsewhere, type Browser } from "./places.ts";

const MOST_CASES_LISTED = 20;

const SomeCases = z.object({
  count: z.int(),
  first: z.array(
    z.object({
      name: z.string(),
      inputPreview: z.string(),
      message: z.string().optional(),
    }),
  ),
});

export const Tryout = z.object({
  gene: FoundGene,
  domain: z.string(),
  suitePath: z.string(),
  standing: Ranking.describe("Its own row of `rankings`."),
  summary: z.string(),
  rankings: z.array(Ranking).describe("As they would be with it, best first."),
  failed: SomeCases,
  gained: SomeCases.describe("Cases that it passes, and your best gene fails."),
});

async function fetchRunner(
  workspace: Workspace,
  located: Awaited<ReturnType<typeof locateElsewhere>>,
): Promise<Runner> {
  if (located.origin === "shipped") {
    return (
      (await compileInMemory(
        { ...workspace, project: shippedProject() },
        located.gene,
      )) ??
      fail("no-source", `${located.gene.name} has no source`, {
        hint: "build the workbench again",
      })
    );
  }
  const { client, row } = located;
  workspace.onProgress({
    label: `Downloading ${referenceTo(row)}`,
    done: 0,
    total: 0,
  });
  const published = openPublished(
    row.name,
    row.phenotype,
    await downloadArtifact(client, row),
  );
  await workspace.pool.submit(
    { type: "inspect", artifact: published.artifact },
    { signal: workspace.signal },
  );
  return {
    ...published,
    safety: await scanPublished(published),
    replayOf: replaysOf(published),
  };
}

function someCases(
  { cases }: Trial,
  results: Results,
  isWanted: (hasPassed: boolean, index: number) => boolean,
): z.infer<typeof SomeCases> {
  const wanted = [...cases.entries()].filter(
    ([index]) =>
      results[index] && isWanted(results[index].outcome === "passed", index),
  );
  return {
    count: wanted.length,
    first: wanted
      .slice(0, MOST_CASES_LISTED)
      .map(([index, { name, input }]) => ({
        name,
        inputPreview: previewJson(input),
        message: results[index]?.message,
      })),
  };
}

function summarise(standing: Ranking, rankings: Ranking[]): string {
  if (standing.status === "unrecorded")
    return `It has ${standing.reason}, and a try sends nothing. Install it, and then record it.`;
  if (standing.rank === null)
    return `It would have no rank (${standing.reason}).`;
  const data =
    standing.source === "recorded"
      ? ", on the recordings that came with it"
      : "";
  return `It would rank ${standing.rank} of ${rankings.length}: ${describeStanding(standing, rankings)}${data}.`;
}

export async function tryGene(
  browser: Browser,
  reference: string,
  chosenDomain: string | undefined,
): Promise<z.infer<typeof Tryout>> {
  const workspace = browser.open();
  const located = await locateElsewhere(browser, reference);
  const gene =
    located.origin === "shipped"
      ? fromShipped(located.gene)
      : fromRegistry(located.row);
  const domain = chosenDomain ?? gene.domain;
  const problem = domainProblem(domain);
  if (problem) {
    fail("bad-argument", `the domain ${previewJson(domain)} ${problem}`, {
      hint: "name one of the project's domains",
    });
  }
  const suitePath = sharedSuitePath(domain);
  const trial =
    sharedTrial(workspace.project, domain) ??
    fail(
      "no-suite",
      `this project has no shared suite for ${domain} to try ${gene.reference} on`,
      {
        hint: `put cases in ${suitePath}, pull the registry's with \`rotifer suite pull ${domain}\`, or choose another of your domains`,
      },
    );

  const runner = await fetchRunner(workspace, located);
  const results = await runTrial(workspace, runner, trial);
  const name =
    located.origin === "shipped" ? gene.reference : referenceTo(located.row);
  const newcomer: Entry = {
    gene: {
      ...runner.gene,
      name,
      phenotype: { ...runner.gene.phenotype, domain },
    },
    basis: "shared",
    total: trial.cases.length,
    results,
    safety: runner.safety,
  };
  const rivals = listGenes(workspace.project).genes.filter(
    ({ phenotype }) => phenotype.domain === domain,
  );
  const { entries } = await holdContest(
    workspace,
    domain,
    rivals,
    measureInMemory,
  );

  const rankings = rank([...entries, newcomer]);
  const standing = Ranking.parse(
    rankings.find(({ geneName }) => geneName === name),
  );
  const best = rankings.find(
    ({ geneName, passed }) => geneName !== name && passed !== null,
  );
  const ofBest = entries.find(
    (entry) => entry.gene.name === best?.geneName,
  )?.results;
  return {
    gene,
    domain,
    suitePath,
    standing,
    summary: summarise(standing, rankings),
    rankings,
    failed: someCases(trial, results, (hasPassed) => !hasPassed),
    gained: someCases(
      trial,
      results,
      (hasPassed, index) =>
        hasPassed &&
        ofBest !== undefined &&
        ofBest[index]?.outcome !== "passed",
    ),
  };
}
