/** The file that lists which cases each domain's champion must go on passing. */
import { z } from "zod";
import { previewJson } from "../presentation/preview.ts";
import {
  checkKeysDiffer,
  formatJson,
  parseJsonAs,
} from "../project/json-files.ts";
import type { Project } from "../project/project.ts";
import { readProjectText, saveProjectText } from "../project/text-files.ts";
import { fail } from "../runtime/failure.ts";
import { sortedJson, sortKeys } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import type { Case, Trial } from "../testing/trials.ts";

export const BASELINE_FILE = "arena-baseline.json";
export const UPDATE_COMMAND = "`rotifer arena run --update-baseline`";

const CASE_ID = /^[0-9a-f]{12}-[0-9a-f]{8}$/;

const Guarded = z.strictObject({
  champion: z.string(),
  passed: z
    .record(z.string(), z.string())
    .refine((cases) => Object.keys(cases).length > 0, "needs at least one case")
    .superRefine((cases, context) => {
      const input = Object.keys(cases).find((id) => !CASE_ID.test(id));
      if (input === undefined) return;
      const message = "this is not the id of a case";
      context.addIssue({ code: "custom", message, input, path: [input] });
    }),
});
export type Guarded = z.infer<typeof Guarded>;

const BaselineFile = z.strictObject({ domains: z.record(z.string(), Guarded) });

/** By domain. */
export type Baseline = Map<string, Guarded>;

function digest(value: unknown, length: number): string {
  return sha256(sortedJson(value)).slice(0, length);
}

/**
 * A digest of the input, and one of what is expected. Neither covers the case's
 * name, place or time limit, nor the order of keys.
 */
export function caseId(testCase: Case): string {
  const { input, name: _n, key: _k, timeout: _t, ...expected } = testCase;
  return `${digest(input, 12)}-${digest(expected, 8)}`;
}

/** The part of an id that an edit to the expectation leaves as it is. */
export function inputPartOf(id: string): string {
  return id.slice(0, id.indexOf("-"));
}

/** Never "case 7", which would change when the cases are reordered. */
export function caseLabel({ suite, cases }: Trial, index: number): string {
  return suite?.testCases[index]?.name ?? previewJson(cases[index]?.input, 60);
}

/** Undefined when there is no such file. */
export function loadBaseline({ root }: Project): Baseline | undefined {
  const text = readProjectText(root, BASELINE_FILE);
  if (text === undefined) return undefined;
  const source = { file: BASELINE_FILE, text };
  const hint = `restore it from version control, or write it anew with ${UPDATE_COMMAND}`;
  const conflict = text.split("\n").findIndex((line) => /^<{7} /.test(line));
  if (conflict >= 0) {
    fail("bad-file", `${BASELINE_FILE} holds an unresolved merge conflict`, {
      hint,
      location: { file: BASELINE_FILE, line: conflict + 1, column: 1 },
    });
  }
  const { domains } = parseJsonAs(BaselineFile, source, hint);
  checkKeysDiffer(source);
  return new Map(Object.entries(domains));
}

/** One line for each case, in an order that depends on nothing else. */
export function formatBaseline(baseline: Baseline): string {
  return formatJson(sortKeys({ domains: Object.fromEntries(baseline) }));
}

export function saveBaseline({ root }: Project, baseline: Baseline): void {
  saveProjectText(root, BASELINE_FILE, formatBaseline(baseline));
}
