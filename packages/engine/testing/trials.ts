/** The lists of cases that a gene can be measured on. */
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Gene } from "../project/genes.ts";
import { hasTypedSchemas } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import { readProjectText } from "../project/text-files.ts";
import { DEFAULT_CASE_FUEL, MIB, type Limits } from "../runtime/limits.ts";
import { sha256 } from "../runtime/sha256.ts";
import { generateInput } from "./generate-input.ts";
import { sampleInput } from "./sample-input.ts";
import {
  DEFAULT_SUITE_CONFIG,
  ownSuitePath,
  parseSuite,
  sharedSuitePath,
  type Suite,
  type SuiteConfig,
  type TestCase,
} from "./suite.ts";

export const Basis = z
  .enum(["shared", "own", "generated"])
  .describe(
    "The domain's shared suite, the gene's own, or inputs made from its schema.",
  );
export type Basis = z.infer<typeof Basis>;

export interface Case extends TestCase {
  name: string;
  /** Covers all that can change the case's result. Its name cannot. */
  key: string;
}

/** Some cases, and the conditions under which they run. */
export interface Trial {
  basis: Basis;
  cases: Case[];
  seed: number;
  limits: Limits;
  /** The file that they come from; none for generated inputs. */
  suite?: Suite;
}

export function toTrial(
  project: Pick<Project, "limits">,
  basis: Basis,
  config: SuiteConfig,
  cases: TestCase[],
): Trial {
  const fuel = config.fuel ?? Math.min(DEFAULT_CASE_FUEL, project.limits.fuel);
  return {
    basis,
    seed: config.seed,
    limits: { ...project.limits, fuel },
    cases: cases.map(({ name, addedBy, ...rest }, index) => ({
      ...rest,
      name:
        (name ??
          `${basis === "generated" ? "generated input" : "case"} ${index + 1}`) +
        (addedBy === undefined ? "" : ` (added by ${addedBy})`),
      key: sha256(basis, JSON.stringify(rest)),
    })),
  };
}

/** Parsing and keying a large suite takes longer than ranking on it. */
const recentTrials = new LRUCache<string, Trial>({
  max: 1000,
  maxSize: 32 * MIB,
  sizeCalculation: ({ suite }) => (suite?.source.text.length ?? 0) + 1,
});

/** Callers may be given the same object, and must leave it as it is. */
export function suiteTrial(
  project: Project,
  basis: Basis,
  file: string,
): Trial | undefined {
  const text = readProjectText(project.root, file);
  if (text === undefined) return undefined;
  const key = JSON.stringify([project, basis, file]);
  const known = recentTrials.get(key);
  if (known?.suite?.source.text === text) return known;
  const suite = parseSuite(project, { file, text });
  const trial = {
    ...toTrial(project, basis, suite.config, suite.testCases),
    suite,
  };
  recentTrials.set(key, trial);
  return trial;
}

export function sharedTrial(
  project: Project,
  domain: string,
): Trial | undefined {
  return suiteTrial(project, "shared", sharedSuitePath(domain));
}

export function ownTrial(project: Project, gene: Gene): Trial | undefined {
  return suiteTrial(project, "own", ownSuitePath(gene));
}

export function madeUpInput({ phenotype }: Gene, n: number): unknown {
  const generate = hasTypedSchemas(phenotype) ? sampleInput : generateInput;
  return generate(phenotype.inputSchema, n);
}

export function generatedTrial(
  project: Project,
  gene: Gene,
  config = DEFAULT_SUITE_CONFIG,
): Trial {
  const cases = Array.from({ length: config.fuzzIterations }, (_, step) => ({
    input: madeUpInput(gene, config.seed + step),
  }));
  return toTrial(project, "generated", config, cases);
}

/** What a gene is measured on when its domain has no shared suite. */
export function fallbackTrial(project: Project, gene: Gene): Trial {
  return ownTrial(project, gene) ?? generatedTrial(project, gene);
}
