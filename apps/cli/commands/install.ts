import type { OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import { chosenGene } from "../gene-folder.ts";
import type { Invocation } from "../invocation.ts";
import { bold, dim, green, yellow, type Text } from "../terminal/text.ts";

interface Options {
  force?: boolean;
  as?: string;
}

function describe(installed: OutputOf<"install.gene">): Text[] {
  const { name, reference, installedTo, snapshot, grade } = installed;
  const lines = [
    [green("Installed "), bold(reference), ` in ${installedTo}.`],
    grade &&
      dim(`Its source gives the same artifact here. V(g) is grade ${grade}.`),
    ...installed.notes.map((note) => yellow(note)),
    snapshot &&
      dim(`\`rotifer rollback ${name}\` brings back what it replaced.`),
    installed.needsGrant &&
      `It asks for hosts, secrets or folders, and has been granted nothing: see \`rotifer grant ${name}\`.`,
  ];
  return lines.filter((line) => line !== null && line !== false);
}

export function addInstall(program: Command, cli: Invocation): void {
  program
    .command("install")
    .description("install a published or shipped gene")
    .argument(
      "<ref>",
      "[@owner/]name[@version], shipped:name, an id or a content hash",
    )
    .option("--force", "replace a gene of that name, keeping a snapshot")
    .option("--as <name>", "what to call it in this project")
    .action(async (reference: string, { force, as: name }: Options) => {
      const installed = await cli.call("install.gene", {
        reference,
        name,
        force,
      });
      await cli.answer(installed, () => cli.stdout.print(describe(installed)));
    });

  program
    .command("uninstall")
    .description("remove an installed gene, keeping a snapshot")
    .argument("<gene>")
    .action(async (argument: string) => {
      const gene = await chosenGene(cli, argument);
      const removed = await cli.call("install.remove", { gene });
      await cli.answer(removed, () =>
        cli.stdout.print([
          `Uninstalled ${gene}. \`rotifer rollback ${gene}\` brings it back.`,
          ...removed.notes.map((note) => yellow(note)),
        ]),
      );
    });
}
