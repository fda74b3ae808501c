/** What changed between two rankings, in words. */
import type {
  Place,
  RivalChange,
  RoundChange,
  SomeCases,
} from "../arena/round-schema.ts";
import { countOf, formatFuel, someOf } from "./amounts.ts";
import { shorten } from "./preview.ts";

export interface Remark {
  about: "rank" | "cases" | "fuel";
  text: string;
  /** Absent when it is neither good nor bad for the gene. */
  isGood?: boolean;
}

export function describePlace({ rank, status }: Place): string {
  if (rank !== null) return `#${rank}`;
  return status === "measured" ? "not admitted" : status;
}

function nameSome({ count, names }: SomeCases): string {
  const shown = names.map((name) => shorten(name, 40));
  return someOf(shown, shown.length, count);
}

function remarkOnRank({ before, after }: RivalChange): Remark | undefined {
  const about = "rank";
  if (!after) return { about, text: "left" };
  const now = `${describePlace(after)}${after.champion ? ", champion" : ""}`;
  if (!before) return { about, text: `joined: ${now}` };
  const was = describePlace(before);
  if (was !== describePlace(after)) {
    const isGood = (after.rank ?? Infinity) < (before.rank ?? Infinity);
    return { about, text: `${was} → ${now}`, isGood };
  }
  if (before.champion === after.champion) return undefined;
  const text = after.champion ? "now champion" : "no longer champion";
  return { about, text, isGood: after.champion };
}

function remarksOnCases(change: RivalChange): Remark[] {
  const { before, after, newlyPassed, newlyFailed } = change;
  const remarks = [newlyPassed, newlyFailed]
    .filter(({ count }) => count > 0)
    .map((cases): Remark => {
      const isGood = cases === newlyPassed;
      const text = `now ${isGood ? "passes" : "fails"} ${countOf(cases.count, "case")} (${nameSome(cases)})`;
      return { about: "cases", text, isGood };
    });
  if (!before || !after || before.passed === null || after.passed === null)
    return remarks;
  const gain = newlyPassed.count - newlyFailed.count;
  if (after.total === before.total && after.passed === before.passed + gain)
    return remarks;
  const text = `${before.passed}/${before.total} → ${after.passed}/${after.total} correct`;
  return [...remarks, { about: "cases", text }];
}

/** A slight change is worth a word only where it is the only one. */
function remarkOnFuel(
  { before, after }: RivalChange,
  isAlone: boolean,
): Remark | undefined {
  const [was, now] = [before?.meanFuel, after?.meanFuel];
  if (!was || !now || was === now) return undefined;
  const percent = Math.round(Math.abs(now / was - 1) * 100);
  const way = now < was ? "less" : "more";
  if (percent === 0)
    return isAlone
      ? { about: "fuel", text: `under 1% ${way} fuel` }
      : undefined;
  const text = `${percent}% ${way} fuel (${formatFuel(was)} → ${formatFuel(now)})`;
  return { about: "fuel", text, isGood: now < was };
}

export function remarksOn(change: RivalChange): Remark[] {
  const remarks = [remarkOnRank(change) ?? [], remarksOnCases(change)].flat();
  return remarks.concat(remarkOnFuel(change, remarks.length === 0) ?? []);
}

/** Such as "1 case added (emoji), 2 removed". Undefined if the cases are the same. */
export function describeSuiteChange({
  casesAdded,
  casesRemoved,
}: RoundChange): string | undefined {
  const parts = [
    casesAdded.count > 0 &&
      `${countOf(casesAdded.count, "case")} added (${nameSome(casesAdded)})`,
    casesRemoved > 0 && `${countOf(casesRemoved, "case")} removed`,
  ];
  return parts.filter(Boolean).join(", ") || undefined;
}

/** One line for the cases, if they changed, and one for each gene that did. */
export function describeRoundChange(change: RoundChange): string[] {
  const lines = change.rivals.flatMap((rival) => {
    const texts = remarksOn(rival).map(({ text }) => text);
    return texts.length > 0 ? `${rival.geneName}: ${texts.join("; ")}` : [];
  });
  return [describeSuiteChange(change) ?? [], lines].flat();
}

/** The places that a gene gained; negative if it fell, and 0 unless it had a rank both times. */
export function placesGained(
  change: RoundChange | undefined,
  gene: string,
): number {
  const { before, after } =
    change?.rivals.find(({ geneName }) => geneName === gene) ?? {};
  return before?.rank && after?.rank ? before.rank - after.rank : 0;
}
