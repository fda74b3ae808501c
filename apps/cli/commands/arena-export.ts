import { fail, writeAtomically } from "@rotifer/engine";
import {
  EXPORT_FORMAT_IDS,
  EXPORT_FORMATS,
  type ExportFormat,
} from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { resolve } from "node:path";
import type { Invocation } from "../invocation.ts";

interface Options {
  format?: ExportFormat;
  output?: string;
  champions?: boolean;
}

function formatOf(output: string | undefined): ExportFormat {
  if (output === undefined) return "markdown";
  return (
    EXPORT_FORMAT_IDS.findLast((id) =>
      output.toLowerCase().endsWith(EXPORT_FORMATS[id].ending),
    ) ??
    fail("bad-argument", `the name ${output} does not tell the format`, {
      hint: "end it in .csv, .cases.csv, .md or .xml, or give --format",
    })
  );
}

async function exportResults(
  cli: Invocation,
  domain: string | undefined,
  { output, champions, format = formatOf(output) }: Options,
): Promise<void> {
  const { text, error } = await cli.call("arena.export", {
    domain,
    format,
    champions,
  });
  const path = output === undefined ? undefined : resolve(output);
  if (path) writeAtomically(path, text);
  const result = path ? { format, path } : { format, text };
  await cli.answer(cli.withFailure(result, error), () => {
    if (path) cli.stdout.print([`Wrote ${output}`]);
    // A pipe gets the exact bytes. A terminal must not obey what a gene wrote.
    else if (process.stdout.isTTY) cli.stdout.print(text.trim().split(/\r?\n/));
    else process.stdout.write(text);
    if (error) cli.complain(error);
  });
}

export function addArenaExport(arena: Command, cli: Invocation): void {
  arena
    .command("export")
    .description("measure what has changed, and write the results")
    .argument("[domain]", "default: every domain")
    .addOption(
      new Option(
        "-f, --format <format>",
        "default: by the file's ending, or else markdown",
      ).choices(EXPORT_FORMAT_IDS),
    )
    .option("-o, --output <file>", "default: standard output")
    .option("--champions", "leave out the other rivals")
    .action((domain: string | undefined, options: Options) =>
      exportResults(cli, domain, options),
    );
}
