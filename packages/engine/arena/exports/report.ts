/** What every export is made from. */
import type { Workspace } from "../../project/workspace.ts";
import type { Failure } from "../../runtime/failure.ts";
import type { Results } from "../../testing/measure.ts";
import type { Case } from "../../testing/trials.ts";
import { judgeArena } from "../domains.ts";
import { fullResults } from "../entries.ts";
import type { Ranking } from "../ranking.ts";
import type { RoundChange } from "../round-schema.ts";

export interface RivalReport {
  row: Ranking;
  cases: Case[];
  /** Read when asked for, since a ranking alone has no need of them. */
  results(): Results;
}

export interface DomainReport {
  domain: string;
  rivals: RivalReport[];
  change?: RoundChange;
  /** Why its shared suite does not load. */
  error?: Failure;
}

export interface Report {
  domains: DomainReport[];
  /** Genes that do not load, and so are in no domain. */
  problems: { path: string; message: string }[];
}

/** Measures first, so that no export is behind the files. */
export async function makeReport(
  workspace: Workspace,
  { domain, champions }: { domain?: string; champions: boolean },
): Promise<Report> {
  const { standings, judged } = await judgeArena(workspace, domain);
  const domains = judged.map(({ contest, rows, change }) => ({
    domain: contest.domain,
    change,
    error: contest.error,
    rivals: rows
      .filter(({ champion }) => champion || !champions)
      .map((row): RivalReport => {
        const entry = contest.entries.find(
          ({ gene }) => gene.name === row.geneName,
        );
        return {
          row,
          cases: entry?.trial?.cases ?? [],
          results: () => (entry ? fullResults(workspace, entry) : []),
        };
      }),
  }));
  return { domains, problems: domain === undefined ? standings.problems : [] };
}
