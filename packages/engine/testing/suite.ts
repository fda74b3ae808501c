import { z } from "zod";
import {
  expectationKind,
  findCaseFault,
} from "../presentation/expectations.ts";
import type { Gene } from "../project/genes.ts";
import {
  checkKeysDiffer,
  locateJsonPath,
  parseJsonAs,
  type JsonSource,
} from "../project/json-files.ts";
import { JsonSchema, JsonValue } from "../project/json-values.ts";
import { checkCeiling, LimitFields } from "../project/limit-settings.ts";
import { ARENA_DIR, type Project } from "../project/project.ts";
import { readProjectText } from "../project/text-files.ts";
import { fail } from "../runtime/failure.ts";
import { asRefusal } from "../runtime/json.ts";

export const MOST_CASES = 100_000;
const MOST_FUZZ_ITERATIONS = 10_000;

export const TestCase = z.strictObject({
  name: z.string().optional(),
  input: JsonValue,
  expectedOutput: z.unknown().optional().describe("Compared structurally."),
  expectedSubset: z
    .unknown()
    .optional()
    .describe(
      "In place of expectedOutput: the output's objects may have more keys.",
    ),
  tolerance: z
    .number()
    .nonnegative()
    .optional()
    .describe("How far each expected number may be off."),
  relativeTolerance: z
    .number()
    .nonnegative()
    .optional()
    .describe("The same as a share of the number: 0.01 is 1%."),
  expectedSchema: JsonSchema.optional(),
  expectedRefusal: z
    .boolean()
    .optional()
    .describe("The gene must refuse the input."),
  timeout: LimitFields.timeoutMs.optional(),
  addedBy: z
    .string()
    .optional()
    .describe("The client whose assistant added it."),
});
export type TestCase = z.infer<typeof TestCase>;

const SuiteConfig = z.strictObject({
  fuzzIterations: z.int().nonnegative().max(MOST_FUZZ_ITERATIONS).default(10),
  seed: z.int().nonnegative().default(1),
  fuel: LimitFields.fuel.optional(),
});
export type SuiteConfig = z.infer<typeof SuiteConfig>;

export const DEFAULT_SUITE_CONFIG = SuiteConfig.parse({});

export const SuiteFile = z.strictObject({
  $schema: z.string().optional(),
  testCases: z
    .array(TestCase)
    .min(1, "needs at least one case")
    .max(MOST_CASES),
  config: SuiteConfig.prefault({}),
});

export interface Suite extends z.infer<typeof SuiteFile> {
  source: JsonSource;
}

export function ownSuitePath(gene: Gene): string {
  return `${gene.dir}/testsuite.json`;
}

export function sharedSuitePath(domain: string): string {
  return `${ARENA_DIR}/${domain}.json`;
}

export function hasExpectation(testCase: TestCase): boolean {
  return expectationKind(testCase) !== undefined;
}

export function expectsRefusal({
  expectedRefusal,
  expectedOutput,
}: TestCase): boolean {
  return expectedRefusal === true || asRefusal(expectedOutput) !== undefined;
}

export function isSharedSuite(file: string): boolean {
  return file.startsWith(`${ARENA_DIR}/`);
}

function checkCases({ testCases, source }: Suite): void {
  testCases.forEach((testCase, index) => {
    const fault = findCaseFault(testCase, isSharedSuite(source.file));
    if (!fault) return;
    fail(
      "bad-file",
      `in ${source.file}, testCases[${index}] ${fault.problem}`,
      {
        hint: fault.hint,
        location: locateJsonPath(source, ["testCases", index]),
      },
    );
  });
}

export function parseSuite(
  project: Pick<Project, "ceilings">,
  source: JsonSource,
): Suite {
  const file = parseJsonAs(
    SuiteFile,
    source,
    'a suite looks like {"testCases": [{"input": …, "expectedOutput": …}]}',
  );
  checkKeysDiffer(source);
  const suite = { ...file, source };
  checkCases(suite);
  checkCeiling("fuel", file.config.fuel, project.ceilings, () =>
    locateJsonPath(source, ["config", "fuel"]),
  );
  file.testCases.forEach(({ timeout }, index) =>
    checkCeiling("timeoutMs", timeout, project.ceilings, () =>
      locateJsonPath(source, ["testCases", index, "timeout"]),
    ),
  );
  return suite;
}

/** Undefined when there is no such file. */
export function loadSuite(project: Project, file: string): Suite | undefined {
  const text = readProjectText(project.root, file);
  return text === undefined ? undefined : parseSuite(project, { file, text });
}
