/** The Arena for a registry: the same cases, rules and numbers, with no project. */
import { assetManifest } from "../runtime/assets.ts";
import { expectedFailure, fail, RotiferError } from "../runtime/failure.ts";
import { DEFAULT_LIMITS, MIB } from "../runtime/limits.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import { SandboxPool } from "../runtime/sandbox/pool.ts";
import { sha256 } from "../runtime/sha256.ts";
import { isStopped, runRemaining, type Marks } from "../testing/measure.ts";
import { parseSuite, sharedSuitePath, type Suite } from "../testing/suite.ts";
import { toTrial, type Trial } from "../testing/trials.ts";
import { openPublished, replaysOf, scanPublished } from "./published.ts";
import { toRow, type Ranking } from "./ranking.ts";

export const MOST_JUDGED_SUITE_MIB = 8;
const MOST_JUDGED_CASES = 10_000;

/** A suite may raise a case's fuel as far as an ordinary run's, and nothing else. */
const HOUSE_RULES = { limits: DEFAULT_LIMITS, ceilings: DEFAULT_LIMITS };

export interface JudgedSuite extends Trial {
  suite: Suite;
  /** The same for suites that give every gene the same score. */
  fingerprint: string;
}

export interface Submission {
  name: string;
  phenotype: unknown;
  bytes: Uint8Array;
}

export type Judgement = Pick<
  Ranking,
  | "status"
  | "passed"
  | "total"
  | "meanFuel"
  | "meanMs"
  | "fitness"
  | "safety"
  | "grade"
  | "admitted"
  | "source"
  | "reason"
> & {
  /** What V(g) was read from. Source is only the publisher's word. */
  safetyBasis: "source" | "imports" | null;
};

/** Changes with anything in this program that could change a measurement. */
export function meterVersion(): string {
  return assetManifest().toolchainHash;
}

/** Fails unless a registry would rank on this text. */
export function readJudgedSuite(domain: string, text: string): JudgedSuite {
  const source = { file: sharedSuitePath(domain), text };
  const tooMany = (what: string): never =>
    fail(
      "too-large",
      `${source.file} has more than the ${what} that a registry ranks on`,
      {
        hint: "keep the cases that tell rivals apart",
      },
    );
  if (Buffer.byteLength(text) > MOST_JUDGED_SUITE_MIB * MIB)
    tooMany(`${MOST_JUDGED_SUITE_MIB} MiB`);
  let suite;
  try {
    suite = parseSuite(HOUSE_RULES, source);
  } catch (error) {
    const found = expectedFailure(error);
    if (found.reason !== "too-large" || !found.location) throw error;
    // The user's own ceilings have no say here.
    const message = found.message.replace(
      "your ceiling",
      "a registry's ceiling",
    );
    throw new RotiferError({ ...found, message, hint: "lower it" });
  }
  if (suite.testCases.length > MOST_JUDGED_CASES)
    tooMany(`${MOST_JUDGED_CASES} cases`);
  const trial = toTrial(HOUSE_RULES, "shared", suite.config, suite.testCases);
  const fingerprint = sha256(
    JSON.stringify([trial.seed, trial.limits]),
    trial.cases.map(({ key }) => key).join(),
  );
  return { ...trial, suite, fingerprint };
}

/** Sandbox threads for published artifacts. None can reach the network, a secret or a file. */
export class Judge {
  readonly #pool = new SandboxPool();

  /**
   * `marks` gains each case's result as it comes, so that a cancelled call can
   * be taken up again. Throws only what says nothing about the gene.
   */
  async measure(
    { name, phenotype, bytes }: Submission,
    trial: Trial,
    { signal, marks = [] }: { signal?: AbortSignal; marks?: Marks } = {},
  ): Promise<Judgement> {
    const total = trial.cases.length;
    const bench = { pool: this.#pool, signal };
    try {
      const published = openPublished(name, phenotype, toArtifact(bytes));
      const { gene, artifact } = published;
      await this.#pool.submit({ type: "inspect", artifact }, { signal });
      const safety = await scanPublished(published);
      const runRest = (): Promise<void> =>
        runRemaining(
          bench,
          published,
          trial,
          marks,
          replaysOf(published),
          (result, index) => {
            const {
              outcome,
              fuel,
              durationMs,
              source,
              requests,
              sent,
              capturedAt,
            } = result;
            marks[index] = {
              outcome,
              fuel,
              durationMs,
              source,
              requests,
              sent,
              capturedAt,
            };
          },
        );
      await runRest();
      // A timeout may have been the machine's fault, so it gets another try.
      if (!isStopped(marks)) {
        for (const [index, mark] of marks.entries())
          if (mark?.outcome === "timeout") marks[index] = undefined;
        await runRest();
      }
      const results = trial.cases.map((_, index) => marks[index]);
      return {
        ...toRow({ gene, basis: "shared", total, results, safety }),
        safetyBasis: safety.importsOnly ? "imports" : "source",
      };
    } catch (error) {
      const { reason, message } = expectedFailure(error);
      if (reason === "crashed" || reason === "timeout") throw error;
      return unscored(total, message);
    }
  }

  close(): void {
    this.#pool.close();
  }
}

/** Of an artifact that cannot be run at all. */
function unscored(total: number, reason: string): Judgement {
  return {
    status: "broken",
    passed: null,
    total,
    meanFuel: null,
    meanMs: null,
    fitness: null,
    safety: null,
    grade: null,
    admitted: false,
    source: "local",
    reason,
    safetyBasis: null,
  };
}
