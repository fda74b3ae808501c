import { z } from "zod";
import { SourceLocation } from "../runtime/failure-schema.ts";
import { FAILURE_KINDS } from "../runtime/reasons.ts";

export const Answer = z.object({
  outcome: z.enum(["ok", ...FAILURE_KINDS]),
  output: z.unknown().optional(),
  message: z.string().optional().describe("Why it refused, or failed."),
  location: SourceLocation.optional(),
});
export type Answer = z.infer<typeof Answer>;

export const Disagreement = z.object({
  input: z.unknown(),
  outputs: z
    .record(z.string(), z.unknown())
    .describe("By gene: its output, or {error: {kind, message}}."),
  answers: z
    .array(Answer.extend({ genes: z.array(z.string()) }))
    .describe("The same, with the genes that agree put together."),
  summary: z.string(),
  minimal: z.boolean().describe("False if shrinking was cut short."),
  similar: z
    .array(z.unknown())
    .describe("Other shrunk inputs that show the same kind of difference."),
});
export type Disagreement = z.infer<typeof Disagreement>;

export const SearchReport = z.object({
  disagreements: z.array(Disagreement),
  crashes: z
    .array(Disagreement)
    .describe("Inputs on which every rival crashes."),
  found: z
    .int()
    .describe("How many disagreements, with those beyond the limit."),
  omitted: z.int().describe("Findings beyond the limit."),
  domain: z.string(),
  rivals: z.array(z.string()).describe("Those that were run."),
  leftOut: z.array(z.object({ gene: z.string(), reason: z.string() })),
  seed: z.int(),
  inputs: z
    .int()
    .describe("How many were run. With the seed, it repeats the search."),
  answered: z.int().describe("How many of those got an output from a rival."),
  settled: z
    .int()
    .describe("Differences not shown, since a shared case decides them."),
  notes: z.array(z.string()).describe("What limited the search."),
  stoppedBy: z
    .enum(["inputs", "time", "exhausted", "cancelled"])
    .nullable()
    .describe("Null while it goes on."),
  durationMs: z.number(),
});
export type SearchReport = z.infer<typeof SearchReport>;
