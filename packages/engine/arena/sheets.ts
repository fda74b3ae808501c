/**
 * Ranking needs little of each result, and needs it of every case. A *sheet*
 * holds that much for a whole suite in one sealed row, which is read in a
 * small part of the time that a row and a seal for each case would take.
 */
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { LOCAL, type Provenance } from "../runtime/capabilities/provenance.ts";
import { readSheet, writeSheet } from "../store/results.ts";
import {
  isExhausted,
  measure,
  storedResults,
  subjectOf,
  type Marks,
} from "../testing/measure.ts";
import { Recordings } from "../testing/recordings.ts";
import type { Contestant, Outcome } from "../testing/run-case.ts";
import type { Trial } from "../testing/trials.ts";

type Line = [
  key: string,
  outcome: Outcome,
  fuel: number,
  durationMs: number,
  provenance?: Provenance,
];

interface Reading {
  subject: string;
  keys: string[];
  marks: Marks;
  /** The cases that the sheet says nothing of. */
  rest: Trial;
  recordings: Recordings;
}

/** 96 bits tell the cases of a suite apart. */
const KEY_LENGTH = 24;

function read(
  workspace: Workspace,
  gene: Gene,
  artifactHash: string,
  trial: Trial,
): Reading {
  const subject = subjectOf(gene, artifactHash, trial);
  const recordings = new Recordings(workspace, gene);
  const keys = trial.cases.map((testCase) =>
    recordings.keyOf(testCase).slice(0, KEY_LENGTH),
  );
  // The store gives only sheets that `save` wrote for this user.
  const lines = JSON.parse(
    readSheet(workspace.store, subject) ?? "[]",
  ) as Line[];
  let byKey: Map<string, Line> | undefined;
  const marks = keys.map((key, index) => {
    // Unless the suite has changed, each line is in its case's place.
    const line =
      lines[index]?.[0] === key
        ? lines[index]
        : (byKey ??= new Map(lines.map((one) => [one[0], one]))).get(key);
    if (!line) return undefined;
    const { source, requests, sent, capturedAt } = line[4] ?? LOCAL;
    const [, outcome, fuel, durationMs] = line;
    return { outcome, fuel, durationMs, source, requests, sent, capturedAt };
  });
  const cases = trial.cases.filter((_, index) => !marks[index]);
  return { subject, keys, marks, rest: { ...trial, cases }, recordings };
}

function fillIn(marks: Marks, rest: Marks): Marks {
  let next = 0;
  return marks.map((mark) => mark ?? rest[next++]);
}

/** Exhausted limits are left out, so that `measure` always gets to count and retry them. */
function save({ store }: Workspace, reading: Reading, marks: Marks): void {
  const lines = reading.keys.flatMap((key, index): Line[] => {
    const mark = marks[index];
    if (!mark || isExhausted(mark)) return [];
    const { outcome, fuel, source, requests, sent, capturedAt } = mark;
    const durationMs = Math.round(mark.durationMs * 1000) / 1000;
    const provenance = { source, requests, sent, capturedAt };
    return source === "local"
      ? [[key, outcome, fuel, durationMs]]
      : [[key, outcome, fuel, durationMs, provenance]];
  });
  // An idle write would tell every open window that something had changed.
  if (lines.length > reading.marks.filter(Boolean).length)
    writeSheet(store, reading.subject, JSON.stringify(lines));
}

/** What has been measured already. Runs nothing. */
export function storedMarks(
  workspace: Workspace,
  gene: Gene,
  artifactHash: string,
  trial: Trial,
): Marks {
  const { marks, rest, recordings } = read(
    workspace,
    gene,
    artifactHash,
    trial,
  );
  if (rest.cases.length === 0) return marks;
  return fillIn(
    marks,
    storedResults(workspace, gene, artifactHash, rest, recordings),
  );
}

/** Runs the cases that have no result yet. */
export async function measureMarks(
  workspace: Workspace,
  contestant: Contestant,
  trial: Trial,
): Promise<Marks> {
  const { gene, artifact } = contestant;
  const reading = read(workspace, gene, artifact.hash, trial);
  const { rest, recordings } = reading;
  if (rest.cases.length === 0) return reading.marks;
  const marks = fillIn(
    reading.marks,
    await measure(workspace, contestant, rest, recordings),
  );
  save(workspace, reading, marks);
  return marks;
}
