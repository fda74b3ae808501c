import { z } from "zod";

/** One finding of `rotifer test` or `rotifer doctor`. */
export const Check = z.object({
  id: z.string(),
  name: z.string(),
  status: z
    .enum(["passed", "failed", "warning", "skipped"])
    .describe("Only a check that failed fails the command."),
  message: z.string().optional().describe("What was found."),
  hint: z.string().optional().describe("What to do about it."),
});
export type Check = z.infer<typeof Check>;

export type Finding = Omit<Check, "id" | "name">;

export function allHold(checks: readonly Check[]): boolean {
  return checks.every(({ status }) => status !== "failed");
}
