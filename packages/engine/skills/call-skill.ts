/**
 * A skill's code only renders its instructions. The host then puts them to the
 * user's own model, so no gene can reach a model, and a skill needs no grant.
 */
import { z } from "zod";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import type {
  FetchRequest,
  RecordedCall,
} from "../runtime/capabilities/host-calls.ts";
import { provenanceOf } from "../runtime/capabilities/provenance.ts";
import {
  cancelled,
  fail,
  RotiferError,
  toFailure,
} from "../runtime/failure.ts";
import { jsonIn, THINKING } from "../runtime/graph/ask.ts";
import type { Askers, ModelQuestion } from "../runtime/graph/steps.ts";
import { isJsonObject, objectOf, type JsonObject } from "../runtime/json.ts";
import { MIB, outOfTime, tooLarge, type Limits } from "../runtime/limits.ts";
import {
  callGene,
  type CallResult,
  type GeneCall,
} from "../runtime/sandbox/call-gene.ts";
import type { SubmitOptions } from "../runtime/sandbox/pool.ts";
import { readOutput, unfitOutput } from "../runtime/sandbox/verdicts.ts";

export type Model = NonNullable<Askers["askModel"]>;

const DEFAULT_MAX_TOKENS = 4096;

/** A question is stored as a request to this address, so histories and recordings hold it like any other. */
const MODEL_ADDRESS = "rotifer:model";

const OWN_FIELDS = ["result", "mode", "note"];

const Rendered = z.object({
  result: z.string(),
  mode: z.literal("instructions"),
});
const Reply = z.object({
  value: z.object({ body: z.object({ text: z.string() }) }),
});
const Requirements = z.object({ maxOutputTokens: z.int().positive() });

export function noModelNotice(gene: string): string {
  return `${gene} is a skill and no model was asked, so this is its instructions, not an answer; name a model with \`rotifer agent model\`, or use an MCP client that has sampling`;
}

export function isModelCall({ request }: RecordedCall): boolean {
  return request.type === "fetch" && request.url === MODEL_ADDRESS;
}

/** The schema that the model must fill, unless `{result: <its text>}` will do. */
function shapeWanted({ phenotype }: Gene): JsonObject | undefined {
  const schema = phenotype.outputSchema;
  if (!isJsonObject(schema)) return undefined;
  const { type = "object", properties, required, $ref, anyOf, oneOf } = schema;
  const fields = objectOf(properties);
  const names = [Object.keys(fields), required ?? []].flat();
  const takesText =
    type === "object" &&
    schema.additionalProperties !== false &&
    !($ref ?? anyOf ?? oneOf) &&
    names.every((name) => OWN_FIELDS.some((own) => own === name)) &&
    (!isJsonObject(fields.result) ||
      (fields.result.type ?? "string") === "string");
  return takesText ? undefined : schema;
}

function questionFor(gene: Gene, instructions: string): ModelQuestion {
  const schema = shapeWanted(gene);
  const format = schema
    ? `\n\nReply with only JSON that fits this JSON Schema: ${JSON.stringify(schema)}`
    : "";
  const wanted = Requirements.safeParse(gene.phenotype.llmRequirements).data;
  return {
    // All in one message: an MCP client may drop a system prompt.
    prompt: instructions + format,
    maxTokens: wanted?.maxOutputTokens ?? DEFAULT_MAX_TOKENS,
    schema,
  };
}

function requestOf({ prompt }: ModelQuestion): FetchRequest {
  const body = { text: prompt };
  return {
    type: "fetch",
    method: "POST",
    url: MODEL_ADDRESS,
    headers: [],
    body,
  };
}

async function askLive(
  model: Model,
  question: ModelQuestion,
  limits: Limits,
  outer: AbortSignal | undefined,
): Promise<RecordedCall> {
  const capturedAt = new Date().toISOString();
  const asking = new AbortController();
  const abort = (): void => asking.abort();
  const timer = setTimeout(abort, limits.timeoutMs);
  outer?.addEventListener("abort", abort);
  try {
    outer?.throwIfAborted();
    const text = await model(question, asking.signal);
    const reply = { value: { status: 200, headers: [], body: { text } } };
    return { request: requestOf(question), reply, capturedAt };
  } catch (error) {
    if (outer?.aborted) throw new RotiferError(cancelled());
    if (asking.signal.aborted) {
      const message = `the model did not answer in ${limits.timeoutMs} ms`;
      throw new RotiferError({ ...outOfTime(limits), message });
    }
    if (error instanceof RotiferError) throw error;
    return fail(
      "no-answer",
      `asking the model failed: ${toFailure(error).message}`,
      { hint: "run the skill again" },
    );
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", abort);
  }
}

function checkRecorded(
  gene: Gene,
  recorded: RecordedCall,
  { prompt }: ModelQuestion,
): RecordedCall {
  const { request } = recorded;
  const body = request.type === "fetch" ? request.body : undefined;
  if (body && "text" in body && body.text === prompt) return recorded;
  return fail(
    "not-recorded",
    `the model's recorded answer is to other instructions than ${gene.name} has now`,
    { hint: `record its cases again with \`rotifer record ${gene.name}\`` },
  );
}

function outputOf({ schema }: ModelQuestion, { reply }: RecordedCall): unknown {
  const text = Reply.safeParse(reply).data?.value.body.text ?? "";
  const result = text.replace(THINKING, "");
  if (result.trim() === "") {
    fail("no-answer", "the model's reply is empty", {
      hint: "raise maxTokens if the model thinks before it answers",
    });
  }
  return schema ? jsonIn(result) : { result, mode: "answer" };
}

export interface SkillCall {
  result: CallResult;
  /** The question and its answer, if there were any. */
  calls: RecordedCall[];
}

/**
 * Calls a gene, and has a skill's instructions answered: by a model, or from
 * the calls of a past run or a recording. With neither, it is a plain call.
 */
export async function callAndAnswer(
  { pool }: Pick<Workspace, "pool">,
  gene: Gene,
  call: GeneCall,
  answers: Model | readonly RecordedCall[] | undefined,
  options: Pick<SubmitOptions, "signal" | "background">,
): Promise<SkillCall> {
  const source =
    typeof answers === "function" ? answers : answers?.find(isModelCall);
  if (!source)
    return { result: await callGene(pool, call, options), calls: [] };

  const started = performance.now();
  const { limits, outputSchema } = call;
  const unchecked = { ...call, outputSchema: undefined };
  let result = await callGene(pool, unchecked, options);
  const calls: RecordedCall[] = [];
  if (!result.ok) return { result, calls };

  const rendered = Rendered.safeParse(result.output).data;
  // A gene that has since been given source may still have a skill's recordings.
  if (!rendered) return { result: await callGene(pool, call, options), calls };

  const isLive = typeof source === "function";
  const question = questionFor(gene, rendered.result);
  let output: unknown;
  try {
    const made = isLive
      ? await askLive(source, question, limits, options.signal)
      : checkRecorded(gene, source, question);
    calls.push(made);
    const text = JSON.stringify(outputOf(question, made));
    if (Buffer.byteLength(text) > limits.outputMiB * MIB)
      throw new RotiferError(tooLarge("output", limits));
    const read = readOutput(text, limits);
    if ("error" in read && read.error) throw new RotiferError(read.error);
    output = JSON.parse(text);
    if (outputSchema) {
      const [problem] = await pool.submit(
        { type: "check", schema: outputSchema, values: [text] },
        options,
      );
      if (problem) throw new RotiferError(unfitOutput(outputSchema, problem));
    }
    result = { ...result, output };
  } catch (thrown) {
    const error = toFailure(thrown);
    // The hints of those who ask a model speak of an agent's node.
    const hint = error.hint
      .replace(
        /(the node's )?maxTokens/,
        "llmRequirements.maxOutputTokens in phenotype.json",
      )
      .replace(/, or take the schema off.*/, "")
      .replace("the node's prompt", "SKILL.md");
    result = { ...result, ok: false, error: { ...error, hint }, output };
  }
  const provenance = isLive
    ? {
        source: "live" as const,
        requests: 1,
        sent: 1,
        capturedAt: calls[0]?.capturedAt ?? null,
      }
    : provenanceOf("recorded", calls);
  const durationMs = performance.now() - started;
  return { result: { ...result, ...provenance, durationMs }, calls };
}
