import { fail, type InputOf } from "@rotifer/engine";
import type { Command } from "commander";
import { resolve } from "node:path";
import { withExportOptions } from "../export-options.ts";
import type { Invocation } from "../invocation.ts";
import { describeExport, whyNotWhole } from "../views/export.ts";

type Request = InputOf<"export.server">;

interface Options extends Pick<
  Request,
  "name" | "description" | "transport" | "mode" | "dryRun"
> {
  out: string;
  agents?: string[];
  genes?: string[];
  champions?: string[];
}

async function chosenTools(
  cli: Invocation,
  { agents = [], genes = [], champions = [] }: Options,
): Promise<Request["tools"]> {
  const named = [
    ...agents.map((name) => ({ kind: "agent" as const, name })),
    ...genes.map((name) => ({ kind: "gene" as const, name })),
    ...champions.map((name) => ({ kind: "champion" as const, name })),
  ];
  if (named.length > 0) return named;
  const { tools } = await cli.call("offer.list", {});
  if (tools.length > 0) return tools.map(({ kind, name }) => ({ kind, name }));
  return fail(
    "bad-argument",
    "nothing is named to export, and the project offers no tools",
    {
      hint: "name some with --agents, --genes or --champions",
    },
  );
}

async function exportServer(cli: Invocation, options: Options): Promise<void> {
  const { name, description, transport, mode, dryRun } = options;
  const report = await cli.call("export.server", {
    out: resolve(options.out),
    tools: await chosenTools(cli, options),
    ...{ name, description, transport, mode, dryRun },
  });
  const error = whyNotWhole(report);
  await cli.answer(cli.withFailure(report, error), () => {
    cli.stdout.print(describeExport(report, { dryRun }));
    if (error) cli.complain(error);
  });
}

export function addExport(program: Command, cli: Invocation): void {
  const command = program
    .command("export")
    .description(
      "write agents and genes out as an MCP server that stands alone",
    )
    .requiredOption("-o, --out <dir>", "the server's folder")
    .option(
      "-a, --agents <names...>",
      "agents to serve (default: what the project offers)",
    )
    .option("-g, --genes <names...>", "genes to serve")
    .option("-c, --champions <domains...>", "domains whose champion to serve")
    .option("--name <text>", "the server's name (default: the folder's)")
    .option("--description <text>", "what the server is for");
  withExportOptions(command).action((options: Options) =>
    exportServer(cli, options),
  );
}
