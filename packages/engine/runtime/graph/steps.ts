/** What a run of a graph tells, and what it asks. */
import { z } from "zod";
import { Failure } from "../failure-schema.ts";
import type { JsonObject } from "../json.ts";
import { Port } from "./model.ts";

export const Step = z.object({
  node: z.string().describe("The node's id."),
  within: z
    .array(z.string())
    .describe("The nodes that ran the agent it is in; empty at the top."),
  item: z.int().optional().describe("Set on each item of a For each."),
  kind: z.string(),
  status: z.enum(["running", "ok", "failed", "skipped", "cancelled"]),
  port: Port.optional().describe("The output that it left by."),
  pinned: z.boolean().optional(),
  gene: z.string().optional().describe("The gene that served."),
  runId: z.string().optional().describe("That gene's run, in its history."),
  attempts: z
    .array(z.object({ gene: z.string(), error: Failure }))
    .optional()
    .describe("The genes of a pool that failed."),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  error: Failure.optional(),
  fuel: z.number().describe("With that of the steps inside it."),
  durationMs: z.number(),
  logs: z.array(z.string()),
});
export type Step = z.infer<typeof Step>;

export interface UserQuestion {
  node: string;
  message: string;
  /** The form to fill in. Without one, the question is only yes or no. */
  schema?: JsonObject;
}

export const UserAnswer = z.object({
  action: z.enum(["accept", "decline", "cancel"]),
  content: z.record(z.string(), z.unknown()).optional(),
});
export type UserAnswer = z.infer<typeof UserAnswer>;

/** In the shape that MCP has for it. `data` is base64. */
export type ModelContent =
  | { type: "text"; text: string }
  | { type: "image"; mimeType: string; data: string };

export interface ModelQuestion {
  prompt: string;
  /** What follows the prompt. */
  content?: ModelContent[];
  system?: string;
  maxTokens: number;
  /** The prompt already asks for JSON that fits it; a server may also enforce it. */
  schema?: JsonObject;
}

/** The signal aborts when the answer is no longer wanted. */
export interface Askers {
  askUser?: (
    question: UserQuestion,
    signal: AbortSignal,
  ) => Promise<UserAnswer>;
  askModel?: (question: ModelQuestion, signal: AbortSignal) => Promise<string>;
}
