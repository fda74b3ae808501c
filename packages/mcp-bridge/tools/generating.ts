/** The tool that makes a server of workflows. */
import {
  catalogue,
  RotiferError,
  type InputOf,
  type OutputOf,
} from "@rotifer/engine";
import { z } from "zod";
import { ApiDocuments, confinedDocuments } from "../api-documents.ts";
import { CallFailure } from "../results.ts";
import { tool, type Call } from "../tool.ts";

const MOST_WARNINGS = 10;

const Request = catalogue["workflow.generate"].input.shape;
const Words = z.array(z.string());

/** A server that is already there may hold secrets, so only the person can widen or change what it does. */
async function generateWithConsent(
  { perform, peer }: Call<"workflow.generate">,
  request: InputOf<"workflow.generate">,
): Promise<OutputOf<"workflow.generate">> {
  try {
    return await perform("workflow.generate", request);
  } catch (error) {
    if (!(error instanceof RotiferError)) throw error;
    const { reason, details } = error.failure;
    if (reason === "bad-workflow") {
      const hint =
        'nothing was written; correct these lines. dsl "help" gives the language';
      throw new CallFailure(
        { ...error.failure, hint, details: undefined },
        { errors: details },
      );
    }
    const allowed = reason === "not-granted" && Words.safeParse(details).data;
    if (!allowed) throw error;
    const question = `An assistant is changing a server in ${request.out}. It would gain:\n${allowed.map((one) => `- ${one}`).join("\n")}`;
    if (!(await peer.confirm?.(question, "Allow"))) throw error;
    return perform("workflow.generate", { ...request, allowed });
  }
}

function warningsOf({
  advice,
  warnings,
}: OutputOf<"workflow.generate">): string[] {
  const all = advice.map(
    ({ code, line, message }) => `[${code}] Line ${line}: ${message}`,
  );
  const rest = all.length - MOST_WARNINGS;
  return [
    ...all.slice(0, MOST_WARNINGS),
    ...(rest > 0 ? [`and ${rest} more`] : []),
    ...warnings,
  ];
}

export const generate = tool({
  name: "generate",
  title: "Generate an MCP server",
  description:
    'Write a standalone MCP server, with a tool for each workflow of API calls, model prompts and approvals. Call it first with dsl "help", which gives the language. On any error it writes nothing.',
  uses: ["workflow.generate", "workflow.guide"],
  replaces: true,
  input: {
    dsl: z.string(),
    openapi: ApiDocuments,
    outputDir: z
      .string()
      .default("generated")
      .describe("The server gets a folder in it."),
    writeMode: Request.mode,
    transport: Request.transport,
  },
  output: z
    .object({
      guide: z.string(),
      name: z.string(),
      path: z.string(),
      workflows: z.int(),
      endpoints: z.int(),
      files: z.int(),
      usesSampling: z.boolean(),
      usesElicitation: z.boolean(),
      transport: z.string(),
      writeMode: z.string(),
      added: z.int(),
      refreshed: z.int(),
      preserved: Words,
      conflicts: Words.describe("Edited, and so kept."),
      orphaned: Words,
      replaced: Words,
      reaches: Words,
      correctedOperationIds: z.record(z.string(), z.string()),
      warnings: Words,
    })
    .partial().shape,
  async run({ dsl, openapi, outputDir, writeMode, transport }, call) {
    const { places, perform } = call;
    if (dsl.trim().toLowerCase() === "help")
      return perform("workflow.guide", {});
    const report = await generateWithConsent(call, {
      dsl,
      documents: await confinedDocuments(openapi, places),
      out: await places.path(outputDir),
      mode: writeMode,
      transport,
    });
    const { added, refreshed, preserved, conflicts } = report;
    return {
      ...report,
      writeMode,
      workflows: report.tools.length,
      endpoints: report.endpoints.length,
      files: [added, refreshed, preserved, conflicts].flat().length,
      added: added.length,
      refreshed: refreshed.length,
      reaches: [...new Set(report.reach.map(({ subject }) => subject))],
      correctedOperationIds: report.corrected,
      warnings: warningsOf(report),
    };
  },
});
