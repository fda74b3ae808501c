/** What an export is asked for, and what it tells. */
import { z } from "zod";
import { Transport } from "./served/format.ts";

export const ToolChoice = z.strictObject({
  kind: z.enum(["gene", "champion", "agent"]),
  name: z
    .string()
    .describe("A gene's or an agent's name, or a champion's domain."),
  toolName: z
    .string()
    .regex(/^[\w-]{1,64}$/, "must be at most 64 letters, digits, _ and -")
    .optional()
    .describe("In place of one made from its name."),
});
export type ToolChoice = z.infer<typeof ToolChoice>;

export const ReadmeNote = z
  .strictObject({
    title: z.string(),
    text: z.string().optional(),
    items: z.array(z.string()).optional(),
  })
  .describe("A further section of the README. All of it is plain text.");
export type ReadmeNote = z.infer<typeof ReadmeNote>;

export const WriteMode = z.enum(["additive", "overwrite"]);
export type WriteMode = z.infer<typeof WriteMode>;

export const ExportRequest = z.strictObject({
  out: z.string().min(1).describe("The server's own folder."),
  tools: z
    .array(ToolChoice)
    .min(1, "needs at least one agent, gene or champion"),
  name: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe("Without it, that of the folder."),
  description: z.string().default(""),
  notes: z.array(ReadmeNote).default([]),
  transport: Transport.default("stdio"),
  mode: WriteMode.default("additive").describe(
    "Only overwrite replaces a file that was edited, or that no export wrote.",
  ),
  dryRun: z.boolean().default(false).describe("Reports, and writes nothing."),
});
export type ExportRequest = z.infer<typeof ExportRequest>;

export const Reach = z.object({
  kind: z.enum([
    "host",
    "address",
    "credential",
    "secret",
    "variable",
    "folder",
  ]),
  subject: z.string().describe("The host, the variable's name or the path."),
  use: z.string().describe("What is done with it, in plain words."),
  genes: z.array(z.string()),
});
export type Reach = z.infer<typeof Reach>;

export const ExportPreview = z.object({
  tools: z.array(
    ToolChoice.extend({
      toolName: z.string(),
      target: z
        .string()
        .describe("What a call runs: for a champion, its gene."),
    }),
  ),
  genes: z.array(z.string()),
  reach: z
    .array(Reach)
    .describe("All that the server can reach. Show it to the person."),
  ungranted: z
    .array(z.string())
    .describe("Its genes that have no grant in the project."),
  usesSampling: z.boolean(),
  usesElicitation: z.boolean(),
  warnings: z.array(z.string()),
});
export type ExportPreview = z.infer<typeof ExportPreview>;

const Paths = z.array(z.string());

export const WriteReport = z.object({
  added: Paths,
  refreshed: Paths.describe("They now hold what this export made."),
  preserved: Paths.describe(
    "There before, in no manifest, and left as they were.",
  ),
  conflicts: Paths.describe(
    "Edited, or not written by an export, and so kept.",
  ),
  orphaned: Paths.describe("No longer generated, and kept."),
  replaced: Paths.describe(
    "Those of the refreshed that only overwrite replaces.",
  ),
});
export type WriteReport = z.infer<typeof WriteReport>;

export const ExportReport = z.object({
  path: z.string(),
  name: z.string(),
  transport: Transport,
  mode: WriteMode,
  ...ExportPreview.shape,
  ...WriteReport.shape,
  disagreeing: Paths.describe(
    "Kept files that do not fit the rest. Until they do, the server is not whole.",
  ),
});
export type ExportReport = z.infer<typeof ExportReport>;
