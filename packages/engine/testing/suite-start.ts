/** Makes a domain's shared suite of its rivals' own cases. */
import { z } from "zod";
import type { Gene } from "../project/genes.ts";
import { formatJson } from "../project/json-files.ts";
import type { Project } from "../project/project.ts";
import { readProjectText } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import {
  checkSettled,
  choicesByInput,
  chosenCase,
  Conflict,
  conflictOf,
  type Settlements,
} from "./suite-conflicts.ts";
import { saveSuite } from "./suite-edits.ts";
import {
  DEFAULT_SUITE_CONFIG,
  hasExpectation,
  loadSuite,
  ownSuitePath,
  sharedSuitePath,
  type Suite,
  type SuiteConfig,
} from "./suite.ts";

export const StartPlan = z.object({
  path: z.string(),
  agreed: z.int().describe("Inputs with one expectation."),
  idle: z
    .int()
    .describe("Own cases that expect nothing, and cannot be shared."),
  conflicts: z.array(Conflict),
});
export type StartPlan = z.infer<typeof StartPlan>;

interface Gathered {
  plan: StartPlan;
  suites: Suite[];
  inputs: Conflict["choices"][];
}

/** The most fuel that any suite asks for, and a seed on which all agree. */
function sharedConfig(suites: Suite[]): Partial<SuiteConfig> | undefined {
  const fuel =
    Math.max(...suites.map(({ config }) => config.fuel ?? 0)) || undefined;
  const [first, ...others] = new Set(suites.map(({ config }) => config.seed));
  const seed =
    others.length > 0 || first === DEFAULT_SUITE_CONFIG.seed
      ? undefined
      : first;
  return fuel === undefined && seed === undefined ? undefined : { seed, fuel };
}

function noCases(domain: string): never {
  return fail("not-found", `the genes of ${domain} have no cases to share`, {
    hint: "import some, or run a gene and save the run as a shared case",
  });
}

export function gatherCases(
  project: Project,
  domain: string,
  rivals: Gene[],
): Gathered {
  const path = sharedSuitePath(domain);
  if (readProjectText(project.root, path) !== undefined)
    fail("already-exists", `${path} already exists`, {
      hint: "add cases to it instead",
    });
  const owned = rivals.flatMap((gene) => {
    const suite = loadSuite(project, ownSuitePath(gene));
    return suite ? [{ suite, from: gene.name }] : [];
  });
  const all = owned.flatMap(({ suite, from }) =>
    suite.testCases.map((testCase) => ({ case: testCase, from })),
  );
  const candidates = all.filter((one) => hasExpectation(one.case));
  if (candidates.length === 0) noCases(domain);
  const inputs = [...choicesByInput(candidates).values()];
  const conflicts = inputs.filter(({ length }) => length > 1).map(conflictOf);
  return {
    plan: {
      path,
      agreed: inputs.length - conflicts.length,
      idle: all.length - candidates.length,
      conflicts,
    },
    suites: owned.map(({ suite }) => suite),
    inputs,
  };
}

export function startSharedSuite(
  { project, store }: Workspace,
  domain: string,
  rivals: Gene[],
  settlements: Settlements,
): StartPlan & { cases: number } {
  return store.exclusively(() => {
    const { plan, suites, inputs } = gatherCases(project, domain, rivals);
    checkSettled(plan.conflicts, settlements);
    const testCases = inputs.flatMap(
      (choices) => chosenCase(choices, settlements) ?? [],
    );
    if (testCases.length === 0) noCases(domain);
    saveSuite(
      project,
      plan.path,
      formatJson({ testCases, config: sharedConfig(suites) }),
    );
    return { ...plan, cases: testCases.length };
  });
}
