import { Option, type Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { showBaseline } from "../views/baseline.ts";
import { noteUnwrapped } from "../views/problems.ts";
import { showStandings } from "../views/standings.ts";

interface Options {
  check?: boolean;
  updateBaseline?: boolean;
}

async function run(
  cli: Invocation,
  domain: string | undefined,
  { check, updateBaseline }: Options,
): Promise<void> {
  const checked =
    check || updateBaseline
      ? await cli.call(check ? "arena.check" : "arena.updateBaseline", {
          domain,
        })
      : undefined;
  const standings = checked ?? (await cli.call("arena.run", { domain }));
  // A rival that is broken has lost. Without its suite, nobody was judged.
  const unjudged = standings.domains.find(({ error }) => error);
  const error = unjudged?.error ?? checked?.baseline.error;
  await cli.answer(cli.withFailure(standings, error), async () => {
    showStandings(cli, standings);
    if (checked) showBaseline(cli, checked.baseline, !check);
    await noteUnwrapped(cli);
  });
}

export function addArenaRun(arena: Command, cli: Invocation): void {
  arena
    .command("run")
    .description("measure what has changed, and rank")
    .argument("[domain]", "default: every domain")
    .option("--check", "fail if a champion loses a case of arena-baseline.json")
    .addOption(
      new Option(
        "--update-baseline",
        "write the cases that the champions pass to arena-baseline.json",
      ).conflicts("check"),
    )
    .action((domain: string | undefined, options: Options) =>
      run(cli, domain, options),
    );
}
