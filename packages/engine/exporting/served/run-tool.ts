/** One call of an exported tool, live or offline, on the executor that the workbench uses. */
import { findAsker } from "../../agents/refusal.ts";
import { schemaOf } from "../../project/genes.ts";
import { LiveHost } from "../../runtime/capabilities/live-host.ts";
import type { Replay } from "../../runtime/capabilities/replay-link.ts";
import type { Failure } from "../../runtime/failure.ts";
import { nobodyToAsk } from "../../runtime/graph/ask.ts";
import { checkInput } from "../../runtime/graph/check-input.ts";
import type { CallableGene } from "../../runtime/graph/plan.ts";
import { givesReport } from "../../runtime/graph/report.ts";
import { runGraph } from "../../runtime/graph/run-graph.ts";
import type { RunSetting } from "../../runtime/graph/run-state.ts";
import type { Step } from "../../runtime/graph/steps.ts";
import { encodeInput } from "../../runtime/sandbox/call-gene.ts";
import { callAndAnswer, isModelCall } from "../../skills/call-skill.ts";
import type { ServedTool } from "./format.ts";
import type { Parts, ServedGene } from "./parts.ts";

export interface Stage extends Omit<RunSetting, "budget"> {
  /** Called for each gene before any step. Gives what answers one call's host calls. */
  worldOf(served: ServedGene): (input: unknown) => Replay | LiveHost;
  /** Takes the secrets of those genes out of a value. */
  redact(value: unknown): unknown;
}

export type ToolRun = {
  output?: unknown;
  /** The output tells how each step went, after a failure too. */
  isReport?: boolean;
  logs: string[];
  steps: Step[];
} & ({ ok: true } | { ok: false; error: Failure; node?: string });

/** `alone`: a skill's instructions are worth having even where its schema describes only an answer. */
function castOn(stage: Stage, served: ServedGene, alone = false): CallableGene {
  const { gene, artifact, isSkill } = served;
  const worldFor = stage.worldOf(served);
  return {
    name: gene.name,
    async call({ input, limits, conditions, signal }) {
      const world = worldFor(input);
      const isLive = world instanceof LiveHost;
      const model = isLive ? stage.askModel : undefined;
      const isUnanswered = isSkill && !model && !world.calls.some(isModelCall);
      const { result } = await callAndAnswer(
        stage,
        gene,
        {
          ...conditions,
          ...{ artifact, input, limits, world, waits: isLive },
          inputSchema: schemaOf(gene, "inputSchema"),
          outputSchema:
            alone && isUnanswered ? undefined : schemaOf(gene, "outputSchema"),
        },
        isSkill ? (model ?? world.calls) : undefined,
        { signal },
      );
      return { ...result, output: stage.redact(result.output) };
    },
  };
}

async function runAgent(
  parts: Parts,
  name: string,
  input: unknown,
  stage: Stage,
): Promise<ToolRun> {
  const { plan, demands } = parts.plan(name, (gene) => castOn(stage, gene));
  const nothingRan = { ok: false as const, logs: [], steps: [] };
  const askers = [
    ["ask-user", stage.askUser],
    ["ask-model", stage.askModel],
  ] as const;
  for (const [kind, asker] of askers) {
    const node = asker ? undefined : findAsker(plan, kind, false);
    if (node === undefined) continue;
    const ability = kind === "ask-user" ? "elicitation" : "sampling";
    const hint = `use an MCP client that has ${ability}`;
    const error = { ...nobodyToAsk(kind).failure, hint };
    return { ...nothingRan, error, node };
  }
  const error = await checkInput(stage.pool, demands, input, stage.signal);
  if (error) return { ...nothingRan, error };
  const { budget } = parts.agent(name);
  const result = await runGraph(plan, input, { ...stage, budget });
  const logs = result.steps.flatMap(({ node, logs }) =>
    logs.map((line) => `${node}: ${line}`),
  );
  return { ...result, logs, isReport: givesReport(plan) };
}

export async function runTool(
  parts: Parts,
  { kind, target }: Pick<ServedTool, "kind" | "target">,
  input: unknown,
  stage: Stage,
): Promise<ToolRun> {
  const { limits, signal = new AbortController().signal } = stage;
  encodeInput(input, limits);
  if (kind === "agent") return runAgent(parts, target, input, stage);
  const gene = castOn(stage, parts.gene(target), true);
  const conditions = stage.conditions();
  const result = await gene.call({ input, limits, conditions, signal });
  return { ...result, steps: [] };
}
