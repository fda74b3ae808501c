/** Trying an agent on an input, and watching its steps. */
import type {
  AgentGraph,
  AgentRun,
  OpenQuestion,
  OperationEvent,
  Step,
  UserAnswer,
} from "@rotifer/engine";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import type { FileStates } from "../editor/documents.ts";
import { formatJson, parseField } from "../editor/json-text.ts";
import type { Session } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { showAgent, shownDocument } from "./agent-actions.ts";
import type { AgentDocument } from "./agent-document.ts";
import { blankFor } from "./graph/fields.ts";

/** Steps can come by the thousand, so they are drawn in batches. */
const BATCH_MS = 30;

export interface AgentBench {
  inputText?: string;
  /** Shown until the user types. */
  suggestedInput?: string;
  running?: AbortController;
  /** By node. Those inside a For each or another agent are in `run`. */
  steps: ReadonlyMap<string, Step>;
  questions: OpenQuestion[];
  run?: AgentRun;
  /** Why the run did not start, or did not end. */
  failure?: ShownFailure;
  /** What the run began from. The history does not keep it. */
  basis?: {
    graph: AgentGraph;
    files: FileStates;
    diskChanges: ReadonlyMap<string, number>;
    inputText: string;
    until?: string;
  };
  /** Only for a run from the history. */
  startedAt?: number;
}

/** A run whose graph and genes are unknown, and may have changed since. */
export function isPastRun({ startedAt }: AgentBench): boolean {
  return startedAt !== undefined;
}

function isOwnStep({ within, item }: Step): boolean {
  return within.length === 0 && item === undefined;
}

function byNode(steps: Step[]): Map<string, Step> {
  return new Map(steps.filter(isOwnStep).map((step) => [step.node, step]));
}

/** Until the user types: the input of the latest run, or else the required fields. */
export async function firstInput(
  { call }: Session,
  { name, graph }: AgentDocument,
  schema?: unknown,
): Promise<string> {
  const [latest] = (await call("agent.runs", { name, limit: 1 })).runs;
  if (latest)
    return formatJson(
      (await call("agent.getRun", { runId: latest.runId })).input,
    );
  return formatJson(
    blankFor(
      schema ?? (await call("agent.check", { name, graph })).inputSchema,
    ),
  );
}

function watcherOf(
  session: Session,
  document: AgentDocument,
  running: AbortController,
): (event: OperationEvent) => void {
  const { bench, name } = document;
  const arrived: Step[] = [];
  const draw = (): void => {
    if (bench.get().running !== running) return;
    const steps = new Map([...bench.get().steps, ...byNode(arrived.splice(0))]);
    patch(bench, { steps });
  };
  return (event) => {
    if (bench.get().running !== running) return;
    const { questions } = bench.get();
    if (event.type === "question") {
      patch(bench, { questions: [...questions, event] });
      const isInView =
        session.view.get().screen === "agents" &&
        shownDocument(session) === document;
      const action = { label: "Show", run: () => showAgent(session, name) };
      if (!isInView)
        showToast({ text: `${name} has a question`, action, stays: true });
    }
    if (event.type !== "step") return;
    const { node, status } = event.step;
    if (arrived.push(event.step) === 1) setTimeout(draw, BATCH_MS);
    // A question whose branch lost a race is no longer open.
    if (status === "cancelled" && questions.length > 0)
      patch(bench, { questions: questions.filter((one) => one.node !== node) });
  };
}

/** Saves the agent and runs it, as far as `until`. A run of it that is under way is cancelled. */
export async function runAgent(
  session: Session,
  document: AgentDocument,
  until?: string,
): Promise<void> {
  const { bench, name, graph } = document;
  const running = new AbortController();
  const selection = document.selection.get();
  bench.get().running?.abort();
  const { inputText: typed, suggestedInput } = bench.get();
  bench.set({
    inputText: typed,
    suggestedInput,
    running,
    steps: new Map(),
    questions: [],
  });
  let ending: Partial<AgentBench>;
  try {
    if (!document.state.get().hasConflict) await document.save();
    const inputText = typed ?? (await firstInput(session, document));
    const input = parseField("the input", inputText);
    const files = session.documents.files.get();
    const diskChanges = session.diskChanges.get();
    if (bench.get().running === running)
      patch(bench, {
        inputText,
        basis: { graph, files, diskChanges, inputText, until },
      });
    const watch = watcherOf(session, document, running);
    const run = await runTask(
      `Running ${name}`,
      ({ signal }) =>
        session.call(
          "agent.run",
          { name, graph, input, until, usePinned: true },
          { signal, onEvent: watch },
        ),
      running.signal,
    );
    ending = { run, steps: byNode(run.steps) };
  } catch (thrown) {
    const cut = [...bench.get().steps.values()].map((step): Step =>
      step.status === "running" ? { ...step, status: "cancelled" } : step,
    );
    ending = { failure: failureOf(thrown), steps: byNode(cut) };
  }
  if (bench.get().running !== running) return;
  patch(bench, { ...ending, running: undefined, questions: [] });
  session.noteRun();
  // The run has seen what no watch does, such as a grant given in a terminal.
  void session.queries.invalidateQueries({ queryKey: ["agent.check"] });
  // Unless the user has gone on to something else.
  if (document.selection.get() === selection && document.graph === graph)
    showEnding(document, until);
}

/** Has the inspector show the result, or why there is none. */
function showEnding(document: AgentDocument, until: string | undefined): void {
  const { run, steps } = document.bench.get();
  const node = run?.ok ? until : run?.node;
  if (node !== undefined && (run?.ok || steps.get(node)?.error))
    document.select([node]);
  else if (!run?.ok) document.select([]);
  if (steps.size > 0) document.tab.set("data");
}

export async function answer(
  { call }: Session,
  { bench }: AgentDocument,
  questionId: string,
  reply: UserAnswer,
): Promise<void> {
  await call("agent.answer", { questionId, ...reply });
  const questions = bench
    .get()
    .questions.filter((one) => one.questionId !== questionId);
  patch(bench, { questions });
}

export async function showPastRun(
  { call }: Session,
  { bench }: AgentDocument,
  runId: string,
): Promise<void> {
  const { run, input, startedAt } = await call("agent.getRun", { runId });
  // The run that is shown already knows what it began from.
  if (bench.get().running || bench.get().run?.runId === runId) return;
  const steps = byNode(run.steps);
  bench.set({
    inputText: formatJson(input),
    run,
    steps,
    startedAt,
    questions: [],
  });
}
