/** The executor: starts each node when it is ready, and ends what is not needed. */
import type { Provenance } from "../capabilities/provenance.ts";
import { cancelled, RotiferError, type Failure } from "../failure.ts";
import { checkInput } from "./check-input.ts";
import { Flow, type Settled } from "./flow.ts";
import type { AgentNode } from "./model.ts";
import { callInTurn, perform, type Arrival } from "./perform.ts";
import type { Plan } from "./plan.ts";
import { givesReport, isReport, reportOf, type RunReport } from "./report.ts";
import { RunState, type RunSetting } from "./run-state.ts";
import type { Step } from "./steps.ts";
import { newStep, track, withinLimits, type Task } from "./task.ts";
import { isRace } from "./topology.ts";

interface Failed {
  error: Failure;
  node?: string;
  /** A report, or what a partial output node made of the branches that succeeded. */
  output?: unknown;
}
type Ending = { output: unknown } | Failed;

export type GraphResult = Provenance & {
  fuel: number;
  memoryBytes: number;
  durationMs: number;
  steps: Step[];
} & ({ ok: true; output: unknown } | ({ ok: false } & Failed));

/** These go ahead of other steps, so that nothing acts ahead of an approval. */
function isGate({ kind }: AgentNode): boolean {
  return kind === "cond" || kind === "ask-user";
}

/** For each passes over its items' failures, and not over its own. */
function passesOverFailure(node: AgentNode | undefined): boolean {
  return node?.kind !== "for-each" && node?.continueOnError === true;
}

function blame(node: string, error: Failure): Failure {
  return { ...error, message: `at ${node}: ${error.message}` };
}

class GraphRun {
  readonly #run: RunState;
  readonly #plan: Plan;
  readonly #within: string[];
  readonly #flow: Flow;
  readonly #waiting: Set<AgentNode>;
  /** Those that may be ready. Looking at all that wait, after each step, would take the square of the graph. */
  readonly #due: Set<AgentNode>;
  readonly #places: Map<string | undefined, number>;
  /** The steps under way that all others wait for. */
  readonly #holding = new Set<AgentNode>();
  readonly #running = new Map<AgentNode, AbortController>();
  readonly #records = new Map<string, Pick<Task, "step" | "inner">>();
  #failed: Failed | undefined;
  #finish = (): void => undefined;

  constructor(run: RunState, plan: Plan, params: unknown, within: string[]) {
    this.#run = run;
    this.#plan = plan;
    this.#within = within;
    this.#flow = new Flow(plan.topology, params);
    const { order } = plan.topology;
    this.#waiting = new Set(order);
    this.#due = new Set(order);
    this.#places = new Map(order.map(({ id }, place) => [id, place]));
  }

  /** In the order of the graph, however they were scheduled. */
  get steps(): Step[] {
    return this.#plan.topology.order.flatMap(({ id }) => {
      const record = this.#records.get(id);
      return record ? [record.step, ...record.inner] : [];
    });
  }

  report(failed?: Failed): RunReport {
    return reportOf(this.#plan, this.#records, failed);
  }

  async toEnd(signal: AbortSignal): Promise<Ending> {
    const abort = (): void => this.#cancel();
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    await new Promise<void>((resolve) => {
      this.#finish = resolve;
      this.#advance();
    });
    signal.removeEventListener("abort", abort);
    return this.#failed ?? this.#result();
  }

  #result(): Ending {
    const { topology, resultNode } = this.#plan;
    const output = givesReport(this.#plan)
      ? this.report()
      : this.#flow.result(resultNode);
    const end = topology.node(resultNode ?? "");
    const lost =
      end?.kind === "output" && end.partial && this.#flow.failureInto(end.id);
    return lost
      ? { output, node: lost.node, error: blame(lost.node, lost.error) }
      : { output };
  }

  #placeOf(id: string | undefined): number {
    return this.#places.get(id) ?? -1;
  }

  #noteSettled(id: string, settled: Settled): void {
    this.#flow.settled.set(id, settled);
    for (const node of this.#plan.topology.next(id)) this.#due.add(node);
  }

  #cancel(): void {
    this.#failed ??= { error: cancelled() };
    this.#waiting.clear();
    for (const controller of this.#running.values()) controller.abort();
  }

  /**
   * Nothing more starts. Single steps under way that come earlier in the graph
   * finish, so that of two that fail, it is not the quicker that is reported.
   */
  #failAt(node: string, error: Failure): void {
    const { topology } = this.#plan;
    const place = (id: string | undefined): number => this.#placeOf(id);
    if (this.#failed && place(this.#failed.node) < place(node)) return;
    this.#failed = { node, error: blame(node, error) };
    this.#waiting.clear();
    for (const [{ id, kind }, controller] of this.#running) {
      const mayComeFirst =
        place(id) < place(node) &&
        !["ask-user", "agent", "for-each"].includes(kind) &&
        !topology.isDispensable(id) &&
        !topology.isWired(id, "failure");
      if (!mayComeFirst) controller.abort();
    }
  }

  /** Whether the node runs an agent that has a question, which the steps beside it wait for too. */
  #asksWithin({ id }: AgentNode): boolean {
    const servant = this.#plan.servants.get(id);
    return servant !== undefined && "plan" in servant && servant.asksUser;
  }

  #stepFor({ id, kind }: AgentNode): Step {
    return newStep({ node: id, kind, within: this.#within });
  }

  #leaveOut(node: AgentNode, status: Step["status"], settled: Settled): void {
    const step = { ...this.#stepFor(node), status };
    this.#waiting.delete(node);
    this.#records.set(node.id, { step, inner: [] });
    this.#noteSettled(node.id, settled);
    this.#run.setting.onStep?.(step);
  }

  #advance(): void {
    const ready: [AgentNode, Arrival][] = [];
    for (const node of this.#due) {
      const readiness = this.#waiting.has(node)
        ? this.#flow.readinessOf(node)
        : "waiting";
      if (readiness === "waiting") this.#due.delete(node);
      else if ("start" in readiness) ready.push([node, readiness.start]);
      else this.#leaveOut(node, "skipped", readiness.skip);
    }
    ready.sort(
      ([one], [other]) => this.#placeOf(one.id) - this.#placeOf(other.id),
    );
    const free = this.#holding.size > 0 ? [] : ready;
    // A race that is decided goes first, since it may cancel some of the others.
    const next =
      ready.find(([node]) => isRace(node)) ??
      free.find(([node]) => isGate(node)) ??
      free.find(([node]) => this.#asksWithin(node));
    for (const [node, arrival] of next ? [next] : free)
      if (this.#waiting.has(node)) void this.#start(node, arrival);
    if (this.#running.size === 0) this.#finish();
  }

  /** Ends the work that only races already decided were waiting for. */
  #cancelLosers(): void {
    const { topology } = this.#plan;
    const unwanted = new Set<string>();
    for (const node of topology.order.toReversed()) {
      const isWanted = topology.outOf(node.id).some(({ to }) => {
        const isDecided = isRace(topology.node(to)) && this.#records.has(to);
        return !isDecided && !unwanted.has(to);
      });
      if (isWanted || !topology.isDispensable(node.id)) continue;
      unwanted.add(node.id);
      if (this.#waiting.has(node)) this.#leaveOut(node, "cancelled", {});
      else this.#running.get(node)?.abort();
    }
  }

  async #serve(task: Task, input: unknown): Promise<unknown> {
    const { node } = task.step;
    const servant = this.#plan.servants.get(node);
    if (!servant) throw new Error(`the plan has nobody to serve ${node}`);
    if ("genes" in servant) return callInTurn(task, servant.genes, input);
    const { pool } = this.#run.setting;
    const unfit = await checkInput(pool, servant.demands, input, task.signal);
    if (unfit) throw new RotiferError(unfit);
    const within = [...this.#within, node];
    const inner = new GraphRun(this.#run, servant.plan, input, within);
    const ending = await inner.toEnd(task.signal);
    task.inner = inner.steps;
    for (const { step } of inner.#records.values()) task.step.fuel += step.fuel;
    if ("error" in ending) throw new RotiferError(ending.error);
    return withinLimits(this.#run, ending.output);
  }

  async #start(node: AgentNode, arrived: Arrival): Promise<void> {
    const usesPins = this.#run.setting.usePinned && this.#within.length === 0;
    const pinned = (usesPins && node.kind !== "input" && node.pinned) || {};
    const arrival =
      pinned.input === undefined
        ? arrived
        : { ...arrived, input: pinned.input };
    const controller = new AbortController();
    const step = this.#stepFor(node);
    const task: Task = {
      run: this.#run,
      step,
      inner: [],
      signal: controller.signal,
      scope: (wanted) => this.#flow.scopeOf(arrival, wanted),
    };
    // A condition has no output of its own to pin: it must still choose.
    const output = node.kind === "cond" ? undefined : pinned.output;
    if (output !== undefined || arrival !== arrived) step.pinned = true;
    this.#waiting.delete(node);
    this.#running.set(node, controller);
    if (isGate(node) || this.#asksWithin(node)) this.#holding.add(node);
    this.#records.set(node.id, task);
    if (isRace(node)) this.#cancelLosers();

    await track(task, async () => {
      if (output !== undefined) return { output };
      if (isReport(node)) return { output: this.report() };
      if (arrival.branches.length > 1 && node.kind !== "merge" && !node.map)
        withinLimits(this.#run, arrival.input);
      return perform(task, node, arrival, (...call) => this.#serve(...call));
    });
    this.#running.delete(node);
    this.#holding.delete(node);
    this.#settle(step, arrival);
    this.#advance();
  }

  #settle(step: Step, { input, branches, waited }: Arrival): void {
    const { topology } = this.#plan;
    const { node, port, output, error } = step;
    const sources = branches.map(({ from }) => from);
    let settled: Settled = { port, value: output, sources, waited };
    if (error && passesOverFailure(topology.node(node))) {
      settled = { port: "out", value: null, sources, waited };
      step.port = "out";
    } else if (error && topology.isWired(node, "failure")) {
      settled = { port: "failure", value: input, error, sources, waited };
      step.port = "failure";
    } else if (error) {
      settled = { error: blame(node, error) };
      if (!topology.isDispensable(node)) this.#failAt(node, error);
    } else if (step.status === "cancelled" && !topology.isDispensable(node)) {
      if (!this.#failed) this.#cancel();
    }
    this.#noteSettled(node, settled);
  }
}

/** Runs a plan on an input. Every way in which it can fail is a result. */
export async function runGraph(
  plan: Plan,
  params: unknown,
  setting: RunSetting,
): Promise<GraphResult> {
  const started = performance.now();
  const run = new RunState(setting);
  const graph = new GraphRun(run, plan, params, []);
  const own = await graph.toEnd(run.signal).finally(() => run.close());
  const { stopped, provenance, fuel, memoryBytes } = run;
  const ending: Ending =
    stopped?.node === undefined
      ? (stopped ?? own)
      : { ...stopped, error: blame(stopped.node, stopped.error) };
  if ("error" in ending && givesReport(plan))
    ending.output = graph.report(ending);
  const durationMs = performance.now() - started;
  const cost = { fuel, memoryBytes, durationMs, ...provenance };
  return "error" in ending
    ? { ok: false, ...ending, ...cost, steps: graph.steps }
    : { ok: true, ...ending, ...cost, steps: graph.steps };
}
