/** The reference of the `rotifer` command, from the definitions behind its help. */
import type { Command } from "commander";
import { slug } from "github-slugger";
import { Invocation } from "../../apps/cli/invocation.ts";
import { createProgram, pathOf } from "../../apps/cli/program.ts";
import { code, prose, sentence, table } from "./markdown.ts";

/** With every command below it. Nothing is run. */
export function rootCommand(): Command {
  const { signal } = new AbortController();
  return createProgram(new Invocation({ json: false, plain: true, signal }));
}

function subcommands(command: Command): Command[] {
  return command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => each.name() !== "help");
}

function parameters(command: Command): string {
  const help = command.createHelp();
  const options = help
    .visibleOptions(command)
    .filter(({ long }) => long !== "--help" || !command.parent);
  return table(
    ["Takes", "Meaning"],
    [
      ...help
        .visibleArguments(command)
        .map((each) => [code(each.name()), help.argumentDescription(each)]),
      ...options.map((each) => [
        code(each.flags),
        (each.mandatory ? "required: " : "") + help.optionDescription(each),
      ]),
    ].map(([name = "", meaning = ""]) => [name, prose(meaning)]),
  );
}

function sections(command: Command, level: number): string[] {
  const below = subcommands(command);
  const usage = `${pathOf(command)} ${command.usage()}`.replace(
    " [options]",
    "",
  );
  return [
    `${"#".repeat(level)} ${pathOf(command)}`,
    `${code(usage)}: ${prose(command.description())}.`,
    parameters(command),
    ...below.flatMap((each) => sections(each, level + 1)),
  ];
}

export function commandsPage(): string[] {
  const root = rootCommand();
  const commands = subcommands(root);
  return [
    "# Commands",
    "Every command and option of `rotifer`, as `--help` gives them. [The command line](../cli.md) has examples and exit codes.",
    table(
      ["Command", "Does"],
      commands.map((each) => [
        `[${code(each.name())}](#${slug(pathOf(each))})`,
        sentence(each.description()),
      ]),
    ),
    "These options go before or after any command:",
    parameters(root),
    ...commands.flatMap((each) => sections(each, 2)),
  ];
}
