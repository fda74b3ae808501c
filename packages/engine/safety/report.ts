import { z } from "zod";
import { Severity } from "./rules.ts";

export const Finding = z.object({
  rule: z.string(),
  severity: Severity,
  message: z.string(),
  file: z.string(),
  line: z.int(),
  column: z.int(),
  snippet: z.string(),
});
export type Finding = z.infer<typeof Finding>;

export const Grade = z.enum(["A", "B", "C", "D"]);
export type Grade = z.infer<typeof Grade>;

export const SafetyReport = z.object({
  safety: z.number().describe("V(g), from 1 down towards 0."),
  grade: Grade,
  findings: z.array(Finding),
  importsOnly: z
    .literal(true)
    .optional()
    .describe(
      "Its code is a compiled module, of which only the imports were judged.",
    ),
  stats: z.object({ files_scanned: z.int(), lines_of_code: z.int() }),
});
export type SafetyReport = z.infer<typeof SafetyReport>;

/** V(g), and the letter that sums up the same findings. */
export function assess(
  findings: readonly Finding[],
): Pick<SafetyReport, "safety" | "grade"> {
  const count = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const [critical, high, medium] = [
    count("CRITICAL"),
    count("HIGH"),
    count("MEDIUM"),
  ];
  const safety = 1 / (1 + critical + 0.5 * high + 0.2 * medium);
  if (critical > 0) return { safety, grade: "D" };
  if (high >= 3) return { safety, grade: "C" };
  return { safety, grade: high > 0 ? "B" : "A" };
}
