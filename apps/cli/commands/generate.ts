import type { InputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { resolve } from "node:path";
import { withExportOptions } from "../export-options.ts";
import type { Invocation } from "../invocation.ts";
import { describeExport, whyNotWhole } from "../views/export.ts";
import {
  describeRemarks,
  apiOf,
  withApiOptions,
  type ApiOptions,
  withWorkflows,
} from "../workflow-file.ts";

interface Options
  extends
    ApiOptions,
    Pick<InputOf<"workflow.generate">, "transport" | "mode" | "dryRun"> {
  dsl: string;
  out: string;
}

function generate(cli: Invocation, options: Options): Promise<void> {
  const { dsl: file, out, transport, mode, dryRun } = options;
  return withWorkflows(cli, file, async (dsl) => {
    const report = await cli.call(
      "workflow.generate",
      { transport, mode, dryRun, dsl, ...apiOf(options), out: resolve(out) },
      { label: "Reading the workflows" },
    );
    const { endpoints, usesSampling, usesElicitation } = report;
    const needs = [
      usesSampling && "sampling",
      usesElicitation && "elicitation",
    ].filter(Boolean);
    const error = whyNotWhole(report);
    await cli.answer(cli.withFailure(report, error), () => {
      cli.stderr.print(describeRemarks({ ...report, warnings: [] }));
      const [headline = "", ...rest] = describeExport(report, { dryRun });
      const client =
        needs.length > 0
          ? `, and needs a client with ${needs.join(" and ")}`
          : "";
      cli.stdout.print([
        headline,
        `It calls ${countOf(endpoints.length, "operation")}${client}.`,
        ...rest,
      ]);
      if (error) cli.complain(error);
    });
  });
}

export function addGenerate(program: Command, cli: Invocation): void {
  const command = withApiOptions(program.command("generate"))
    .description("write an MCP server from workflows over an HTTP API")
    .requiredOption("--dsl <file>", "the workflows, or - for standard input")
    .option("-o, --out <dir>", "where the server's folder goes", "generated");
  withExportOptions(command).action((options: Options) =>
    generate(cli, options),
  );
}
