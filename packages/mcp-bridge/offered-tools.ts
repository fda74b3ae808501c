/** The genes, champions and agents that a project offers, each as a tool of its own. */
import type { Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/cfworker";
import {
  fail,
  failure,
  isJsonObject,
  type JsonObject,
  type OfferedTool,
  type OfferKind,
  type Signature,
} from "@rotifer/engine";
import { shorten } from "@rotifer/engine/presentation";
import { callAgent } from "./agent-calls.ts";
import { callGene } from "./gene-calls.ts";
import { parseTextProperties } from "./json-text.ts";
import { PAGE_CHARACTERS, partOf } from "./paging.ts";
import { objectRooted } from "./portable-schema.ts";
import { abridge, CallFailure, type Answer } from "./results.ts";
import type { Call } from "./tool.ts";

const MOST_DESCRIPTION = 1000;

interface Kind {
  /** What the tool is, after its own description. */
  about(name: string): string;
  /** Checks the input and the output against the true schemas. */
  run(
    call: Call,
    target: string,
    input: unknown,
  ): Promise<{ output: unknown; runId: string; notice?: string }>;
}

const runGene: Kind["run"] = (call, gene, input) =>
  callGene(call, { gene, input });

const KINDS: Record<OfferKind, Kind> = {
  gene: {
    about: (name) => `Runs the gene ${name} in a sandbox.`,
    run: runGene,
  },
  champion: {
    about: (domain) =>
      `Runs whichever gene leads the Arena of ${domain}, in a sandbox.`,
    run: runGene,
  },
  agent: {
    about: (name) => `Runs the agent ${name}, a graph of sandboxed genes.`,
    run: (call, name, input) => callAgent(call, { name, input }),
  },
};

export function describeOffered(
  { kind, name, toolName }: OfferedTool,
  signature: Signature,
): Listing {
  const { description, sends, reaches } = signature;
  return {
    name: toolName,
    title: kind === "gene" ? name : `${name} (${kind})`,
    description:
      `${shorten(description, MOST_DESCRIPTION)}\n${KINDS[kind].about(name)}`.trim(),
    inputSchema: objectRooted(signature.inputSchema, "input").schema,
    outputSchema: objectRooted(signature.outputSchema, "result").schema,
    // Files can only be read, so nothing but a request can change anything.
    annotations: {
      readOnlyHint: !sends,
      destructiveHint: sends,
      idempotentHint: !sends,
      openWorldHint: reaches,
    },
  };
}

function inputOf(args: JsonObject, signature: Signature): unknown {
  const { schema, isWrapped } = objectRooted(signature.inputSchema, "input");
  const parsed = parseTextProperties(args, schema);
  if (!isWrapped) return parsed;
  if (Object.keys(parsed).join() === "input") return parsed.input;
  return fail("bad-argument", "this tool takes one argument, named input", {
    hint: 'call it as {"input": …}',
  });
}

export async function callOffered(
  { kind, name }: OfferedTool,
  args: JsonObject,
  call: Call,
): Promise<Answer> {
  const signature = await call.perform("offer.resolve", { kind, name });
  const { output, runId, notice } = await KINDS[kind].run(
    call,
    signature.target,
    inputOf(args, signature),
  );
  const { schema, isWrapped } = objectRooted(signature.outputSchema, "result");
  const value =
    !isWrapped && isJsonObject(output) ? output : { result: output };
  // The sandbox has checked a gene's output, but an agent's schema is only derived,
  // and a skill with no model gives its instructions whatever its schema.
  const misfit =
    (kind === "agent" || notice !== undefined) &&
    new CfWorkerJsonSchemaValidator().getValidator(schema)(value).errorMessage;
  if (misfit) {
    const message = `the run succeeded, but its output does not fit this tool's schema: ${misfit}`;
    const hint = `${kind === "agent" ? "agent_run" : "run_gene"} gives an output of any shape`;
    const next =
      "Do not run it again: list_runs with run_id gives the whole output.";
    throw new CallFailure(failure("invalid-output", message, { hint }), {
      next,
      runId,
      output: abridge(output),
    });
  }
  const text = JSON.stringify(output);
  if (text.length <= PAGE_CHARACTERS) return { value };
  // Only the whole fits the tool's output schema, so only the text can be a part.
  const next =
    "The run succeeded, and this is the start of its output. Do not run it again: list_runs gives the rest, with run_id and offset.";
  return {
    value,
    shown: { ok: true, runId, next, outputPart: partOf(text, 0) },
  };
}
