import type { OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import { chosenGene } from "../gene-folder.ts";
import type { Invocation } from "../invocation.ts";
import { dim, yellow, type Text } from "../terminal/text.ts";

interface Options {
  as?: string;
  trustUnsigned?: boolean;
}

type Forked = OutputOf<"install.fork">;

function describePackage({
  name,
  version,
  installed,
}: Forked["packages"][number]): Text[] {
  if (installed === null)
    return [`It needs \`rotifer add ${name}${version && `@${version}`}\`.`];
  return installed === version
    ? []
    : [
        yellow(
          `It was published with ${name} ${version}; you have ${installed}.`,
        ),
      ];
}

function show(cli: Invocation, forked: Forked): void {
  const { name, dir, snapshot, packages, error } = forked;
  cli.stdout.print([
    `${dir} is now your own, and is built from its source.`,
    ...packages.flatMap(describePackage),
    ...(snapshot ? [dim(`\`rotifer rollback ${name}\` undoes this.`)] : []),
  ]);
  const isExplained = packages.some(
    (one) => one.name === error?.missingPackage,
  );
  if (error && !isExplained) cli.complain(error, "warning");
}

export function addFork(program: Command, cli: Invocation): void {
  program
    .command("fork")
    .description("make an installed gene your own, to edit")
    .argument("[gene]", "default: the gene of this folder")
    .option("--as <name>", "make a copy, and keep the installed one")
    .option("--trust-unsigned", "let cargo build a crate that you have read")
    .action(
      async (argument: string | undefined, { as, trustUnsigned }: Options) => {
        const gene = await chosenGene(cli, argument);
        const forked = await cli.call(
          "install.fork",
          { gene, name: as, trustUnsigned },
          { label: `Forking ${gene}` },
        );
        await cli.answer(forked, () => show(cli, forked));
      },
    );
}
