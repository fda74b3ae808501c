/** The nodes that ask a person or a model. */
import {
  cancelled,
  fail,
  failure,
  messageOf,
  RotiferError,
} from "../failure.ts";
import { isJsonObject, type JsonObject } from "../json.ts";
import { firstJson } from "./first-json.ts";
import type { NodeOf } from "./model.ts";
import type { ModelContent } from "./steps.ts";
import { badExpression, valueOf, withinLimits, type Task } from "./task.ts";
import { isYes } from "./yes-or-no.ts";

const DEFAULT_MAX_TOKENS = 1024;

/** Some servers leave a model's reasoning in its reply, drafts of the answer included. */
export const THINKING = /^\s*<think>[^]*?(?:<\/think>\s*|$)/;

const IMAGE = /^data:(image\/[\w.+-]+);base64,([\w+/=]+)$/;

export function nobodyToAsk(kind: "ask-user" | "ask-model"): RotiferError {
  return new RotiferError(
    kind === "ask-user"
      ? failure("nobody-to-ask", "there is nobody here to ask", {
          hint: "run the agent in a terminal, in the window, or from an MCP client that has elicitation",
        })
      : failure("nobody-to-ask", "there is no model to ask", {
          hint: "name one with `rotifer agent model --url <address> --model <name>`, or use an MCP client that has sampling",
        }),
  );
}

/** Ends when the signal aborts, even if whoever was asked pays it no heed. */
async function answerTo<T>(
  { signal }: Task,
  whom: string,
  ask: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const asking = new AbortController();
  const abort = (): void => asking.abort();
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  try {
    return await new Promise((resolve, reject) => {
      asking.signal.addEventListener("abort", () => reject(new Error()));
      ask(asking.signal).then(resolve, reject);
    });
  } catch (error) {
    if (signal.aborted) throw new RotiferError(cancelled());
    if (error instanceof RotiferError) throw error;
    return fail("no-answer", `asking ${whom} failed: ${messageOf(error)}`, {
      hint: "run the agent again",
    });
  } finally {
    signal.removeEventListener("abort", abort);
  }
}

async function checkAnswer(
  { run, signal }: Task,
  whose: string,
  schema: JsonObject,
  value: unknown,
): Promise<unknown> {
  const [problem] = await run.setting.pool.submit(
    {
      type: "check",
      schema: { name: "its schema", json: JSON.stringify(schema) },
      values: [JSON.stringify(withinLimits(run, value))],
    },
    { signal },
  );
  if (!problem) return value;
  return fail("no-answer", `${whose} does not fit the schema: ${problem}`, {
    hint: "ask more plainly, or loosen the node's schema",
    details: value,
  });
}

async function fill(task: Task, name: string, text = ""): Promise<string> {
  if (!text.includes("{{")) return text;
  return String(await valueOf(task, { name, text, as: "template" }));
}

function fieldsOf(schema: JsonObject | undefined): JsonObject {
  return isJsonObject(schema?.properties) ? schema.properties : {};
}

/** The field in which an accepted form says no. A box that was left alone does. */
function refusedField(
  { approvals, schema }: NodeOf<"ask-user">,
  content: JsonObject,
): string | undefined {
  if (!approvals) return undefined;
  const fields = fieldsOf(schema);
  const unlisted = Object.keys(content).filter(
    (key) => content[key] === false && !Object.hasOwn(fields, key),
  );
  return [...approvals, ...unlisted].find((key) => {
    const field = isJsonObject(fields[key]) ? fields[key] : {};
    return !isYes(content[key] ?? field.default, field);
  });
}

export async function askUser(
  task: Task,
  node: NodeOf<"ask-user">,
  input: unknown,
): Promise<unknown> {
  const { id, message: template, schema, approvals } = node;
  // Some clients accept a form unseen if it has nothing to fill in.
  const isYesOrNo = approvals && Object.keys(fieldsOf(schema)).length === 0;
  const { run } = task;
  const ask = run.setting.askUser;
  if (!ask) throw run.stop(nobodyToAsk("ask-user").failure, id);
  const message = await fill(task, "the message", template);
  task.step.input = { message };
  const { action, content = {} } = await run.waitForPerson(() =>
    answerTo(task, "the user", (signal) =>
      ask(
        { node: id, message, schema: isYesOrNo ? undefined : schema },
        signal,
      ),
    ),
  );
  const refused = action === "accept" ? refusedField(node, content) : undefined;
  if (action !== "accept" || refused !== undefined) {
    const what = {
      accept: `not answered with a yes in ${refused}`,
      decline: "declined",
      cancel: "dismissed",
    }[action];
    const error = failure("declined", `the question was ${what}`, {
      hint: "nothing after it has run; run the agent again to be asked anew",
    });
    throw run.stop(error, id);
  }
  return schema ? checkAnswer(task, "the answer", schema, content) : input;
}

/** Models like to put JSON in a fence, or among sentences. */
export function jsonIn(reply: string): unknown {
  const shapes = [/^([^]*)$/, /```\w*\n([^]*?)```/, /^[^{[]*([^]*[}\]])/];
  for (const shape of shapes) {
    try {
      return JSON.parse(shape.exec(reply)?.[1] ?? "");
    } catch {
      continue;
    }
  }
  return fail("no-answer", "the model's reply holds no JSON", {
    hint: "raise maxTokens if it was cut short, or take the schema off to get text",
    details: reply,
  });
}

async function contentOf(
  task: Task,
  parts: NonNullable<NodeOf<"ask-model">["content"]>,
): Promise<ModelContent[]> {
  const content: ModelContent[] = [];
  for (const [place, { type, value }] of parts.entries()) {
    const name = `part ${place + 1} of the content`;
    const text = await fill(task, name, value);
    const [, mimeType, data] = IMAGE.exec(text) ?? [];
    if (type === "text") content.push({ type, text });
    else if (mimeType && data) content.push({ type, mimeType, data });
    else badExpression(name, "an image must be a data:image/…;base64 URL");
  }
  return content;
}

export async function askModel(
  task: Task,
  node: NodeOf<"ask-model">,
): Promise<unknown> {
  const { id, schema, maxTokens = DEFAULT_MAX_TOKENS } = node;
  const ask = task.run.setting.askModel;
  if (!ask) throw task.run.stop(nobodyToAsk("ask-model").failure, id);
  const format = schema
    ? `\n\nReply with only JSON that fits this JSON Schema: ${JSON.stringify(schema)}`
    : "";
  const question = {
    prompt: (await fill(task, "the prompt", node.prompt)) + format,
    system: (await fill(task, "the system prompt", node.system)) || undefined,
    maxTokens,
    ...(node.content && { content: await contentOf(task, node.content) }),
  };
  task.step.input = question;
  const reply = await answerTo(task, "the model", (signal) =>
    ask({ ...question, schema }, signal),
  );
  const { text } = withinLimits(task.run, {
    text: reply.replace(THINKING, ""),
  });
  if (text.trim() === "") {
    fail("no-answer", "the model's reply is empty", {
      hint: "raise maxTokens if the model thinks before it answers, or reword the prompt",
    });
  }
  if (schema)
    return checkAnswer(task, "the model's reply", schema, jsonIn(text));
  if (node.reply === "json") return withinLimits(task.run, firstJson(text));
  return node.reply === "text" ? text : { text };
}
