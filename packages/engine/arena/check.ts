/** Compares the champions with the baseline. */
import { z } from "zod";
import { countOf } from "../presentation/amounts.ts";
import { listGenes } from "../project/genes.ts";
import { locateJsonPath } from "../project/json-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { Failure, SourceLocation } from "../runtime/failure-schema.ts";
import {
  expectedFailure,
  fail,
  failure,
  RotiferError,
} from "../runtime/failure.ts";
import {
  BASELINE_FILE,
  caseId,
  caseLabel,
  formatBaseline,
  inputPartOf,
  loadBaseline,
  saveBaseline,
  UPDATE_COMMAND,
  type Baseline,
  type Guarded,
} from "./baseline.ts";
import { judgeArena, Standings, type Judged } from "./domains.ts";
import { fullResults } from "./entries.ts";

/** Finding a case's line parses its whole suite. */
const LOSSES_LOCATED = 10;

const Loss = z.object({
  id: z.string(),
  name: z.string(),
  why: z.enum(["failed", "edited", "removed"]),
  message: z.string(),
  location: SourceLocation.optional(),
});
type Loss = z.infer<typeof Loss>;

export const DomainCheck = z.object({
  domain: z.string(),
  champion: z.string().nullable(),
  formerChampion: z
    .string()
    .nullable()
    .describe("Null for a domain that the baseline does not have."),
  kept: z.int().describe("The baseline's cases that the champion passes."),
  gained: z.int().describe("Cases that it passes, and the baseline lacks."),
  lost: z.array(Loss),
  fault: z.string().optional().describe("Why no champion could be checked."),
});
export type DomainCheck = z.infer<typeof DomainCheck>;

export const Checked = Standings.extend({
  baseline: z.object({
    path: z.string(),
    written: z.boolean(),
    domains: z.array(DomainCheck),
    error: Failure.optional().describe("Set when the check failed."),
  }),
});
export type Checked = z.infer<typeof Checked>;

interface Sitting {
  champion: string;
  cases: { id: string; name: string; index: number; isPassed: boolean }[];
  explain(
    index: number,
    isLocated: boolean,
  ): Pick<Loss, "message" | "location">;
}

function championOf(
  workspace: Workspace,
  { contest, rows }: Judged,
): Sitting | undefined {
  const champion = rows.find((row) => row.champion)?.geneName;
  const entry = contest.entries.find(({ gene }) => gene.name === champion);
  if (!champion || !entry?.trial) return undefined;
  const { trial } = entry;
  const results = fullResults(workspace, entry);
  return {
    champion,
    cases: trial.cases.map((testCase, index) => ({
      id: caseId(testCase),
      name: caseLabel(trial, index),
      index,
      isPassed: entry.results?.[index]?.outcome === "passed",
    })),
    explain: (index, isLocated) => ({
      message: results[index]?.message ?? "it fails",
      location:
        trial.suite && isLocated
          ? locateJsonPath(trial.suite.source, ["testCases", index])
          : undefined,
    }),
  };
}

function whyNoChampion(judged: Judged | undefined, former?: string): string {
  if (!judged) return "no gene has this domain any more";
  const { contest, rows } = judged;
  if (contest.error) return "its shared suite does not load";
  if (rows.some(({ status }) => status === "unmeasured"))
    return "its files changed while it was being measured";
  if (!contest.shared && rows.length > 1)
    return "it has rivals and no shared suite, so it has no champion";
  const row = rows.find(({ geneName }) => geneName === former) ?? rows[0];
  return `it has no champion (${row?.geneName}: ${row?.reason})`;
}

function compare(
  { cases, explain }: Sitting,
  guarded: Guarded | undefined,
): Pick<DomainCheck, "kept" | "gained" | "lost"> {
  const wanted = new Map(Object.entries(guarded?.passed ?? {}));
  const byId = new Map(cases.map((one) => [one.id, one]));
  const newInputs = new Set(
    cases.filter(({ id }) => !wanted.has(id)).map(({ id }) => inputPartOf(id)),
  );
  const failed = [...byId.values()]
    .filter(({ id, isPassed }) => wanted.has(id) && !isPassed)
    .map(({ id, name, index }, place): Loss => ({
      id,
      name,
      why: "failed",
      ...explain(index, place < LOSSES_LOCATED),
    }));
  // Otherwise deleting a case, or expecting the wrong answer, would turn the check green.
  const gone = [...wanted]
    .filter(([id]) => !byId.has(id))
    .map(([id, name]): Loss =>
      newInputs.has(inputPartOf(id))
        ? { id, name, why: "edited", message: "what it expects has changed" }
        : {
            id,
            name,
            why: "removed",
            message: "no case has its input any more",
          },
    );
  const lost = [...failed, ...gone];
  const gained = [...byId.values()].filter(
    ({ id, isPassed }) => isPassed && !wanted.has(id),
  );
  return { kept: wanted.size - lost.length, gained: gained.length, lost };
}

/** The domains of the project and of the baseline, and what a new baseline would hold of them. */
function review(
  workspace: Workspace,
  judged: Judged[],
  baseline: Baseline,
  only: string | undefined,
): { domains: DomainCheck[]; next: Baseline } {
  const present = new Map(judged.map((one) => [one.contest.domain, one]));
  const names = only ?? [...present.keys(), ...baseline.keys()].sort();
  const next = new Map(baseline);
  const domains = [...new Set([names].flat())].map((domain): DomainCheck => {
    const guarded = baseline.get(domain);
    const now = present.get(domain);
    const sitting = now && championOf(workspace, now);
    const formerChampion = guarded?.champion ?? null;
    if (!sitting) {
      next.delete(domain);
      const fault = whyNoChampion(now, guarded?.champion);
      const nothing = { champion: null, kept: 0, gained: 0, lost: [] };
      return { domain, formerChampion, ...nothing, fault };
    }
    const { champion, cases } = sitting;
    // Of cases that differ only in name, the same name wins in any order.
    const passed = cases
      .filter(({ isPassed }) => isPassed)
      .sort((one, other) => (one.name < other.name ? 1 : -1))
      .map(({ id, name }) => [id, name] as const);
    next.set(domain, { champion, passed: Object.fromEntries(passed) });
    return { domain, champion, formerChampion, ...compare(sitting, guarded) };
  });
  return { domains, next };
}

function verdictOn(domains: DomainCheck[]): Failure | undefined {
  const faults = domains.flatMap(({ domain, formerChampion, fault, lost }) => {
    if (formerChampion === null) return [];
    if (fault) return `${domain} lost its champion`;
    return lost.length ? `${domain} lost ${countOf(lost.length, "case")}` : [];
  });
  if (faults.length === 0) return undefined;
  return failure("baseline-lost", faults.join(", "), {
    hint: `correct the gene; or, if this is meant, run ${UPDATE_COMMAND} and commit ${BASELINE_FILE}`,
  });
}

/** A domain that only the baseline still has is a finding, not a wrong argument. */
async function judgeFor(
  workspace: Workspace,
  baseline: Baseline,
  only: string | undefined,
): ReturnType<typeof judgeArena> {
  if (only === undefined || !baseline.has(only))
    return judgeArena(workspace, only);
  const { genes, problems } = listGenes(workspace.project);
  return genes.some(({ phenotype }) => phenotype.domain === only)
    ? judgeArena(workspace, only)
    : { standings: { rankings: [], domains: [], problems }, judged: [] };
}

export async function checkBaseline(
  workspace: Workspace,
  only: string | undefined,
): Promise<Checked> {
  const hint = `write it with ${UPDATE_COMMAND}, and commit it`;
  const baseline =
    loadBaseline(workspace.project) ??
    fail("not-found", `there is no ${BASELINE_FILE} to check against`, {
      hint,
    });
  if (only === undefined ? baseline.size === 0 : !baseline.has(only)) {
    const what = only === undefined ? "" : ` ${JSON.stringify(only)}`;
    fail(
      "not-found",
      `${BASELINE_FILE} has no domain${what}, so nothing would be checked`,
      { hint },
    );
  }
  const { standings, judged } = await judgeFor(workspace, baseline, only);
  const { domains } = review(workspace, judged, baseline, only);
  const error = verdictOn(domains);
  return {
    ...standings,
    baseline: { path: BASELINE_FILE, written: false, domains, error },
  };
}

export async function updateBaseline(
  workspace: Workspace,
  only: string | undefined,
): Promise<Checked> {
  let baseline: Baseline = new Map();
  try {
    baseline = loadBaseline(workspace.project) ?? baseline;
  } catch (thrown) {
    // Writing it anew mends it, unless other domains have to be kept from it.
    const { reason } = expectedFailure(thrown);
    const isDamaged = reason === "bad-json" || reason === "bad-file";
    if (only !== undefined || !isDamaged) throw thrown;
  }
  const { standings, judged } = await judgeFor(workspace, baseline, only);
  const { domains, next } = review(workspace, judged, baseline, only);
  // A slip in a file must not quietly take a domain out of the check.
  for (const { domain, formerChampion, fault } of domains) {
    const suite = standings.domains.find((one) => one.domain === domain);
    const gene = fault
      ? [...standings.rankings, ...standings.problems].find(
          ({ geneName }) => geneName === formerChampion,
        )
      : undefined;
    const slip = suite?.error ?? gene?.error;
    if (slip) throw new RotiferError(slip);
  }
  if (standings.domains.some(({ current }) => !current)) {
    fail("changed-on-disk", "files changed while they were being measured", {
      hint: "run it again",
    });
  }
  if (next.size === 0) {
    const [first] = domains;
    fail("not-found", "there is no champion to write a baseline of", {
      hint: first ? `${first.domain}: ${first.fault}` : "add a gene first",
    });
  }
  const written = formatBaseline(next) !== formatBaseline(baseline);
  if (written) saveBaseline(workspace.project, next);
  return { ...standings, baseline: { path: BASELINE_FILE, written, domains } };
}
