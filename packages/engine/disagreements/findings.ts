/** Shrunk inputs, in groups of those that are alike. */
import {
  agree,
  isBlank,
  isCrash,
  keyOf,
  kindOf,
  leaningOf,
  traitsOf,
  type Vocabulary,
} from "./kinds.ts";
import type { Reply } from "./panel.ts";
import { leavesOf } from "./places.ts";
import type { Disagreement, SearchReport } from "./report.ts";
import { bySimplicity } from "./simpler.ts";

const MOST_SIMILAR = 5;

/** One way in which two rivals part on an input. */
export interface Split {
  genes: [string, string];
  kind: string;
}

export interface Finding {
  input: unknown;
  replies: Reply[];
  minimal: boolean;
}

interface Filed extends Finding {
  /** Who agrees with whom, and how they differ from the rest. */
  pattern: string;
  traits: string[];
}

export function nameOf({ genes, kind }: Split): string {
  return `${genes.join(" ")} ${kind}`;
}

/** The rivals that agree with each other, in the order of their first. */
function campsOf(replies: Reply[]): [Reply, ...Reply[]][] {
  const camps: [Reply, ...Reply[]][] = [];
  for (const reply of replies) {
    const camp = camps.find(([first]) => agree(first, reply));
    if (camp) camp.push(reply);
    else camps.push([reply]);
  }
  return camps;
}

export function splitsOf(vocabulary: Vocabulary, replies: Reply[]): Split[] {
  const allCrash = replies.every(isCrash);
  const speakers = allCrash
    ? replies.slice(0, 2)
    : campsOf(replies).map(([first]) => first);
  return speakers.flatMap((one, place) =>
    speakers.slice(place + 1).flatMap((other): Split[] => {
      const kind = kindOf(vocabulary, one, other);
      if (!kind || (!allCrash && isCrash(one) && isCrash(other))) return [];
      return [{ genes: [one.gene, other.gene], kind }];
    }),
  );
}

function summarise({ replies, traits, input }: Filed): string {
  const names = (test: (reply: Reply) => boolean): string[] =>
    replies.filter(test).map(({ gene }) => gene);
  const crashed = names(isCrash);
  const refused = names(({ outcome }) => outcome === "refused");
  let what = "Different answers";
  if (crashed.length === replies.length) what = "Every rival crashes";
  else if (crashed.length > 0)
    what = `${crashed.join(", ")} ${crashed.length > 1 ? "crash" : "crashes"}`;
  else if (refused.length > 0)
    what = `Only ${refused.join(", ")} ${refused.length > 1 ? "refuse" : "refuses"}`;
  if (traits.length > 0) return `${what}, with ${traits.join(" and ")}`;
  return leavesOf(input).every((leaf) => leaf === "")
    ? `${what}, on an empty input`
    : what;
}

function present(first: Filed, others: Filed[]): Disagreement {
  return {
    input: first.input,
    outputs: Object.fromEntries(
      first.replies.map(({ gene, outcome, output, message }) => [
        gene,
        outcome === "ok" ? output : { error: { kind: outcome, message } },
      ]),
    ),
    answers: campsOf(first.replies).map((camp) => {
      const { outcome, output, message, location } = camp[0];
      const genes = camp.map(({ gene }) => gene);
      return { genes, outcome, output, message, location };
    }),
    summary: summarise(first),
    minimal: first.minimal,
    similar: others.slice(0, MOST_SIMILAR).map(({ input }) => input),
  };
}

export class Findings {
  readonly #all = new Map<string, Filed>();
  /** By split, the traits of the shrunk inputs that show it. */
  readonly #causes = new Map<string, string[][]>();
  readonly #vocabulary: Vocabulary;

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
  }

  has(input: unknown): boolean {
    return this.#all.has(keyOf(input));
  }

  /** Whether a shrunk input has shown this split before. */
  knows(split: Split): boolean {
    return this.#causes.has(nameOf(split));
  }

  /** Whether an input with these traits would probably shrink to one that is known. */
  explains(split: Split, traits: string[]): boolean {
    return (this.#causes.get(nameOf(split)) ?? []).some((cause) =>
      cause.every((trait) => traits.includes(trait)),
    );
  }

  noteCause(split: Split, input: unknown): void {
    const causes = this.#causes.get(nameOf(split)) ?? [];
    const traits = traitsOf(input);
    const isNews = !isBlank(input) && !this.explains(split, traits);
    this.#causes.set(nameOf(split), isNews ? [...causes, traits] : causes);
  }

  add(finding: Finding): void {
    const { input, replies } = finding;
    const splits = splitsOf(this.#vocabulary, replies);
    if (splits.length === 0) return;
    for (const split of splits) this.noteCause(split, input);
    const camps = campsOf(replies);
    const pattern = JSON.stringify([
      camps.map((camp) => camp.map(({ gene }) => gene)),
      splits.map(({ kind }) => kind),
      camps[0] && camps[1] && leaningOf(camps[0][0], camps[1][0]),
    ]);
    this.#all.set(keyOf(input), {
      ...finding,
      pattern,
      traits: traitsOf(input),
    });
  }

  /** The simplest of each group. Every pattern has its turn before any has a second. */
  report(
    limit: number,
  ): Pick<SearchReport, "disagreements" | "crashes" | "found" | "omitted"> {
    const groups: { first: Filed; others: Filed[]; turn: number }[] = [];
    const sorted = [...this.#all.values()].sort(
      (one, other) =>
        Number(other.minimal) - Number(one.minimal) ||
        bySimplicity(one.input, other.input),
    );
    for (const filed of sorted) {
      const kin = groups.filter(({ first }) => first.pattern === filed.pattern);
      const covers = ({ traits, replies }: Filed): boolean =>
        replies.every(isCrash) ||
        (traits.length === 0
          ? filed.traits.length === 0
          : traits.every((trait) => filed.traits.includes(trait)));
      const group = kin.find(({ first }) => covers(first));
      if (group) group.others.push(filed);
      else groups.push({ first: filed, others: [], turn: kin.length });
    }
    groups.sort(
      (one, other) =>
        Number(other.first.minimal) - Number(one.first.minimal) ||
        one.turn - other.turn,
    );
    const shown = (allCrash: boolean): Disagreement[] =>
      groups
        .filter(({ first }) => first.replies.every(isCrash) === allCrash)
        .slice(0, limit)
        .map(({ first, others }) => present(first, others));
    const [disagreements, crashes] = [shown(false), shown(true)];
    const omitted = groups.length - disagreements.length - crashes.length;
    const found = groups.filter(
      ({ first }) => !first.replies.every(isCrash),
    ).length;
    return { disagreements, crashes, found, omitted };
  }
}
