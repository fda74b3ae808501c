/** What must hold before a gene is published. */
import { z } from "zod";
import { countOf } from "../presentation/amounts.ts";
import type { SafetyReport } from "../safety/report.ts";
import type { TestReport } from "../testing/test-gene.ts";
import type { Leak } from "./find-leaks.ts";

export const Obstacle = z.object({
  gate: z.enum(["tests", "safety", "secrets"]),
  message: z.string().describe("It never holds a secret."),
  hint: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
  skipped: z.boolean().describe("The request sets this one aside."),
});
export type Obstacle = z.infer<typeof Obstacle>;

const SUITE_NAMES = {
  own: "its own suite",
  shared: "its domain's suite",
  generated: "the inputs made from its schema",
};

/**
 * The cases that go along must pass. A gene that has none is held to its
 * domain's suite, or else to generated inputs. Other failures are only noted.
 */
export function testGate(
  gene: string,
  { results }: TestReport,
): { passed: number; obstacles: Obstacle[]; notes: string[] } {
  const deciding = results[0]?.basis;
  const gate = {
    passed: results.filter((one) => one.basis === deciding && one.passed)
      .length,
    obstacles: new Array<Obstacle>(),
    notes: new Array<string>(),
  };
  for (const basis of ["own", "shared", "generated"] as const) {
    const failed = results.filter((one) => one.basis === basis && !one.passed);
    if (failed.length === 0) continue;
    const count =
      basis === "generated" ? "" : `${countOf(failed.length, "case")} of `;
    const message = `${gene} fails ${count}${SUITE_NAMES[basis]}`;
    if (basis !== deciding) {
      gate.notes.push(`${message}, which does not stop it.`);
      continue;
    }
    const more = failed.some(({ outcome }) => outcome === "not-recorded")
      ? `; \`rotifer record ${gene}\` records what its cases fetch`
      : basis === "own"
        ? ""
        : "; one passing case in its own testsuite.json is enough";
    const hint = `see \`rotifer test ${gene}\`${more}`;
    gate.obstacles.push({ gate: "tests", message, hint, skipped: false });
  }
  return gate;
}

/** Grade B or better. A finding's line is not quoted, since it may hold a secret. */
export function safetyGate(
  gene: string,
  { grade, findings }: SafetyReport,
  skipped: boolean,
): Obstacle[] {
  if (grade === "A" || grade === "B") return [];
  return findings
    .filter(({ severity }) => severity !== "MEDIUM")
    .map(({ rule, severity, file, line }) => ({
      gate: "safety",
      message: `V(g) is grade ${grade}: ${file}:${line} breaks the ${severity} rule ${rule}`,
      hint: `grade B is needed; see \`rotifer vg ${gene}\``,
      file,
      line,
      skipped,
    }));
}

const CURES = {
  own: "take it out, and declare it in the phenotype; if it is no secret, remove it with `rotifer secret`",
  pattern:
    "take it out, and declare it in the phenotype; if it is no secret, use --skip-security",
  path: "use a relative path, or one that starts with ~; if it may be seen, use --skip-security",
};

/** Nothing sets aside one of the user's own secrets. */
export function secretGate(leaks: Leak[], skipped: boolean): Obstacle[] {
  return leaks.map(({ kind, what, place, line }) => ({
    gate: "secrets",
    message: `${place}${line ? `:${line}` : ""} holds ${kind === "pattern" ? "what looks like " : ""}${what}`,
    hint: CURES[kind],
    ...(place.includes("/") && { file: place, line }),
    skipped: skipped && kind !== "own",
  }));
}
