/** The words for a search for disagreements, in the window and in the command. */
import type { Answer, SearchReport } from "../disagreements/report.ts";
import type { TestCase } from "../testing/suite.ts";
import { countOf } from "./amounts.ts";

export function describeSearch(report: SearchReport): string {
  const { found, rivals, inputs, stoppedBy } = report;
  const what = found > 0 ? countOf(found, "disagreement") : "No disagreement";
  const which = stoppedBy === "exhausted" ? ", all that could be made" : "";
  return `${what} among ${countOf(rivals.length, "rival")} in ${countOf(inputs, "input")}${which}`;
}

/** What a reader must know to judge the findings, or the lack of them. */
export function searchCaveats(report: SearchReport): string[] {
  const { leftOut, notes, settled } = report;
  return [
    ...leftOut.map(({ gene, reason }) => `Left out: ${gene} ${reason}.`),
    ...notes,
    ...(settled > 0
      ? [
          `Not shown: ${countOf(settled, "difference")} that a shared case decides.`,
        ]
      : []),
  ];
}

export function repeatCommand({ domain, seed, inputs }: SearchReport): string {
  return `rotifer arena diff ${domain} --seed ${seed} --inputs ${inputs}`;
}

export type Ruling = Pick<TestCase, "expectedOutput" | "expectedRefusal">;

/** What a case expects if this answer is the right one. A crash never is. */
export function rulingFor({ outcome, output }: Answer): Ruling | undefined {
  if (outcome === "refused") return { expectedRefusal: true };
  return outcome === "ok" ? { expectedOutput: output } : undefined;
}
