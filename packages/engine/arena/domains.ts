import { group } from "d3-array";
import { z } from "zod";
import { listGenes, Problem, type Gene } from "../project/genes.ts";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { loadProject, type Project } from "../project/project.ts";
import type { Workspace } from "../project/workspace.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { lastRoundPosition } from "../store/rounds.ts";
import { sharedSuitePath } from "../testing/suite.ts";
import { sharedTrial, type Trial } from "../testing/trials.ts";
import {
  bringUpToDate,
  entryFor,
  recall,
  type Contest,
  type Entry,
  type Examine,
} from "./entries.ts";
import { rank, Ranking } from "./ranking.ts";
import { RoundChange } from "./round-schema.ts";
import { noteRound } from "./rounds.ts";
import { Schedule } from "./schedule.ts";

export const DomainSummary = z.object({
  domain: z.string(),
  rivals: z.int(),
  suitePath: z.string().describe("Where its shared suite is, or would be."),
  sharedCases: z.int().nullable().describe("Null without a shared suite."),
  current: z
    .boolean()
    .describe("False while any rival is still to be measured."),
  champion: z.string().nullable(),
  lastChange: RoundChange.optional().describe(
    "How its latest ranking differs from the one before.",
  ),
  error: Failure.optional().describe("Why its shared suite does not load."),
});
export type DomainSummary = z.infer<typeof DomainSummary>;

export const Standings = z.object({
  rankings: z.array(Ranking).describe("Domain by domain, best first."),
  domains: z.array(DomainSummary),
  problems: z.array(Problem),
});
export type Standings = z.infer<typeof Standings>;

/** A domain, with all that its ranking was made from. */
export interface Judged {
  contest: Contest;
  rows: Ranking[];
  change?: RoundChange;
}

interface Judgement {
  standings: Standings;
  judged: Judged[];
}

function groupByDomain(
  genes: Gene[],
  only: string | undefined,
): Map<string, Gene[]> {
  const rivals = group(genes, ({ phenotype }) => phenotype.domain);
  const all = [...rivals.keys()].sort();
  if (only !== undefined && !all.includes(only)) {
    fail("not-found", `no gene has the domain ${JSON.stringify(only)}`, {
      hint: `this project has ${all.join(", ") || "no domains yet"}`,
    });
  }
  return new Map(
    (only === undefined ? all : [only]).map((domain) => [
      domain,
      rivals.get(domain) ?? [],
    ]),
  );
}

export function rivalsIn(project: Project, domain: string): Gene[] {
  return groupByDomain(listGenes(project).genes, domain).get(domain) ?? [];
}

export async function holdContest(
  workspace: Workspace,
  domain: string,
  rivals: Gene[],
  examine: Examine,
  schedule = new Schedule(workspace, rivals.length),
): Promise<Contest> {
  let shared: Trial | undefined;
  try {
    shared = sharedTrial(workspace.project, domain);
  } catch (thrown) {
    const error = expectedFailure(thrown);
    const entries = rivals.map((gene): Entry => ({
      gene,
      basis: "shared",
      total: 0,
      error,
    }));
    return { domain, error, entries };
  }
  const entries = await schedule.eachGene(rivals, (own, gene) =>
    entryFor(own, gene, shared, examine),
  );
  return { domain, shared, entries };
}

/** Whoever first sees a new ranking adds it to the history, whatever measured it. */
async function judge(
  workspace: Workspace,
  only: string | undefined,
  examine: Examine,
): Promise<Judgement> {
  const seen = lastRoundPosition(workspace.store);
  const { genes, problems } = listGenes(workspace.project);
  const result: Standings = { rankings: [], domains: [], problems };
  const judged: Judged[] = [];
  for (const [domain, rivals] of groupByDomain(genes, only)) {
    const contest = await holdContest(workspace, domain, rivals, examine);
    const { shared, error, entries } = contest;
    const rows = rank(entries);
    const change = noteRound(workspace, contest, rows, seen)?.change;
    judged.push({ contest, rows, change });
    result.rankings.push(...rows);
    result.domains.push({
      domain,
      rivals: rivals.length,
      suitePath: sharedSuitePath(domain),
      sharedCases: shared?.cases.length ?? null,
      current: rows.every(({ status }) => status !== "unmeasured"),
      champion: rows.find(({ champion }) => champion)?.geneName ?? null,
      lastChange: change,
      error,
    });
  }
  return { standings: result, judged };
}

/** The standings as far as they are known. A gene that changed has no score. */
export async function listStandings(
  workspace: Workspace,
  domain?: string,
): Promise<Standings> {
  return (await judge(workspace, domain, recall)).standings;
}

/**
 * Measures what changed, in one domain or all. The standings are those of the
 * files as they are at the end, so an edit made meanwhile shows as unmeasured.
 */
export async function judgeArena(
  workspace: Workspace,
  only?: string,
): Promise<Judgement> {
  const { project, signal } = workspace;
  const errors = new Map<string, Failure | undefined>();
  const domains = groupByDomain(listGenes(project).genes, only);
  const schedule = new Schedule(workspace, [...domains.values()].flat().length);
  await schedule.eachDomain([...domains], async ([domain, rivals]) => {
    const { entries } = await oneAtATime(
      `arena ${domain} ${project.root}`,
      signal,
      () => holdContest(workspace, domain, rivals, bringUpToDate, schedule),
    );
    for (const { gene, error } of entries) errors.set(gene.name, error);
  });
  const now = {
    ...workspace,
    project: loadProject(project.root, workspace.user),
  };
  return judge(now, only, async (...asked) => {
    const found = await recall(...asked);
    // Unlike a failed build, a failure while measuring is not stored.
    const error = found.results && errors.get(asked[1].name);
    return error ? { error } : found;
  });
}

export async function runArena(
  workspace: Workspace,
  only?: string,
): Promise<Standings> {
  return (await judgeArena(workspace, only)).standings;
}
