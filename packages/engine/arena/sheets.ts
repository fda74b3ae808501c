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
  /** The key of each case's result. */
  keys: string[];
  marks: Marks;
  /** The cases that the sheet says nothing of. */
  rest: Trial;
  recordings: Recordings;
}

/** 96 bits tell the cases of a suite apart. */
const KEY_LENGTH = 24;

/** For each gene, the last sheet that was parsed for a trial. */
const parsed = new WeakMap<
  Trial,
  Map<string, { sheet: string; keys: string[]; marks: Marks }>
>();

function parseSheet(sheet: string, keys: string[]): Marks {
  // The store gives only sheets that `save` wrote for this user.
  const lines = JSON.parse(sheet) as Line[];
  let byKey: Map<string, Line> | undefined;
  return keys.map((key, index) => {
    // Unless the suite has changed, each line is in its case's place.
    let line = lines[index];
    if (!line || !key.startsWith(line[0])) {
      byKey ??= new Map(lines.map((one) => [one[0], one]));
      line = byKey.get(key.slice(0, KEY_LENGTH));
    }
    if (!line) return undefined;
    const [, outcome, fuel, durationMs, provenance = LOCAL] = line;
    const { source, requests, sent, capturedAt } = provenance;
    return { outcome, fuel, durationMs, source, requests, sent, capturedAt };
  });
}

function read(
  workspace: Workspace,
  gene: Gene,
  artifactHash: string,
  trial: Trial,
): Reading {
  const subject = subjectOf(gene, artifactHash, trial);
  const recordings = new Recordings(workspace, gene);
  const keys = trial.cases.map((testCase) => recordings.keyOf(testCase));
  const sheet = readSheet(workspace.store, subject) ?? "[]";
  if (!parsed.has(trial)) parsed.set(trial, new Map());
  const last = parsed.get(trial)?.get(gene.name);
  const isSame =
    last?.sheet === sheet && last.keys.every((key, at) => key === keys[at]);
  const marks = isSame ? last.marks : parseSheet(sheet, keys);
  if (!isSame) parsed.get(trial)?.set(gene.name, { sheet, keys, marks });
  const cases = trial.cases.filter((_, index) => !marks[index]);
  return { subject, keys, marks, rest: { ...trial, cases }, recordings };
}

function fillIn(marks: Marks, rest: Marks): Marks {
  let next = 0;
  return marks.map((mark) => mark ?? rest[next++]);
}

/** Exhausted limits are left out, so that `measure` always gets to count and retry them. */
function save({ store }: Workspace, reading: Reading, marks: Marks): void {
  const lines = reading.keys.flatMap((whole, index): Line[] => {
    const key = whole.slice(0, KEY_LENGTH);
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

/** Undefined unless the sheet covers every case, which leaves nothing to run. */
export function settledMarks(
  workspace: Workspace,
  gene: Gene,
  artifactHash: string,
  trial: Trial,
): Marks | undefined {
  const { marks, rest } = read(workspace, gene, artifactHash, trial);
  return rest.cases.length === 0 ? marks : undefined;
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
