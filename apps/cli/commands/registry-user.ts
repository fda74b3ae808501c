import { fail, type OutputOf } from "@rotifer/engine";
import { Option, type Command } from "commander";
import type { Invocation } from "../invocation.ts";
import {
  administer,
  databaseOption,
  type DatabaseOptions,
} from "../registry-database.ts";
import { table } from "../terminal/table.ts";
import { showNewToken, USER_COLUMNS } from "../views/members.ts";

interface Options extends DatabaseOptions {
  admin?: boolean;
  /** False after --no-github. */
  github?: string | false;
  gitlab?: string | false;
  disable?: boolean;
  enable?: boolean;
}

function changeIn({ admin, github, gitlab, disable, enable }: Options): {
  isAdmin?: boolean;
  isDisabled?: boolean;
  github?: string | null;
  gitlab?: string | null;
} {
  return {
    isAdmin: admin,
    isDisabled: enable ? false : disable,
    github: github === false ? null : github,
    gitlab: gitlab === false ? null : gitlab,
  };
}

function withInvitations(command: Command, otherwise: string): Command {
  return command
    .argument("<name>", "the name in the registry, as in @name/gene")
    .option("--github <login>", "invite this GitHub account to be that user")
    .option("--gitlab <login>", "invite this GitLab account to be that user")
    .addOption(databaseOption(otherwise));
}

function showUsers(
  cli: Invocation,
  value: object,
  users: OutputOf<"members.addUser">[],
): Promise<void> {
  return cli.answer(value, () =>
    cli.stdout.print(
      users.length > 0
        ? table(USER_COLUMNS, users, cli.stdout.width())
        : ["There are no users."],
    ),
  );
}

async function save(
  cli: Invocation,
  name: "members.addUser" | "members.changeUser",
  username: string,
  options: Options,
): Promise<void> {
  const change = changeIn(options);
  const isEmpty = Object.values(change).every((value) => value === undefined);
  if (isEmpty && name === "members.changeUser") {
    fail("bad-argument", "nothing was said to change", {
      hint: "see `rotifer registry user set --help`",
    });
  }
  const user = await administer(cli, options, name, { username, ...change });
  await showUsers(cli, user, [user]);
}

export function addRegistryUser(registry: Command, cli: Invocation): void {
  withInvitations(registry.command("init"), "the embedded registry's file")
    .description("make the first administrator, and print a token for them")
    .action(async (username: string, options: Options) => {
      const input = { username, ...changeIn(options), embedded: true };
      await showNewToken(
        cli,
        await administer(cli, options, "members.addFirstAdmin", input),
      );
    });

  const user = registry.command("user").description("administer who may join");
  withInvitations(user.command("add"), "the registry in use")
    .description("add a user")
    .option("--admin", "as an administrator")
    .action((name: string, options: Options) =>
      save(cli, "members.addUser", name, options),
    );
  withInvitations(user.command("set"), "the registry in use")
    .description("change a user")
    .option("--no-github", "take their GitHub account away")
    .option("--no-gitlab", "take their GitLab account away")
    .option("--admin", "make them an administrator")
    .option("--no-admin", "make them an ordinary user")
    .option("--disable", "revoke their tokens, and refuse their sign-ins")
    .addOption(new Option("--enable", "let them in again").conflicts("disable"))
    .action((name: string, options: Options) =>
      save(cli, "members.changeUser", name, options),
    );
  user
    .command("list")
    .description("list the users")
    .addOption(databaseOption("the registry in use"))
    .action(async (options: DatabaseOptions) => {
      const result = await administer(cli, options, "members.users", {});
      await showUsers(cli, result, result.users);
    });
}
