import {
  changeCases,
  EMPTY_SUITE,
  formatCase,
  readSuiteText,
} from "../presentation/suite-text.ts";
import {
  locateJsonPath,
  parseJson,
  type JsonSource,
} from "../project/json-files.ts";
import type { Project } from "../project/project.ts";
import {
  MOST_FILE_MIB,
  readProjectText,
  saveProjectText,
} from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { isJsonObject } from "../runtime/json.ts";
import { MIB } from "../runtime/limits.ts";
import { findDifference } from "./difference.ts";
import { contradict, expectTheSame } from "./expectations.ts";
import { parseSuite, type TestCase } from "./suite.ts";

/** A suite with no cases yet does not load, but can be added to. */
export function casesIn(project: Project, source: JsonSource): TestCase[] {
  const value = parseJson(source);
  const isEmpty =
    isJsonObject(value) &&
    Array.isArray(value.testCases) &&
    value.testCases.length === 0;
  return isEmpty ? [] : parseSuite(project, source).testCases;
}

/** Writes a suite only if it will load again. */
export function saveSuite(project: Project, file: string, text: string): void {
  if (Buffer.byteLength(text) > MOST_FILE_MIB * MIB) {
    fail(
      "too-large",
      `${file} would be larger than the ${MOST_FILE_MIB} MiB allowed`,
      { hint: "add fewer cases" },
    );
  }
  parseSuite(project, { file, text });
  saveProjectText(project.root, file, text);
}

/** Appends a case, making the suite if need be. Gives the case's index. */
export function addCase(
  { project, store }: Workspace,
  file: string,
  testCase: TestCase,
): number {
  return store.exclusively(() => {
    const text = readProjectText(project.root, file) ?? EMPTY_SUITE;
    const source = { file, text };
    const cases = casesIn(project, source);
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
    const suite = readSuiteText(text);
    if (!suite) throw new Error(`${file} loaded, but has no list of cases`);
    const added = [formatCase(suite, testCase)];
    saveSuite(project, file, changeCases(suite, { added }));
    return cases.length;
  });
}
