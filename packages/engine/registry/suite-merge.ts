/** Brings a registry's suite into a project's, without losing a case of the project's. */
import { group } from "d3-array";
import { setTextAt } from "../presentation/json-lists.ts";
import {
  changeCases,
  formatCase,
  readSuiteText,
  removeCases,
} from "../presentation/suite-text.ts";
import { sortedJson } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import { expectTheSame, inputKey } from "../testing/expectations.ts";
import {
  conflictOf,
  type Conflict,
  type Settlements,
} from "../testing/suite-conflicts.ts";
import {
  DEFAULT_SUITE_CONFIG,
  type Suite,
  type TestCase,
} from "../testing/suite.ts";

export interface Merge {
  text: string;
  added: number;
  updated: number;
  /** Cases here that the registry had and has no more. They are removed only if asked. */
  dropped: number;
  /** Those that stay, for the next merge, whose base will not have them. */
  leftovers: string[];
  /** Cases here that the registry lacks, or has in another form. */
  unpushed: number;
  /** Whether the project keeps a seed or fuel of its own. */
  configDiffers: boolean;
  conflicts: Conflict[];
}

interface Sides {
  ours: Suite;
  theirs: Suite;
  base: Suite | undefined;
  leftovers: string[];
}

function digestOf(value: unknown): string {
  return sha256(sortedJson(value));
}

/** For each of `theirs`, the index of the case of `ours` that is a form of it. No two get the same. */
export function pairCases(
  ours: TestCase[],
  theirs: TestCase[],
): (number | undefined)[] {
  const free = group(
    ours.map((testCase, index) => ({ index, testCase })),
    ({ testCase }) => inputKey(testCase),
  );
  const pairs: (number | undefined)[] = [];
  // An input may have several cases, so the closest forms go first.
  const likenesses: ((one: TestCase, other: TestCase) => boolean)[] = [
    (one, other) => digestOf(one) === digestOf(other),
    expectTheSame,
    () => true,
  ];
  for (const isAlike of likenesses) {
    for (const [at, their] of theirs.entries()) {
      if (pairs[at] !== undefined) continue;
      const alike = free.get(inputKey(their)) ?? [];
      const found = alike.findIndex(({ testCase }) => isAlike(testCase, their));
      pairs[at] = found < 0 ? undefined : alike.splice(found, 1)[0]?.index;
    }
  }
  return pairs;
}

/**
 * `base` is the registry's suite when this project last pulled or pushed. A
 * case that only one side has changed since takes that side's form. Where both
 * have, the project's stays unless `settlements` choose the other.
 */
export function mergeSuites(
  { ours, theirs, base, leftovers }: Sides,
  { prune, settlements }: { prune: boolean; settlements: Settlements },
): Merge {
  const inBase = new Set(base?.testCases.map(digestOf));
  const wasTheirs = new Set([...inBase, ...leftovers]);
  const pairs = pairCases(ours.testCases, theirs.testCases);
  const additions: TestCase[] = [];
  const updates = new Map<number, TestCase>();
  const conflicts: Conflict[] = [];
  let unpushed = 0;
  for (const [at, their] of theirs.testCases.entries()) {
    const index = pairs[at] ?? -1;
    const our = ours.testCases[index];
    if (!our) {
      additions.push(their);
      continue;
    }
    if (digestOf(our) === digestOf(their)) continue;
    let takesTheirs = inBase.has(digestOf(our));
    if (
      !takesTheirs &&
      !inBase.has(digestOf(their)) &&
      !expectTheSame(our, their)
    ) {
      const conflict = conflictOf([
        { case: our, from: ["this project"] },
        { case: their, from: ["the registry"] },
      ]);
      conflicts.push(conflict);
      takesTheirs = settlements[conflict.id] === 1;
    }
    if (takesTheirs) updates.set(index, their);
    else unpushed++;
  }
  const paired = new Set(pairs);
  const onlyOurs = [...ours.testCases.entries()].filter(
    ([index]) => !paired.has(index),
  );
  const dropped = onlyOurs.filter(([, one]) => wasTheirs.has(digestOf(one)));
  unpushed += onlyOurs.length - (prune ? dropped.length : 0);

  let { text } = ours.source;
  const before = readSuiteText(text);
  if (before) {
    text = changeCases(before, {
      replaced: new Map(
        [...updates].map(([index, one]) => [index, formatCase(before, one)]),
      ),
      added: additions.map((one) => formatCase(before, one)),
    });
  }
  const after = prune && readSuiteText(text);
  if (after)
    text = removeCases(
      after,
      dropped.map(([index]) => index),
    );

  const config = digestOf(ours.config);
  const isConfigOurs =
    config !== digestOf(base?.config ?? DEFAULT_SUITE_CONFIG);
  const isConfigTheirs = config === digestOf(theirs.config);
  if (!isConfigOurs && !isConfigTheirs)
    text = setTextAt(text, ["config"], JSON.stringify(theirs.config));
  return {
    text,
    added: additions.length,
    updated: updates.size,
    dropped: dropped.length,
    leftovers: prune ? [] : dropped.map(([, one]) => digestOf(one)),
    unpushed,
    configDiffers: isConfigOurs && !isConfigTheirs,
    conflicts,
  };
}
