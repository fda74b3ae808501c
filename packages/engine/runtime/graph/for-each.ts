import { setMaxListeners } from "node:events";
import { fail, RotiferError } from "../failure.ts";
import { callFor, inputFor, type Serve } from "./call-settings.ts";
import type { NodeOf } from "./model.ts";
import {
  badExpression,
  leniently,
  newStep,
  track,
  valueOf,
  withinLimits,
  type Task,
} from "./task.ts";

const DEFAULT_CONCURRENCY = 4;

async function itemsOf(
  task: Task,
  { items: text }: NodeOf<"for-each">,
  input: unknown,
): Promise<unknown[]> {
  const name = "the list of items";
  const found = text?.trim()
    ? await valueOf(task, { name, text, as: "expression" })
    : input;
  if (!Array.isArray(found)) badExpression(name, "it is not an array");
  const items: unknown[] = found;
  return items;
}

export async function forEach(
  task: Task,
  node: NodeOf<"for-each">,
  input: unknown,
  serve: Serve,
): Promise<unknown[]> {
  const { run, step } = task;
  const items = await leniently(task, node, [], itemsOf(task, node, input));
  step.input = items;
  if (items.length > (node.maxItems ?? Infinity)) {
    fail(
      "too-large",
      `there are ${items.length} items, and at most ${node.maxItems} are allowed`,
      { hint: "filter or slice the list, or raise the node's maxItems" },
    );
  }
  // Before any item has had its effects.
  run.checkRoomFor(items.length, step.node);

  const tasks: Task[] = [];
  const queue = items.entries();
  const signal = AbortSignal.any([task.signal]);
  setMaxListeners(0, signal);
  const goesOn = node.continueOnError || node.tryAll;
  let hasFailed = false;
  // Items under way finish, so the failure reported is always the earliest item's.
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) {
      if (hasFailed || signal.aborted) return;
      const { node: id, kind, within } = step;
      const own: Task = {
        run,
        signal,
        step: newStep({ node: id, kind, within, item: index }),
        inner: [],
        scope: (wanted) => ({ ...task.scope(wanted), item, index }),
      };
      tasks.push(own);
      await track(own, async () => {
        own.step.input = await inputFor(own, node, item);
        return { output: await callFor(own, node, serve) };
      });
      step.fuel += own.step.fuel;
      hasFailed ||= own.step.status !== "ok" && !goesOn;
    }
  };
  const { concurrency = DEFAULT_CONCURRENCY } = node;
  await Promise.all(Array.from({ length: concurrency }, work));

  task.inner = tasks.flatMap((own) => [own.step, ...own.inner]);
  signal.throwIfAborted();
  const outputs = tasks.map(({ step: { item, error, output = null } }) => {
    if (!error || node.continueOnError) return output;
    const message = `item ${item}: ${error.message}`;
    throw new RotiferError({ ...error, message });
  });
  return withinLimits(run, outputs);
}
