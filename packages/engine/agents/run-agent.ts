/** One run of an agent, from its checks to its place in the history. */
import { previewJson } from "../presentation/preview.ts";
import { checkCeiling } from "../project/limit-settings.ts";
import type { Workspace } from "../project/workspace.ts";
import { LOCAL } from "../runtime/capabilities/provenance.ts";
import type { Failure } from "../runtime/failure.ts";
import { nobodyToAsk } from "../runtime/graph/ask.ts";
import { checkInput } from "../runtime/graph/check-input.ts";
import type { AgentGraph, Budget } from "../runtime/graph/model.ts";
import { redactQuestions } from "../runtime/graph/redact-questions.ts";
import { givesReport } from "../runtime/graph/report.ts";
import { runGraph, type GraphResult } from "../runtime/graph/run-graph.ts";
import { DEFAULT_BUDGET } from "../runtime/graph/run-state.ts";
import type { Askers, Step } from "../runtime/graph/steps.ts";
import { MIB } from "../runtime/limits.ts";
import {
  encodeInput,
  liveConditions,
  pinnedConditions,
} from "../runtime/sandbox/call-gene.ts";
import { keepGraphVersion } from "../running/versions.ts";
import { recordAgentRun } from "../store/agent-runs.ts";
import { newRunId } from "../store/history.ts";
import { agentPath } from "./agent-files.ts";
import { Cast } from "./cast.ts";
import { Inspector, type Inspection } from "./inspect.ts";
import { askerFor, readEndpoint } from "./model-endpoint.ts";
import { findAsker, firstBlocker } from "./refusal.ts";
import type { AgentRun } from "./reports.ts";

/** Past this, the history keeps a run's steps without their inputs and outputs. */
const MOST_STORED_BYTES = 32 * MIB;

const UNSANDBOXED =
  "its genes were run outside the sandbox, as plain Node with all your rights: no grant applied, and their fuel and memory were not measured";

export interface AgentRequest extends Askers {
  name: string | undefined;
  graph: AgentGraph;
  input: unknown;
  until?: string;
  usePinned: boolean;
  recorded: boolean;
  seed?: number;
  noSandbox: boolean;
  trustUnsigned: boolean;
  hideSecrets?: boolean;
  budget: Partial<Budget>;
  onStep(step: Step): void;
}

/** The caller may ask for any amount, but a file may be a stranger's. */
export function budgetFor(
  { project: { ceilings, limits } }: Workspace,
  { name = "", graph, budget }: Pick<AgentRequest, "name" | "graph" | "budget">,
): Budget {
  const amountOf = (key: "fuel" | "timeoutMs"): number => {
    const location = { file: agentPath(name), line: 1, column: 1 };
    checkCeiling(key, graph.budget?.[key], ceilings, () => location);
    const usual = Math.max(DEFAULT_BUDGET[key], limits[key]);
    return budget[key] ?? graph.budget?.[key] ?? Math.min(usual, ceilings[key]);
  };
  return {
    fuel: amountOf("fuel"),
    timeoutMs: amountOf("timeoutMs"),
    steps: budget.steps ?? graph.budget?.steps ?? DEFAULT_BUDGET.steps,
  };
}

/** Who will be asked. No question carries a gene's secret out. */
function askersFor(
  cast: Cast,
  request: AgentRequest,
  needsModel: boolean,
): Askers {
  const { user } = cast.workspace;
  const { askUser, recorded } = request;
  const usesEndpoint = needsModel && !request.askModel && !recorded;
  const endpoint = usesEndpoint ? readEndpoint(user) : undefined;
  const askModel = endpoint ? askerFor(user, endpoint) : request.askModel;
  return redactQuestions({ askUser, askModel }, (text) =>
    cast.redactText(text),
  );
}

function redactStep(cast: Cast, step: Step): Step {
  return {
    ...step,
    input: cast.redact(step.input),
    output: cast.redact(step.output),
    error: step.error && cast.redactFailure(step.error),
    attempts: step.attempts?.map(({ gene, error }) => ({
      gene,
      error: cast.redactFailure(error),
    })),
    logs: step.logs.map((line) => cast.redactText(line)),
  };
}

function store(
  cast: Cast,
  { name = "", graph, input: given, noSandbox }: AgentRequest,
  startedAt: number,
  run: AgentRun,
): void {
  const input = cast.redact(given);
  const kept = { ...run, output: cast.redact(run.output) };
  let room = MOST_STORED_BYTES;
  const steps = run.steps.map((step) => {
    if (room > 0) room -= JSON.stringify(step).length;
    if (room > 0) return step;
    const logs = ["(its data was too large for the history)"];
    return { ...step, input: undefined, output: undefined, logs };
  });
  const { runId, fuel, memoryBytes, durationMs } = run;
  const { source, requests, sent, capturedAt } = run;
  const { caller, client } = cast.workspace;
  recordAgentRun(
    cast.workspace.store,
    {
      ...{ runId, agentName: name, caller, startedAt, sandboxed: !noSandbox },
      client,
      versionId: keepGraphVersion(cast.workspace, graph, (value) =>
        cast.redact(value),
      ),
      outcome: run.ok ? "ok" : run.error.kind,
      inputPreview: previewJson(input),
      ...{ fuel, memoryBytes, durationMs, source, requests, sent, capturedAt },
    },
    JSON.stringify({ input, run: { ...kept, steps } }),
  );
}

async function execute(
  cast: Cast,
  inspection: Inspection,
  request: AgentRequest,
  budget: Budget,
): Promise<GraphResult> {
  const { workspace } = cast;
  const { pool, project, signal } = workspace;
  const { check, plan, demands } = inspection;
  const { input, usePinned, seed, until, recorded } = request;
  const needsModel = findAsker(plan, "ask-model", usePinned) !== undefined;
  const askers = askersFor(cast, request, needsModel);
  const unanswered = (
    kind: "ask-user" | "ask-model",
  ): { error: Failure; node: string } | undefined => {
    const node = findAsker(plan, kind, usePinned);
    if (node === undefined) return undefined;
    const error = nobodyToAsk(kind).failure;
    if (recorded && kind === "ask-model")
      error.hint = "a recorded run sends nothing; run it live";
    return {
      error: { ...error, message: `at ${node}: ${error.message}` },
      node,
    };
  };
  const hasPins = usePinned && plan.topology.order.some(({ pinned }) => pinned);
  const unfit = async (): Promise<{ error: Failure } | undefined> => {
    // A part of the graph may need less than the whole.
    if (until !== undefined || hasPins) return undefined;
    const error = await checkInput(pool, demands, input, signal);
    return error && { error };
  };
  const refusal =
    firstBlocker(check.problems, plan, usePinned) ??
    (askers.askUser ? undefined : unanswered("ask-user")) ??
    (askers.askModel ? undefined : unanswered("ask-model")) ??
    (await unfit());
  if (refusal) {
    const cost = { fuel: 0, memoryBytes: 0, durationMs: 0, ...LOCAL };
    return { ok: false, ...refusal, ...cost, steps: [] };
  }
  return runGraph(plan, input, {
    ...askers,
    pool,
    signal,
    limits: project.limits,
    budget,
    usePinned,
    conditions: () =>
      seed === undefined ? liveConditions() : pinnedConditions(seed),
    onStep: (step) => request.onStep(redactStep(cast, step)),
  });
}

export async function runAgent(
  workspace: Workspace,
  asked: AgentRequest,
): Promise<AgentRun> {
  const { name, graph, until, noSandbox } = asked;
  const pin = graph.nodes.find(({ kind }) => kind === "input")?.pinned;
  const pinned = asked.usePinned ? (pin?.output ?? pin?.input) : undefined;
  const request = pinned === undefined ? asked : { ...asked, input: pinned };
  // An input that is past a limit is refused before any work, and is not stored.
  encodeInput(request.input, workspace.project.limits);
  const budget = budgetFor(workspace, request);

  workspace.pool.warm();
  const runId = newRunId();
  const stepOf = { runId, agentName: name ?? "" };
  const cast = new Cast(workspace, { ...request, stepOf });
  const callers = name === undefined ? [] : [name];
  const inspection = await new Inspector(cast).inspect(graph, callers, until);
  const startedAt = Date.now();
  const result = await execute(cast, inspection, request, budget);

  const steps = result.steps.map((step) => redactStep(cast, step));
  const run: AgentRun = {
    ...result,
    ...(!result.ok && { error: cast.redactFailure(result.error) }),
    ...(givesReport(inspection.plan) && { output: cast.redact(result.output) }),
    runId,
    logs: steps.flatMap(({ node, logs }) =>
      logs.map((line) => `${node}: ${line}`),
    ),
    budget,
    steps,
    notice: noSandbox && steps.length > 0 ? UNSANDBOXED : undefined,
    problems: inspection.check.problems,
  };
  store(cast, request, startedAt, run);
  return run;
}
