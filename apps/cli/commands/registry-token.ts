import { Option, type Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { positiveInteger } from "../option-values.ts";
import {
  administer,
  databaseOption,
  type DatabaseOptions,
} from "../registry-database.ts";
import { table } from "../terminal/table.ts";
import { labelOf, showNewToken, TOKEN_COLUMNS } from "../views/members.ts";

interface Options extends DatabaseOptions {
  user?: string;
  days?: number;
  expiry?: boolean;
}

export function addRegistryToken(registry: Command, cli: Invocation): void {
  const token = registry
    .command("token")
    .description("keep tokens, for CI and for teams with no provider");
  token
    .command("create")
    .description("make a token, and print it once")
    .argument("<label>", "what it is for")
    .option("--user <name>", "whose it is (default: yours)")
    .option("--days <n>", "how long it lasts (default: 90)", positiveInteger)
    .addOption(
      new Option("--no-expiry", "let it last until revoked").conflicts("days"),
    )
    .addOption(databaseOption("the registry in use"))
    .action(async (name: string, options: Options) => {
      const days = options.expiry ? options.days : null;
      const wish = { name, username: options.user, days };
      await showNewToken(
        cli,
        await administer(cli, options, "members.createToken", wish),
      );
    });
  token
    .command("list")
    .description("list tokens and sign-ins: yours, or for an administrator all")
    .option("--user <name>", "only this user's")
    .addOption(databaseOption("the registry in use"))
    .action(async (options: Options) => {
      const { tokens } = await administer(cli, options, "members.tokens", {
        username: options.user,
      });
      await cli.answer({ tokens }, () =>
        cli.stdout.print(
          tokens.length > 0
            ? table(TOKEN_COLUMNS, tokens, cli.stdout.width())
            : ["There are no tokens."],
        ),
      );
    });
  token
    .command("revoke")
    .description("end a token or a sign-in, on every replica at once")
    .argument("<id>", "as the list shows it")
    .addOption(databaseOption("the registry in use"))
    .action(async (id: string, options: Options) => {
      const row = await administer(cli, options, "members.revokeToken", { id });
      await cli.answer(row, () =>
        cli.stdout.print([`Revoked "${labelOf(row)}" of ${row.username}.`]),
      );
    });
}
