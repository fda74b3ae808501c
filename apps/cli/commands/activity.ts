import type { ActivityFilter } from "@rotifer/engine";
import { countOf, formatBytes } from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { obtainConsent } from "../consent.ts";
import type { Invocation } from "../invocation.ts";
import { positiveInteger } from "../option-values.ts";
import { table } from "../terminal/table.ts";
import { dim } from "../terminal/text.ts";
import { describeRun, RUN_COLUMNS } from "../views/activity.ts";

interface ListOptions extends Pick<
  ActivityFilter,
  "caller" | "failed" | "search"
> {
  gene?: string;
  agent?: string;
  limit: number;
}

async function list(
  cli: Invocation,
  { gene, agent, ...filter }: ListOptions,
): Promise<void> {
  const name = gene ?? agent;
  const kind = gene === undefined ? "agent" : "gene";
  const listing = await cli.call("activity.list", {
    ...filter,
    ...(name !== undefined && { kind, name }),
  });
  const { runs, total } = listing;
  await cli.answer(listing, () => {
    if (total === 0) return cli.stdout.print(["There are no such runs."]);
    cli.stdout.print(table(RUN_COLUMNS, runs, cli.stdout.width()));
    if (total > runs.length)
      cli.stderr.print([
        dim(`The latest ${runs.length} of ${countOf(total, "run")}.`),
      ]);
  });
}

async function show(cli: Invocation, runId: string): Promise<void> {
  const run = await cli.call("activity.get", { runId });
  const { version } = await cli.call("activity.version", { runId });
  await cli.answer({ ...run, version }, () =>
    cli.stdout.print(describeRun(run, version)),
  );
}

async function keep(
  cli: Invocation,
  { runs, size }: { runs?: number; size?: number },
): Promise<void> {
  if (runs !== undefined || size !== undefined)
    await cli.call("activity.setBounds", { runs, sizeMiB: size });
  const { tallies, bytes, bounds } = await cli.call("activity.overview", {});
  const held = tallies.reduce((sum, tally) => sum + tally.runs, 0);
  await cli.answer({ runs: held, bytes, bounds }, () =>
    cli.stdout.print([
      `The history holds ${countOf(held, "run")} in ${formatBytes(bytes)}, and keeps at most ${countOf(bounds.runs, "run")} or ${bounds.sizeMiB} MiB.`,
    ]),
  );
}

async function clear(cli: Invocation, yes: boolean | undefined): Promise<void> {
  const { total } = await cli.call("activity.list", { limit: 1 });
  await obtainConsent(cli, {
    details: [
      `This erases ${countOf(total, "run")} from the disk, with the versions that ran, the counts of tool calls and cached replies.`,
    ],
    question: "Clear the history?",
    otherwise: "nothing was erased",
    yes,
  });
  const result = await cli.call("activity.clear", {});
  await cli.answer(result, () =>
    cli.stdout.print([`Erased ${countOf(result.cleared, "run")}.`]),
  );
}

export function addActivity(program: Command, cli: Invocation): void {
  const activity = program
    .command("activity")
    .description("look back on the runs of genes and agents");
  activity
    .command("list", { isDefault: true })
    .description("list the latest runs")
    .option("--gene <name>", "only those of this gene")
    .addOption(
      new Option("--agent <name>", "only those of this agent").conflicts(
        "gene",
      ),
    )
    .addOption(
      new Option("--caller <caller>", "only those started there").choices([
        "window",
        "cli",
        "mcp",
        "api",
      ]),
    )
    .option("--failed", "only those that failed")
    .option("--search <words>", "in the name, input, output, error or log")
    .option("--limit <n>", "how many, up to 1000", positiveInteger, 20)
    .action((options: ListOptions) => list(cli, options));
  activity
    .command("show")
    .description("show one run, with its data and its version")
    .argument("<runId>")
    .action((runId: string) => show(cli, runId));
  activity
    .command("keep")
    .description("show or set how much the history keeps")
    .option("--runs <n>", "the most runs", positiveInteger)
    .option("--size <MiB>", "the most size", positiveInteger)
    .action((options: Parameters<typeof keep>[1]) => keep(cli, options));
  activity
    .command("clear")
    .description("erase the history from the disk")
    .option("--yes", "do not ask")
    .action(({ yes }: { yes?: boolean }) => clear(cli, yes));
}
