/** What can be done with a past run. */
import type { ActivityFilter, ActivityRow, OutputOf } from "@rotifer/engine";
import { showAgent } from "../agents/agent-actions.ts";
import { showPastRun as showAgentRun } from "../agents/running.ts";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { showPastRun } from "../genes/running.ts";
import {
  isRefusal,
  SaveCaseDialog,
  type SavedCase,
} from "../genes/save-case-dialog.tsx";
import { domainOf, showGene } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import type { PanelId } from "../project/view.ts";
import { showDialog } from "../state/dialogs.ts";
import { createStore, patch, type Store } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";

export type PastRun = OutputOf<"activity.get">;
export type Replayed = OutputOf<"run.replay"> & { node?: string };

/** The latest experiment with a run. */
export type Trial =
  | { replays: Replayed[] }
  | { rivals: OutputOf<"activity.tryRivals"> }
  | { failure: ShownFailure };

interface Desk {
  /** The run whose details are open. */
  shown?: PastRun;
  trial?: { runId: string; result?: Trial };
  /** By the id of the run that it was saved from, or of that step's agent. */
  saved: ReadonlyMap<string, SavedCase>;
}

const desks = new WeakMap<Session, Store<Desk>>();

export function deskOf(session: Session): Store<Desk> {
  const desk = desks.get(session) ?? createStore<Desk>({ saved: new Map() });
  desks.set(session, desk);
  return desk;
}

export function showActivity(
  { view }: Session,
  runFilter: ActivityFilter,
): void {
  patch(view, { screen: "activity", runFilter, run: undefined });
}

export async function showRun(session: Session, runId: string): Promise<void> {
  const { position } = await session.call("activity.get", { runId });
  patch(session.view, { screen: "activity", run: position });
}

export function nameOf({ name }: Pick<ActivityRow, "name">): string {
  return name || "An unsaved agent";
}

/** A gene that is gone, or does not load, has no domain to add a case to. */
export function hasDomain(session: Session, run: PastRun): boolean {
  return run.kind === "gene" && domainOf(session, run.name) !== undefined;
}

export function canReplay({ kind, sandboxed, steps }: PastRun): boolean {
  return sandboxed && (kind === "gene" || steps.some(({ runId }) => runId));
}

async function experiment(
  session: Session,
  { runId }: PastRun,
  label: string,
  work: Parameters<typeof runTask<Trial>>[1],
): Promise<void> {
  const desk = deskOf(session);
  const trial = { runId };
  patch(desk, { trial });
  patch(session.view, { screen: "activity" });
  const result = await runTask(label, work).catch((thrown: unknown) => ({
    failure: failureOf(thrown),
  }));
  if (desk.get().trial === trial) patch(desk, { trial: { runId, result } });
}

/** Of an agent, each step that ran a gene: its questions cannot be put again. */
export function replay(session: Session, run: PastRun): Promise<void> {
  const targets: { runId?: string; node?: string }[] =
    run.kind === "gene" ? [run] : run.steps;
  return experiment(session, run, `Replaying ${nameOf(run)}`, async (call) => {
    const replays: Replayed[] = [];
    for (const { runId, node } of targets) {
      if (runId === undefined) continue;
      const replayed = await session.call("run.replay", { runId }, call);
      replays.push({ ...replayed, node });
    }
    return { replays };
  });
}

export function tryRivals(session: Session, run: PastRun): Promise<void> {
  const { runId } = run;
  return experiment(session, run, "Trying rivals", async (call) => ({
    rivals: await session.call("activity.tryRivals", { runId }, call),
  }));
}

/** From another screen: opens the run here, beside its rivals' answers. */
export async function showOnRivals(
  session: Session,
  runId: string,
): Promise<void> {
  const run = await session.call("activity.get", { runId });
  patch(session.view, { runFilter: {}, run: run.position });
  await tryRivals(session, run);
}

/** `answer` is a rival's, to start from in place of the run's own. */
export function askToSave(
  session: Session,
  run: PastRun,
  answer: Pick<PastRun, "output" | "error"> = run,
): void {
  const desk = deskOf(session);
  const note = (savedCase: SavedCase): void => {
    const saved = new Map(desk.get().saved).set(run.runId, savedCase);
    if (run.stepOf) saved.set(run.stepOf.runId, savedCase);
    patch(desk, { saved });
    patch(session.view, { screen: "activity" });
  };
  showDialog(
    <SaveCaseDialog
      gene={run.name}
      run={{ ...run, output: answer.output }}
      wasRefused={isRefusal(answer.error)}
      firstSuite="shared"
      onSaved={note}
    />,
  );
}

export async function openInEditor(
  session: Session,
  { name, runId }: PastRun,
  panel?: PanelId,
): Promise<void> {
  await showPastRun(session, name, runId);
  showGene(session, name, panel);
}

export async function openOnCanvas(
  session: Session,
  { name, runId }: PastRun,
): Promise<void> {
  await session.agents.open(name);
  const document = session.agents.documents.get().get(name);
  if (document) await showAgentRun(session, document, runId);
  showAgent(session, name);
}
