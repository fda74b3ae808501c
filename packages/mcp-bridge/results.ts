/** What a call sends back. */
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import {
  RotiferError,
  toFailure,
  type Failure,
  type JsonObject,
} from "@rotifer/engine/standalone";
import { previewJson, shorten } from "@rotifer/engine/presentation";
import { z } from "zod";

const MOST_MESSAGE = 2000;
const MOST_DETAILS = 4000;
const MOST_OTHERS = 10;

/** The engine's hints speak to someone at a terminal. These tell a model what it can do. */
const NEXT_STEPS: Partial<Record<Failure["kind"], string>> = {
  compile: "Read the source with read_gene, and correct it with write_gene.",
  "invalid-output":
    "The fault is in the gene. Correct its code or its outputSchema with write_gene.",
  threw:
    "Check the input. If it is right, read the gene with read_gene, and correct it with write_gene.",
  "out-of-fuel":
    "Try a smaller input, or a gene that does less. Only the user can raise a limit.",
  "out-of-memory":
    "Try a smaller input, or a gene that holds less. Only the user can raise a limit.",
  "not-recorded": "Ask the user to record the gene. No tool can.",
};

/** A failure, with more that the model needs in order to act on it. */
export class CallFailure extends RotiferError {
  readonly more: JsonObject;

  constructor(failure: Failure, more: JsonObject) {
    super(failure);
    this.more = more;
  }
}

export const Location = z.object({
  file: z.string(),
  line: z.int(),
  column: z.int(),
});

export const Diagnostic = z.object({
  kind: z.string(),
  code: z.string(),
  message: z.string(),
  hint: z.string(),
  location: Location.optional(),
});

export function toDiagnostic({
  kind,
  code,
  message,
  hint,
  location,
}: Failure): z.infer<typeof Diagnostic> {
  return {
    kind,
    code,
    message: shorten(message, MOST_MESSAGE),
    hint: shorten(hint, MOST_MESSAGE),
    location,
  };
}

/** The value if it is small, and otherwise the start of its JSON. */
export function abridge(value: unknown): unknown {
  const isSmall =
    value === undefined || JSON.stringify(value).length <= MOST_DETAILS;
  return isSmall ? value : previewJson(value, MOST_DETAILS);
}

export interface Answer {
  value: JsonObject;
  /** What the text holds in place of a value that is too long for a model. */
  shown?: JsonObject;
}

export function successResult({
  value,
  shown = value,
}: Answer): CallToolResult {
  return {
    content: [{ type: "text", text: JSON.stringify(shown) }],
    structuredContent: value,
  };
}

/** It has no structured content, which clients would check against the output schema. */
export function failureResult(thrown: unknown): CallToolResult {
  const failure = toFailure(thrown);
  const error = {
    ...toDiagnostic(failure),
    reason: failure.reason,
    details: abridge(failure.details),
    others: failure.others?.slice(0, MOST_OTHERS).map(toDiagnostic),
  };
  const more = thrown instanceof CallFailure ? thrown.more : {};
  const text = JSON.stringify({
    ok: false,
    error,
    next: NEXT_STEPS[failure.kind],
    ...more,
  });
  return { content: [{ type: "text", text }], isError: true };
}

/** They follow the result as a text of their own, which leaves it as its schema describes it. */
export function withNotices(
  result: CallToolResult,
  notices: Failure[],
): CallToolResult {
  if (notices.length === 0) return result;
  const text = JSON.stringify({ warnings: notices.map(toDiagnostic) });
  return { ...result, content: [...result.content, { type: "text", text }] };
}
