import type { OutputOf } from "@rotifer/engine";
import { describeStanding } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { chosenGene } from "../gene-folder.ts";
import { ExitCode, type Invocation } from "../invocation.ts";
import { bold, green, red, type Text } from "../terminal/text.ts";
import { showStandings } from "../views/standings.ts";

function verdictOn(entry: OutputOf<"arena.submit">): Text {
  const { geneName, admitted, champion, rank, rankings } = entry;
  if (!admitted) return bold(red(`${geneName} was not admitted.`));
  const place = champion ? "as the champion" : `at rank ${rank}`;
  return [
    bold(green(`${geneName} was admitted ${place}`)),
    `: ${describeStanding(entry, rankings)}.`,
  ];
}

async function submitPublished(cli: Invocation, gene: string): Promise<void> {
  const submitted = await cli.call("arena.submitPublished", { gene });
  if (!submitted.accepted) cli.exitCode = ExitCode.failure;
  await cli.answer(submitted, () => cli.stdout.print([submitted.summary]));
}

export function addArenaSubmit(arena: Command, cli: Invocation): void {
  arena
    .command("submit")
    .description(
      "measure a gene against its rivals; fails unless it is admitted",
    )
    .argument("[gene]", "default: the gene of this folder")
    .option("--skip-test", "do not run `rotifer test` first, as is the default")
    .option("--cloud", "its published version, in the registry's Arena")
    .action(
      async (name: string | undefined, { cloud }: { cloud?: boolean }) => {
        const gene = await chosenGene(cli, name);
        if (cloud) return submitPublished(cli, gene);
        const entry = await cli.call("arena.submit", { gene });
        if (!entry.admitted) cli.exitCode = ExitCode.failure;
        await cli.answer(entry, () => {
          showStandings(cli, entry);
          cli.stdout.print(["", verdictOn(entry)]);
        });
      },
    );
}
