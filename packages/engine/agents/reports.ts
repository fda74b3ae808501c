/** What checking and running an agent give. */
import { z } from "zod";
import { JsonSchema } from "../project/json-values.ts";
import { Provenance } from "../runtime/capabilities/provenance.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { Budget } from "../runtime/graph/model.ts";
import { Step } from "../runtime/graph/steps.ts";

export const AgentProblem = z.object({
  severity: z.enum(["error", "warning"]).describe("An error prevents a run."),
  type: z.enum([
    "unfinished",
    "bad-wire",
    "cycle",
    "missing",
    "broken",
    "mismatch",
    "unmapped",
    "bad-expression",
    "not-granted",
    "unreachable",
  ]),
  message: z.string(),
  hint: z.string(),
  node: z.string().optional().describe("For a wire, the node it leads to."),
  wire: z.string().optional().describe("As `wireId` spells it."),
  field: z
    .string()
    .optional()
    .describe("The node's key, or map.<field> for a field of its input."),
  fits: z.array(z.string()).describe("Expressions that would fit the field."),
  gene: z.string().optional().describe("The gene to grant or to repair."),
  cause: Failure.optional(),
});
export type AgentProblem = z.infer<typeof AgentProblem>;

export const NodeReport = z.object({
  inputSchema: JsonSchema.describe("What it needs; for For each, of an item."),
  outputSchema: JsonSchema,
  genes: z
    .array(z.string())
    .describe("Who would serve now: a champion, or a pool in its order."),
  description: z.string(),
});
export type NodeReport = z.infer<typeof NodeReport>;

export const AgentCheck = z.object({
  ok: z.boolean().describe("Whether no problem is an error."),
  problems: z.array(AgentProblem),
  nodes: z.record(z.string(), NodeReport),
  inputSchema: JsonSchema,
  outputSchema: JsonSchema,
});
export type AgentCheck = z.infer<typeof AgentCheck>;

const RunCommon = z.object({
  runId: z.string(),
  fuel: z.number(),
  memoryBytes: z.number().describe("The most that one step had."),
  durationMs: z.number(),
  logs: z.array(z.string()),
  notice: z
    .string()
    .optional()
    .describe("Set for a run outside the sandbox. Show it to the person."),
  budget: Budget,
  steps: z.array(Step).describe("In the order of the graph."),
  problems: z.array(AgentProblem).describe("What the checks found before it."),
  ...Provenance.shape,
});

export const AgentRun = z.discriminatedUnion("ok", [
  RunCommon.extend({ ok: z.literal(true), output: z.unknown() }),
  RunCommon.extend({
    ok: z.literal(false),
    error: Failure,
    node: z.string().optional().describe("Where it failed."),
    output: z
      .unknown()
      .optional()
      .describe("A report, or what a partial output node made of the rest."),
  }),
]);
export type AgentRun = z.infer<typeof AgentRun>;
