/** What each kind of node does. */
import { isDeepStrictEqual } from "node:util";
import { cancelled, fail, RotiferError, type Failure } from "../failure.ts";
import { isJsonObject, type JsonObject } from "../json.ts";
import { askModel, askUser } from "./ask.ts";
import { callFor, inputFor, type Serve } from "./call-settings.ts";
import { forEach } from "./for-each.ts";
import type { AgentNode, NodeOf } from "./model.ts";
import type { CallableGene } from "./plan.ts";
import {
  applyMapping,
  leniently,
  valueOf,
  withinLimits,
  type Product,
  type Task,
} from "./task.ts";

export interface Arrival {
  input: unknown;
  /** What each wire that counts has brought, in their order. */
  branches: { from: string; value: unknown }[];
  /** The nodes that it only waited for, and that ran. */
  waited?: string[];
  /** Set on a race that every branch has lost. */
  error?: Failure;
}

export async function callInTurn(
  { run, step, signal }: Task,
  genes: readonly CallableGene[],
  input: unknown,
): Promise<unknown> {
  const attempts: { gene: string; error: Failure }[] = [];
  for (const gene of genes) {
    const conditions = run.setting.conditions();
    step.gene = gene.name;
    const result = await run.meter(step, (limits) =>
      gene.call({ input, limits, conditions, signal }),
    );
    step.runId = result.runId;
    if (result.ok) return result.output;
    if (genes.length === 1 || result.error.reason === "cancelled")
      throw new RotiferError(result.error);
    attempts.push({ gene: gene.name, error: result.error });
    step.attempts = attempts;
  }
  const causes = attempts.map(({ gene, error }) => `${gene}: ${error.message}`);
  throw new RotiferError({
    ...(attempts[0]?.error ?? cancelled()),
    message: `every gene of the pool failed (${causes.join("; ")})`,
  });
}

function mergeObjects(branches: Arrival["branches"]): JsonObject {
  const fields = new Map<string, { from: string; value: unknown }>();
  for (const { from, value: object } of branches) {
    if (!isJsonObject(object)) {
      fail("merge-conflict", `${from} gave something that is not an object`, {
        hint: 'only objects merge; use the strategy "concat", or a transform',
      });
    }
    for (const [key, value] of Object.entries(object)) {
      const earlier = fields.get(key);
      if (earlier && !isDeepStrictEqual(earlier.value, value)) {
        fail(
          "merge-conflict",
          `${earlier.from} and ${from} give different values for ${JSON.stringify(key)}`,
          { hint: 'rename one with a transform, or use the strategy "concat"' },
        );
      }
      fields.set(key, { from, value });
    }
  }
  return Object.fromEntries(
    [...fields].map(([key, { value }]) => [key, value]),
  );
}

function merge(
  { run }: Task,
  { strategy }: NodeOf<"merge">,
  { branches, error }: Arrival,
): unknown {
  if (error) {
    const message = `no branch succeeded; ${error.message}`;
    throw new RotiferError({ ...error, message });
  }
  const values = branches.map(({ value }) => value);
  if (strategy === "concat") return withinLimits(run, values);
  if (strategy === "merge") return withinLimits(run, mergeObjects(branches));
  return values[0];
}

export async function perform(
  task: Task,
  node: AgentNode,
  arrival: Arrival,
  serve: Serve,
): Promise<Product> {
  const { step, run } = task;
  const { input } = arrival;
  step.input = input;
  switch (node.kind) {
    case "input":
      return { output: input };
    case "merge":
      return { output: merge(task, node, arrival) };
    case "transform": {
      const text = node.expression ?? "";
      const name = "the expression";
      return { output: await valueOf(task, { name, text, as: "expression" }) };
    }
    case "cond": {
      const text = node.condition ?? "";
      const name = "the condition";
      const test = valueOf(task, { name, text, as: "test" });
      const holds = await leniently(task, node, false, test);
      return {
        output: node.verdict ? holds : input,
        port: holds ? "true" : "false",
      };
    }
    case "for-each":
      return { output: await forEach(task, node, input, serve) };
    case "ask-user":
      return { output: await askUser(task, node, input) };
    case "ask-model":
      return { output: await askModel(task, node) };
    case "output":
      if (!step.pinned) step.input = await applyMapping(task, node.map, input);
      return { output: withinLimits(run, step.input) };
    default:
      if (!step.pinned) step.input = await inputFor(task, node, input);
      return { output: await callFor(task, node, serve) };
  }
}
