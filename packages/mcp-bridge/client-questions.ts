/** The questions that a call puts to the client's user, and to its model. */
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  CreateMessageResultSchema,
  ElicitResultSchema,
  type ElicitResult,
  type ServerNotification,
  type ServerRequest,
} from "@modelcontextprotocol/sdk/types.js";
import {
  fail,
  type ModelQuestion,
  type UserAnswer,
  type UserQuestion,
} from "@rotifer/engine/standalone";
import { answersTo, formFor, type Form } from "./forms.ts";

const ANSWER_TIMEOUT_MS = 10 * 60_000;

export type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

function elicit(
  extra: Extra,
  message: string,
  requestedSchema: Form,
  signal: AbortSignal,
): Promise<ElicitResult> {
  return extra.sendRequest(
    { method: "elicitation/create", params: { message, requestedSchema } },
    ElicitResultSchema,
    { signal, timeout: ANSWER_TIMEOUT_MS },
  );
}

/** A form with nothing to fill in is one that some clients accept unseen. */
function yesOrNo(title: string): Form {
  return {
    type: "object",
    properties: { allow: { type: "boolean", title, default: false } },
    required: ["allow"],
  };
}

/** Undefined if the person gave no answer. */
export async function confirm(
  extra: Extra,
  message: string,
  title: string,
): Promise<boolean | undefined> {
  const answer = await elicit(
    extra,
    message,
    yesOrNo(title),
    extra.signal,
  ).catch(() => undefined);
  if (!answer || answer.action === "cancel") return undefined;
  return answer.action === "accept" && answer.content?.allow === true;
}

export async function askUser(
  extra: Extra,
  { message, schema }: UserQuestion,
  signal: AbortSignal,
): Promise<UserAnswer> {
  // An assistant can write the question, so it must not pass for the server's own.
  const text = `An agent asks: ${message}`;
  const form = schema ? formFor(schema) : yesOrNo("Go on");
  const { action, content = {} } = await elicit(extra, text, form, signal);
  if (action !== "accept") return { action };
  if (schema) return { action, content: answersTo(schema, content) };
  const isNo =
    Object.values(content).includes(false) || (content.allow ?? true) !== true;
  return { action: isNo ? "decline" : "accept" };
}

export async function askModel(
  extra: Extra,
  {
    prompt,
    content: more = [],
    system: systemPrompt,
    maxTokens,
  }: ModelQuestion,
  signal: AbortSignal,
): Promise<string> {
  const { content, stopReason } = await extra.sendRequest(
    {
      method: "sampling/createMessage",
      params: {
        messages: [{ type: "text" as const, text: prompt }, ...more].map(
          (part) => ({ role: "user", content: part }),
        ),
        systemPrompt,
        maxTokens,
      },
    },
    CreateMessageResultSchema,
    { signal, timeout: ANSWER_TIMEOUT_MS },
  );
  if (stopReason === "maxTokens") {
    fail("no-answer", `the model's reply was cut off at ${maxTokens} tokens`, {
      hint: "raise the node's maxTokens",
    });
  }
  if (content.type === "text") return content.text;
  return fail("no-answer", `the model replied with ${content.type}, not text`, {
    hint: "ask for text in the node's prompt",
  });
}
