import type { Conflict } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { describeConflicts, settle } from "../suite-conflicts.ts";

interface Options {
  prefer?: string[];
  skipConflicts?: boolean;
  dryRun?: boolean;
}

async function start(
  cli: Invocation,
  domain: string,
  { prefer = [], skipConflicts, dryRun }: Options,
): Promise<void> {
  // A misspelt name would otherwise settle nothing, or let the next one win.
  for (const gene of prefer)
    await cli.call("suite.shapes", { suite: { gene } });
  const plan = await cli.call("suite.planStart", { domain });
  const idle =
    plan.idle > 0
      ? [`Left out for expecting nothing: ${countOf(plan.idle, "case")}.`]
      : [];
  if (dryRun) {
    return cli.answer(plan, () =>
      cli.stdout.print([
        ...describeConflicts(plan.conflicts),
        ...idle,
        `The rivals agree on ${countOf(plan.agreed, "input")}, and differ on ${plan.conflicts.length}. Nothing was written.`,
      ]),
    );
  }
  const rule = ({ choices }: Conflict): number | null | undefined => {
    for (const gene of prefer) {
      const own = choices.filter(({ from }) => from.includes(gene));
      if (own.length === 1) return choices.findIndex((one) => one === own[0]);
    }
    return skipConflicts ? null : undefined;
  };
  const settlements = await settle(
    cli,
    plan.conflicts,
    rule,
    "--prefer <gene> or --skip-conflicts",
  );
  const result = await cli.call("suite.start", { domain, settlements });
  const skipped = result.conflicts.filter(({ id }) => settlements[id] === null);
  await cli.answer(result, () =>
    cli.stdout.print([
      `Started ${result.path} with ${countOf(result.cases, "case")}.`,
      ...idle,
      ...(skipped.length > 0
        ? [
            `Left out ${countOf(skipped.length, "input")}:`,
            ...describeConflicts(skipped),
          ]
        : []),
    ]),
  );
}

export function addSuiteStart(suite: Command, cli: Invocation): void {
  suite
    .command("start")
    .description("make a domain's shared suite of its rivals' own cases")
    .argument("<domain>")
    .option(
      "--prefer <gene...>",
      "in a conflict, take the case of the first of these that has one",
    )
    .option("--skip-conflicts", "leave out the inputs that stay in conflict")
    .option("--dry-run", "only show what agrees and what does not")
    .action((domain: string, options: Options) => start(cli, domain, options));
}
