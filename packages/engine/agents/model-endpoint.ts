/** The OpenAI-compatible server that a user has chosen. No project can name one. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { secretValue } from "../permissions/secrets.ts";
import { shorten } from "../presentation/preview.ts";
import { VariableName } from "../project/phenotype.ts";
import { readUserFile, writeUserFile, type User } from "../project/user.ts";
import { Redactor } from "../runtime/capabilities/redaction.ts";
import { fail } from "../runtime/failure.ts";
import type { ModelQuestion } from "../runtime/graph/steps.ts";
import { tryParseAs, type JsonObject } from "../runtime/json.ts";
import { MIB } from "../runtime/limits.ts";
import { dispatcherFor } from "../runtime/routing.ts";

const MODEL_FILE = "model.json";
const MOST_REPLY_MIB = 16;

/** How servers answer a `response_format`, or a schema, that they do not support. */
const FORMAT_REFUSALS = [400, 422, 500];

function isPlainAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return /^https?:$/.test(protocol) && username + password === "";
}

export const ModelEndpoint = z.object({
  url: z
    .string()
    .refine(
      isPlainAddress,
      "must start with http:// or https://, and hold no password",
    )
    .describe("The address to which /chat/completions is added."),
  model: z.string().min(1),
  keySecret: VariableName.optional().describe(
    "The name of the secret that holds its API key.",
  ),
});
export type ModelEndpoint = z.infer<typeof ModelEndpoint>;

const Completion = z.object({
  choices: z.array(
    z.object({
      message: z.object({ content: z.string().nullish() }),
      finish_reason: z.string().nullish(),
    }),
  ),
});

export function readEndpoint(user: User): ModelEndpoint | undefined {
  return readUserFile(user, MODEL_FILE, ModelEndpoint);
}

export function saveEndpoint(user: User, endpoint: ModelEndpoint | null): void {
  if (endpoint) writeUserFile(user, MODEL_FILE, endpoint);
  else rmSync(join(user.stateDir, MODEL_FILE), { force: true });
}

function keyOf(user: User, { keySecret }: ModelEndpoint): string | undefined {
  if (keySecret === undefined) return undefined;
  return (
    secretValue(user, keySecret) ??
    fail("missing-secret", `the model's key, ${keySecret}, is not set`, {
      hint: `run \`rotifer secret set ${keySecret}\``,
    })
  );
}

async function post(
  url: URL,
  key: string | undefined,
  body: object,
  signal: AbortSignal,
): Promise<{ status: number; text: string }> {
  const { request } = await import("undici");
  // A local model can think for minutes; the run's own budget is the limit.
  const options = {
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MOST_REPLY_MIB * MIB,
  };
  const dispatcher = await dispatcherFor(url, options);
  try {
    // `request` follows no redirect, so the key goes nowhere else.
    const response = await request(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify(body),
      dispatcher,
      signal,
    });
    return { status: response.statusCode, text: await response.body.text() };
  } finally {
    await dispatcher.destroy();
  }
}

/** Of the spellings of this, the one that Ollama, llama.cpp and OpenAI all read. */
function formatFor(schema: JsonObject): object {
  return {
    response_format: {
      type: "json_schema",
      json_schema: { name: "reply", schema },
    },
  };
}

/** Plain text where that will do, since not every server takes a list of parts. */
function contentOf({ prompt, content }: ModelQuestion): string | object[] {
  if (!content?.length) return prompt;
  return [{ type: "text" as const, text: prompt }, ...content].map((part) =>
    part.type === "text"
      ? part
      : {
          type: "image_url",
          image_url: { url: `data:${part.mimeType};base64,${part.data}` },
        },
  );
}

/** Fails at once if the key is not set, and so before any step has acted. */
export function askerFor(
  user: User,
  endpoint: ModelEndpoint,
): (question: ModelQuestion, signal: AbortSignal) => Promise<string> {
  const key = keyOf(user, endpoint);
  const redactor = new Redactor(key ? [[endpoint.keySecret ?? "", key]] : []);
  const url = new URL(endpoint.url);
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, "")}/chat/completions`;
  const giveUp = (
    what: string,
    hint = "check that the server is running, and what `rotifer agent model` shows; most addresses end in /v1",
  ): never =>
    fail(
      "no-answer",
      `the model at ${url.origin} ${shorten(redactor.text(what), 400)}`,
      { hint },
    );

  return async (question, signal) => {
    const { system, maxTokens, schema } = question;
    const messages = [
      ...(system ? [{ role: "system", content: system }] : []),
      { role: "user", content: contentOf(question) },
    ];
    const body = { model: endpoint.model, messages, max_tokens: maxTokens };
    const send = (more: object): ReturnType<typeof post> =>
      post(url, key, { ...body, ...more }, signal).catch(
        (error: NodeJS.ErrnoException) =>
          giveUp(`cannot be reached: ${error.message || error.code}`),
      );
    const held = schema && (await send(formatFor(schema)));
    // The prompt asks for the schema too, so a server that cannot enforce it will do.
    const { status, text } =
      held && !FORMAT_REFUSALS.includes(held.status) ? held : await send({});
    if (status !== 200) giveUp(`answered with status ${status}: ${text}`);
    const choice = tryParseAs(Completion, text)?.choices[0];
    if (choice?.finish_reason === "length")
      giveUp(
        `was cut off at ${maxTokens} tokens`,
        "raise the node's maxTokens",
      );
    return redactor.text(
      choice?.message.content ?? giveUp(`gave no chat completion: ${text}`),
    );
  };
}
