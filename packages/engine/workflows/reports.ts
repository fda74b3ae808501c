/** What the operations on workflows take and give. */
import { z } from "zod";
import { ExportReport, ExportRequest } from "../exporting/report.ts";
import { Choices } from "../openapi/added-apis.ts";
import { ImportStatus } from "../openapi/import-genes.ts";
import { WorkflowWarning } from "./findings.ts";

export const WorkflowText = z.strictObject({
  dsl: z.string().describe("The text of the workflows."),
  documents: z
    .array(z.string().min(1))
    .default([])
    .describe(
      "OpenAPI files, addresses or presets. With none, the default preset.",
    ),
  choices: Choices.optional().describe(
    "In place of those saved with the documents.",
  ),
});
export type WorkflowText = z.infer<typeof WorkflowText>;

export const Remarks = z.object({
  corrected: z
    .record(z.string(), z.string())
    .describe("From an operation's id as it was written to its own."),
  advice: z.array(WorkflowWarning).describe("The warnings that have a line."),
  warnings: z.array(z.string()),
});

export const Installed = z.object({
  agents: z.array(
    z.object({
      name: z.string(),
      path: z.string(),
      replaced: z
        .string()
        .nullable()
        .describe("Where the file that it replaced is kept."),
    }),
  ),
  genes: z.array(z.object({ name: z.string(), status: ImportStatus })),
});
export type Installed = z.infer<typeof Installed>;

export const Generation = WorkflowText.extend({
  out: z
    .string()
    .min(1)
    .describe("The server gets a folder in it, named for its PROJECT."),
  ...ExportRequest.pick({ transport: true, mode: true, dryRun: true }).shape,
  allowed: z
    .array(z.string())
    .default([])
    .describe(
      "What a person has allowed, of the details of an earlier not-granted failure.",
    ),
});
export type Generation = z.infer<typeof Generation>;

export const Generated = ExportReport.extend({
  ...Remarks.shape,
  endpoints: z.array(z.string()).describe("The operations that it calls."),
});
export type Generated = z.infer<typeof Generated>;
