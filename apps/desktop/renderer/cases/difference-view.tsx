import type { Difference } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { diffWordsWithSpace, type Change } from "diff";
import { useMemo, type ReactElement } from "react";

const SHOWN_LENGTH = 6000;
const LEAD_LENGTH = 200;
const MOST_EDITS = 400;

const VISIBLE: Record<string, string> = {
  "\n": "↵\n",
  "\r": "␍",
  "\t": "→\t",
  " ": "·",
};

/** A difference may be nothing but white space, or a character with no shape. */
function reveal(text: string): string {
  return text.replace(
    /[\p{C}\p{Z}]/gu,
    (blank) => VISIBLE[blank] ?? `\\u{${blank.codePointAt(0)?.toString(16)}}`,
  );
}

/** Strings are compared as they read. Otherwise "1" must not look like 1. */
function textsOf({ expected, actual }: Difference): [string, string] {
  if (typeof expected === "string" && typeof actual === "string")
    return [expected, actual];
  const json = (value: unknown): string => JSON.stringify(value, null, 2) ?? "";
  return [json(expected), json(actual)];
}

function compare(difference: Difference): {
  changes: Change[];
  from: number;
  isCut: boolean;
} {
  const [expected, actual] = textsOf(difference);
  const isCut = Math.max(expected.length, actual.length) > SHOWN_LENGTH;
  let shared = 0;
  while (
    isCut &&
    shared < expected.length &&
    expected[shared] === actual[shared]
  )
    shared++;
  const from = Math.max(shared - LEAD_LENGTH, 0);
  const [before, after] = [
    expected.slice(from, from + SHOWN_LENGTH),
    actual.slice(from, from + SHOWN_LENGTH),
  ];
  const changes = diffWordsWithSpace(before, after, {
    maxEditLength: MOST_EDITS,
  }) ?? [
    { value: before, removed: true, added: false, count: 1 },
    { value: after, removed: false, added: true, count: 1 },
  ];
  return { changes, from, isCut };
}

function Side({
  label,
  tone,
  changes,
  value,
}: {
  label: string;
  tone: string;
  changes: Change[];
  value: unknown;
}): ReactElement {
  return (
    <div className={`difference-side ${tone}`}>
      <span className="small">{label}</span>
      <pre role="group" aria-label={label} tabIndex={0}>
        {changes.map(({ value, added, removed }, place) =>
          added || removed ? <mark key={place}>{reveal(value)}</mark> : value,
        )}
        {value === "" && <i className="muted">an empty string</i>}
        {value === undefined && <i className="muted">nothing</i>}
      </pre>
    </div>
  );
}

/** The first place at which an answer is wrong, with the parts that differ marked. */
export function DifferenceView({
  difference,
  labels,
}: {
  difference: Difference;
  /** For two answers of which neither is known to be right. */
  labels?: [string, string];
}): ReactElement {
  const { changes, from, isCut } = useMemo(
    () => compare(difference),
    [difference],
  );
  return (
    <>
      <div className="difference">
        <Side
          label={
            labels?.[0] ??
            (difference.tolerance
              ? `Expected, within ${difference.tolerance}`
              : "Expected")
          }
          tone={labels ? "muted" : "good"}
          value={difference.expected}
          changes={changes.filter(({ added }) => !added)}
        />
        <Side
          label={labels?.[1] ?? "Got"}
          tone={labels ? "muted" : "bad"}
          value={difference.actual}
          changes={changes.filter(({ removed }) => !removed)}
        />
      </div>
      {isCut && (
        <p className="small muted">
          Only {countOf(SHOWN_LENGTH, "character")} are shown, from character{" "}
          {from + 1}.
        </p>
      )}
    </>
  );
}
