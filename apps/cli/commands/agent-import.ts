import type { OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import {
  describeRemarks,
  apiOf,
  withApiOptions,
  type ApiOptions,
  withWorkflows,
} from "../workflow-file.ts";
import { STATUSES } from "./api.ts";

function describeImport({
  agents,
  genes,
}: OutputOf<"workflow.import">): string[] {
  return [
    ...genes.map(({ name, status }) => `${STATUSES[status]} ${name}`),
    ...agents.map(
      ({ path, replaced }) =>
        `Wrote ${path}${replaced ? `; the old one is ${replaced}` : ""}`,
    ),
    ...agents
      .slice(0, 1)
      .map(
        ({ name }) =>
          `\`rotifer agent check ${name}\` says what it needs before it can run.`,
      ),
  ];
}

export function addAgentImport(agent: Command, cli: Invocation): void {
  withApiOptions(agent.command("import"))
    .description("make agents and their genes of a file of workflows")
    .argument("<file>", "the workflows, or - for standard input")
    .option("--replace", "overwrite agents of the same names")
    .action((file: string, options: ApiOptions & { replace?: boolean }) =>
      withWorkflows(cli, file, async (dsl) => {
        const imported = await cli.call(
          "workflow.import",
          { dsl, ...apiOf(options), replace: options.replace },
          { label: "Reading the workflows" },
        );
        await cli.answer(imported, () => {
          cli.stderr.print(describeRemarks(imported));
          cli.stdout.print(describeImport(imported));
        });
      }),
    );
}
