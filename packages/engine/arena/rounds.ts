/** The history of a domain: one round for each time that its results changed. */
import type { Workspace } from "../project/workspace.ts";
import { sha256 } from "../runtime/sha256.ts";
import { readRoundCases, readRounds, writeRound } from "../store/rounds.ts";
import type { Store } from "../store/store.ts";
import type { Trial } from "../testing/trials.ts";
import type { Contest } from "./entries.ts";
import type { Ranking } from "./ranking.ts";
import {
  Place,
  type RivalChange,
  type Round,
  type SomeCases,
} from "./round-schema.ts";

const NAMES_KEPT = 3;
const ID_LENGTH = 16;
const PASSED = "+";
const FAILED = "-";
const UNKNOWN = "?";

interface StoredRound extends Round {
  fingerprint: string;
}

/** The ids of the cases that changed in a round. */
interface Flips {
  added: string[];
  rivals: { geneName: string; passed: string[]; failed: string[] }[];
}

interface RoundCases extends Flips {
  ids: string[];
  /** For each gene, one sign for each id. */
  signs: [geneName: string, signs: string][];
}

interface OrderedCase {
  id: string;
  index: number;
  name: string;
}

const orders = new WeakMap<Trial, OrderedCase[]>();

/** By id, so that moving or renaming a case changes nothing. */
function inOrder(trial: Trial | undefined): OrderedCase[] {
  if (!trial) return [];
  let order = orders.get(trial);
  order ??= trial.cases
    .map(({ key, name }, index) => ({
      id: key.slice(0, ID_LENGTH),
      index,
      name,
    }))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
  orders.set(trial, order);
  return order;
}

/** The store gives only what `noteRound` wrote for this user. */
function parseRound(summary: string): StoredRound {
  return JSON.parse(summary) as StoredRound;
}

function lastCases(store: Store, domain: string): RoundCases | undefined {
  const text = readRoundCases(store, domain);
  // As above.
  return text === undefined ? undefined : (JSON.parse(text) as RoundCases);
}

function signsOf({ shared, entries }: Contest, row: Ranking): string {
  if (row.status !== "measured") return "";
  const marks = entries.find(({ gene }) => gene.name === row.geneName)?.results;
  return inOrder(shared)
    .map(({ index }) =>
      marks?.[index]?.outcome === "passed" ? PASSED : FAILED,
    )
    .join("");
}

function some(cases: OrderedCase[]): SomeCases {
  const first = cases.toSorted((one, other) => one.index - other.index);
  return {
    count: cases.length,
    names: first.slice(0, NAMES_KEPT).map(({ name }) => name),
  };
}

function hasChanged(change: RivalChange): boolean {
  const { before, after, newlyPassed, newlyFailed } = change;
  return (
    newlyPassed.count + newlyFailed.count > 0 ||
    JSON.stringify(before) !== JSON.stringify(after)
  );
}

function nextRound(
  order: OrderedCase[],
  now: { place: Place; signs: string }[],
  last: Round | undefined,
  before: RoundCases | undefined,
): { round: Round; cases: RoundCases } {
  const ids = order.map(({ id }) => id);
  const idsOf = (cases: OrderedCase[]): string[] => cases.map(({ id }) => id);
  const wasAt = new Map(before?.ids.map((id, at) => [id, at]));
  const oldSigns = new Map(before?.signs);
  const added = before ? order.filter(({ id }) => !wasAt.has(id)) : [];
  const cases: RoundCases = { ids, signs: [], added: idsOf(added), rivals: [] };

  const stayed = now.map(({ place, signs }): RivalChange => {
    const { geneName } = place;
    const old = oldSigns.get(geneName);
    const was = ids.map((id) => old?.[wasAt.get(id) ?? -1] ?? UNKNOWN);
    const turned = (from: string, to: string): OrderedCase[] =>
      order.filter((_, at) => was[at] === from && signs[at] === to);
    const [passed, failed] = [turned(FAILED, PASSED), turned(PASSED, FAILED)];
    // A gene that is broken for a while is then compared with its last answers.
    cases.signs.push([geneName, signs || was.join("")]);
    cases.rivals.push({
      geneName,
      passed: idsOf(passed),
      failed: idsOf(failed),
    });
    return {
      geneName,
      before: last?.places.find((one) => one.geneName === geneName) ?? null,
      after: place,
      newlyPassed: some(passed),
      newlyFailed: some(failed),
    };
  });
  const left = (last?.places ?? [])
    .filter((one) => !stayed.some(({ geneName }) => geneName === one.geneName))
    .map((place) => ({
      geneName: place.geneName,
      before: place,
      after: null,
      newlyPassed: some([]),
      newlyFailed: some([]),
    }));

  const at = new Date().toISOString();
  const present = new Set(ids);
  const change = last && {
    at,
    casesAdded: some(added),
    casesRemoved: before?.ids.filter((id) => !present.has(id)).length ?? 0,
    rivals: [...stayed.filter(hasChanged), ...left],
  };
  return {
    round: { at, places: now.map(({ place }) => place), change },
    cases,
  };
}

function isWorthKeeping(
  { caller }: Workspace,
  { error, entries }: Contest,
  rows: Ranking[],
): boolean {
  // An assistant may be denied recordings that its user has, and so see another ranking.
  const isPartial = ({ status }: Ranking): boolean =>
    status === "unmeasured" || (status === "unrecorded" && caller === "mcp");
  // A crash says nothing of a gene, and must not pass for a change of champion.
  const crashed = entries.some((entry) => entry.error?.reason === "crashed");
  return !error && !crashed && !rows.some(isPartial);
}

/**
 * Adds a round if these rows differ from the last, and gives the latest round.
 * `seen` is the last round's position from before the files were read: a later
 * one may be of newer files, and is not followed by an older ranking.
 */
export function noteRound(
  workspace: Workspace,
  contest: Contest,
  rows: Ranking[],
  seen: number,
): Round | undefined {
  const { store } = workspace;
  const { domain, shared } = contest;
  const latest = (): (StoredRound & { position: number }) | undefined => {
    const [row] = readRounds(store, domain, 1);
    return row && { ...parseRound(row.summary), position: row.position };
  };
  const known = latest();
  if (!isWorthKeeping(workspace, contest, rows)) return known;
  const order = inOrder(shared);
  const now = rows.map((row) => ({
    place: Place.parse(row),
    signs: signsOf(contest, row),
  }));
  const fingerprint = sha256(
    order.map(({ id }) => id).join(),
    JSON.stringify(now),
  );
  if (known?.fingerprint === fingerprint) return known;

  return store.exclusively(() => {
    // Asked again under the lock: another process may have been faster.
    const last = latest();
    if (last && (last.fingerprint === fingerprint || last.position > seen))
      return last;
    const before = last && lastCases(store, domain);
    const { round, cases } = nextRound(order, now, last, before);
    writeRound(store, domain, {
      summary: JSON.stringify({ ...round, fingerprint }),
      cases: JSON.stringify(cases),
    });
    return round;
  });
}

/** The oldest first. */
export function listRounds(store: Store, domain: string): Round[] {
  return readRounds(store, domain)
    .map(({ summary }) => parseRound(summary))
    .map(({ at, places, change }) => ({ at, places, change }))
    .reverse();
}

/** Where, in the suite as it is now, the cases are that changed in the last round. */
export function lastFlips(
  store: Store,
  { domain, shared }: Contest,
): {
  added: number[];
  of(geneName: string): { newlyPassed: number[]; newlyFailed: number[] };
} {
  const { added, rivals }: Partial<Flips> = lastCases(store, domain) ?? {};
  const indexesOf = (ids: string[] = []): number[] => {
    const wanted = new Set(ids);
    return inOrder(shared)
      .filter(({ id }) => wanted.has(id))
      .map(({ index }) => index)
      .sort((one, other) => one - other);
  };
  return {
    added: indexesOf(added),
    of(geneName) {
      const flips = rivals?.find((one) => one.geneName === geneName);
      return {
        newlyPassed: indexesOf(flips?.passed),
        newlyFailed: indexesOf(flips?.failed),
      };
    },
  };
}
