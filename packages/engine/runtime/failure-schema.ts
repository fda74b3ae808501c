/** Apart from failure.ts, so that the sandbox's threads need not load it. */
import { z } from "zod";
import { FAILURE_KINDS, REASONS, type Reason } from "./reasons.ts";

export const SourceLocation = z
  .object({ file: z.string(), line: z.int(), column: z.int() })
  .describe("`file` is relative to the project; numbers start at 1.");
export type SourceLocation = z.infer<typeof SourceLocation>;

const SingleFailure = z.object({
  kind: z.enum(FAILURE_KINDS),
  // Object.keys forgets the type of the keys.
  reason: z.enum(Object.keys(REASONS) as Reason[]),
  code: z.string(),
  message: z.string().describe("Names the cause."),
  hint: z.string().describe("Says what to do next."),
  docs: z.string().describe("The section of the manual that explains it."),
  location: SourceLocation.optional(),
  trace: z
    .array(SourceLocation)
    .optional()
    .describe("The calls that led there, innermost first."),
  missingPackage: z
    .string()
    .optional()
    .describe("The npm package that an import needs."),
  missingHost: z
    .string()
    .optional()
    .describe("The entry of `network.allowedDomains` that a request needs."),
  details: z
    .unknown()
    .optional()
    .describe("What a gene gave with its refusal."),
});

export const Failure = SingleFailure.extend({
  others: z
    .array(SingleFailure)
    .optional()
    .describe("Further errors that the same compile found."),
});
export type Failure = z.infer<typeof Failure>;
