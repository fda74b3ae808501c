import type { OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import {
  administer,
  databaseOption,
  type DatabaseOptions,
} from "../registry-database.ts";
import { table } from "../terminal/table.ts";
import { MAINTAINER_COLUMNS } from "../views/members.ts";

const CHANGES = [
  ["add", true, "let a user change a domain's suite"],
  ["remove", false, "stop a user from changing it"],
] as const;

function show(
  cli: Invocation,
  { maintainers }: OutputOf<"members.maintainers">,
): Promise<void> {
  return cli.answer({ maintainers }, () =>
    cli.stdout.print(
      maintainers.length > 0
        ? table(MAINTAINER_COLUMNS, maintainers, cli.stdout.width())
        : ["There are no maintainers, besides the administrators."],
    ),
  );
}

export function addRegistryMaintainer(
  registry: Command,
  cli: Invocation,
): void {
  const maintainer = registry
    .command("maintainer")
    .description("say who may change a domain's suite");
  for (const [verb, maintains, description] of CHANGES) {
    maintainer
      .command(verb)
      .description(description)
      .argument("<domain>")
      .argument("<user>")
      .addOption(databaseOption("the registry in use"))
      .action(
        async (domain: string, username: string, options: DatabaseOptions) => {
          const input = { domain, username, maintains };
          await show(
            cli,
            await administer(cli, options, "members.setMaintainer", input),
          );
        },
      );
  }
  maintainer
    .command("list")
    .description("list the maintainers")
    .argument("[domain]")
    .addOption(databaseOption("the registry in use"))
    .action(async (domain: string | undefined, options: DatabaseOptions) =>
      show(
        cli,
        await administer(cli, options, "members.maintainers", { domain }),
      ),
    );
}
