import type { Gene } from "../project/genes.ts";
import { appendItem } from "../project/json-edits.ts";
import {
  formatJson,
  locateJsonPath,
  parseJson,
  type JsonSource,
} from "../project/json-files.ts";
import {
  readProjectText,
  saveProjectText,
  writeProjectFile,
} from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { isJsonObject, sortKeys } from "../runtime/json.ts";
import { findDifference } from "./difference.ts";
import { contradict, expectTheSame } from "./expectations.ts";
import {
  DEFAULT_SUITE_CONFIG,
  hasExpectation,
  loadSuite,
  ownSuitePath,
  parseSuite,
  sharedSuitePath,
  type Suite,
  type SuiteConfig,
  type TestCase,
} from "./suite.ts";

/** A suite with no cases yet does not load, but can be added to. */
function hasNoCases(source: JsonSource): boolean {
  const value = parseJson(source);
  return (
    isJsonObject(value) &&
    Array.isArray(value.testCases) &&
    value.testCases.length === 0
  );
}

/** Appends a case, making the suite if need be. Gives the case's index. */
export function addCase(
  { project, store }: Workspace,
  file: string,
  testCase: TestCase,
): number {
  return store.exclusively(() => {
    const text =
      readProjectText(project.root, file) ?? formatJson({ testCases: [] });
    const source = { file, text };
    const cases = hasNoCases(source)
      ? []
      : parseSuite(project, source).testCases;
    const twin = cases.findIndex(
      (other) =>
        !findDifference(other.input, testCase.input) &&
        expectTheSame(other, testCase),
    );
    if (twin >= 0) return twin;

    const rival = cases.findIndex(
      (other) =>
        !findDifference(other.input, testCase.input) &&
        contradict(other, testCase),
    );
    if (rival >= 0) {
      fail(
        "already-exists",
        `${file} already expects another answer for this input`,
        {
          hint: "no gene could pass both; edit that case instead",
          location: locateJsonPath(source, ["testCases", rival]),
        },
      );
    }
    const edited = appendItem(text, "testCases", testCase);
    parseSuite(project, { file, text: edited });
    saveProjectText(project.root, file, edited);
    return cases.length;
  });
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

/**
 * Makes a domain's shared suite of its rivals' own cases. An input for which
 * they expect different answers is left out, for a person to decide.
 */
export function startSharedSuite(
  { project, store }: Workspace,
  domain: string,
  rivals: Gene[],
): { path: string; cases: number; conflicts: unknown[] } {
  const byInput = new Map<string, TestCase[]>();
  const suites = rivals.flatMap(
    (gene) => loadSuite(project, ownSuitePath(gene)) ?? [],
  );
  for (const suite of suites) {
    for (const testCase of suite.testCases.filter(hasExpectation)) {
      const key = JSON.stringify(sortKeys(testCase.input));
      byInput.set(key, [...(byInput.get(key) ?? []), testCase]);
    }
  }
  const testCases: TestCase[] = [];
  const conflicts: unknown[] = [];
  for (const alike of byInput.values()) {
    // An exact answer says more than a schema for the same input.
    const best =
      alike.find(({ expectedOutput }) => expectedOutput !== undefined) ??
      alike[0];
    if (!best) continue;
    if (alike.some((other) => contradict(best, other)))
      conflicts.push(best.input);
    else testCases.push(best);
  }
  if (testCases.length === 0) {
    fail("not-found", `the genes of ${domain} have no cases to share`, {
      hint: "run one of them, and save the run as a shared case",
    });
  }

  const path = sharedSuitePath(domain);
  store.exclusively(() => {
    if (readProjectText(project.root, path) !== undefined) {
      fail("already-exists", `${path} already exists`, {
        hint: "add cases to it instead",
      });
    }
    writeProjectFile(
      project.root,
      path,
      formatJson({ testCases, config: sharedConfig(suites) }),
    );
  });
  return { path, cases: testCases.length, conflicts };
}
