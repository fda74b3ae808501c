/** The latest search of each domain, which goes on while other screens are shown. */
import type { Disagreement, Progress, SearchReport } from "@rotifer/engine";
import type { Ruling } from "@rotifer/engine/presentation";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { showDomain } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { createStore, patch, useStore, type Store } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { saveSuite } from "../suites/suite-files.ts";

export const LONGER_SECONDS = 60;

export interface Search {
  report?: SearchReport;
  progress?: Progress;
  failure?: ShownFailure;
  /** Set while it runs. */
  stop?: () => void;
  /** Held whole, so that it stays in view when the search finds a simpler one. */
  selected?: Disagreement;
  /** By `keyOf`, the findings that have become cases. */
  saved: ReadonlyMap<string, { finding: Disagreement; index: number }>;
  /** The session's counts of changes on disk when it began. */
  changesBefore?: ReadonlyMap<string, number>;
}

const searches = new WeakMap<Session, Map<string, Store<Search>>>();

export function searchOf(session: Session, domain: string): Store<Search> {
  const byDomain = searches.get(session) ?? new Map<string, Store<Search>>();
  searches.set(session, byDomain);
  const store =
    byDomain.get(domain) ?? createStore<Search>({ saved: new Map() });
  byDomain.set(domain, store);
  return store;
}

export function useSearch(session: Session, domain: string): Search {
  return useStore(searchOf(session, domain));
}

export function keyOf({ input }: Disagreement): string {
  return JSON.stringify(input);
}

/** Those of the report, and any that the user has dealt with or is looking at. */
export function findingsOf({
  report,
  saved,
  selected,
}: Search): Disagreement[] {
  const all = [
    ...(report?.disagreements ?? []),
    ...(report?.crashes ?? []),
    ...[...saved.values()].map(({ finding }) => finding),
    ...(selected ? [selected] : []),
  ];
  return [...new Map(all.map((one) => [keyOf(one), one])).values()];
}

/** Shows the domain's findings, and searches unless that is under way. Each search has the next seed. */
export async function findDisagreements(
  session: Session,
  domain: string,
  seconds?: number,
): Promise<void> {
  showDomain(session, domain);
  patch(session.view, { arenaTab: "disagreements", cell: undefined });
  const store = searchOf(session, domain);
  if (store.get().stop) return;
  const seed = (store.get().report?.seed ?? 0) + 1;
  const stopping = new AbortController();
  store.set({
    saved: new Map(),
    stop: () => stopping.abort(),
    changesBefore: session.diskChanges.get(),
  });
  try {
    const report = await runTask(
      `Finding disagreements in ${domain}`,
      ({ signal, onEvent }) =>
        session.call(
          "arena.diff",
          { domain, seed, seconds, limit: 20 },
          {
            signal,
            onEvent(event) {
              onEvent?.(event);
              if (event.type === "progress") patch(store, { progress: event });
              if (event.type === "disagreements")
                patch(store, { report: event.report });
            },
          },
        ),
      stopping.signal,
    );
    patch(store, { report });
  } catch (thrown) {
    const failure = failureOf(thrown);
    if (failure.kind !== "cancelled") patch(store, { failure });
  }
  const selected = store.get().selected ?? findingsOf(store.get())[0];
  patch(store, { stop: undefined, progress: undefined, selected });
}

/** Makes a shared case of a finding, and moves on to the next that is open. */
export async function saveRuling(
  session: Session,
  domain: string,
  finding: Disagreement,
  ruling: Ruling,
): Promise<void> {
  const store = searchOf(session, domain);
  await saveSuite(session, { domain });
  const { path, index } = await session.call("case.add", {
    gene: Object.keys(finding.outputs)[0] ?? "",
    suite: "shared",
    case: { input: finding.input, ...ruling },
  });
  showToast({ text: `Saved as case ${index + 1} of ${path}` });
  const saved = new Map(store.get().saved).set(keyOf(finding), {
    finding,
    index,
  });
  const all = findingsOf(store.get());
  const place = all.findIndex((one) => keyOf(one) === keyOf(finding));
  const next = [...all.slice(place), ...all].find(
    (one) => !saved.has(keyOf(one)),
  );
  patch(store, { saved, selected: next ?? finding });
  await session.refresh();
}
