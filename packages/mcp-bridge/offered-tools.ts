/** The genes, champions and agents that a project offers, each as a tool of its own. */
import type { Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import {
  failure,
  type JsonObject,
  type OfferedTool,
  type OfferKind,
  type Signature,
} from "@rotifer/engine";
import { callAgent } from "./agent-calls.ts";
import { callGene } from "./gene-calls.ts";
import { PAGE_CHARACTERS, partOf } from "./paging.ts";
import { abridge, CallFailure, type Answer } from "./results.ts";
import { inputOf, listingOf, misfitOf, resultOf } from "./signature-shapes.ts";
import type { Call } from "./tool.ts";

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
  return {
    name: toolName,
    title: kind === "gene" ? name : `${name} (${kind})`,
    ...listingOf(signature, KINDS[kind].about(name)),
  };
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
  const value = resultOf(output, signature);
  // The sandbox has checked a gene's output, but an agent's schema is only derived,
  // and a skill with no model gives its instructions whatever its schema.
  const misfit =
    (kind === "agent" || notice !== undefined) && misfitOf(value, signature);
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
