import type { OutputOf } from "@rotifer/engine";
import type { Invocation } from "../invocation.ts";
import type { Column } from "../terminal/table.ts";
import { dim } from "../terminal/text.ts";

type Token = OutputOf<"members.revokeToken">;

function dayOf(time: string | null): string {
  return time?.slice(0, 10) ?? "never";
}

export function labelOf({ name, provider }: Token): string {
  return name ?? `${provider} sign-in`;
}

export const USER_COLUMNS: Column<OutputOf<"members.addUser">>[] = [
  { title: "User", cell: ({ username }) => username },
  {
    title: "Role",
    cell: ({ isAdmin, isDisabled }) =>
      isDisabled ? "disabled" : isAdmin ? "administrator" : "user",
  },
  {
    title: "Signs in with",
    cell: ({ identities }) =>
      identities
        .map(({ provider, login, state }) => `${provider}:${login} (${state})`)
        .join(", ") || "a token",
    whenNarrow: "cut",
  },
];

export const TOKEN_COLUMNS: Column<Token>[] = [
  { title: "Id", cell: ({ id }) => id },
  { title: "User", cell: ({ username }) => username },
  { title: "Label", cell: labelOf, whenNarrow: "cut last" },
  { title: "Ends", cell: (row) => dayOf(row.expiresAt), whenNarrow: "drop" },
  { title: "Used", cell: (row) => dayOf(row.usedAt), whenNarrow: "drop" },
];

export const MAINTAINER_COLUMNS: Column<
  OutputOf<"members.maintainers">["maintainers"][number]
>[] = [
  { title: "Domain", cell: ({ domain }) => domain },
  { title: "Maintainer", cell: ({ username }) => username },
];

/** Stdout has only the token, for a pipe. */
export function showNewToken(
  cli: Invocation,
  made: OutputOf<"members.createToken">,
): Promise<void> {
  const { token, username, expiresAt } = made;
  const end = expiresAt ? dayOf(expiresAt) : "it is revoked";
  return cli.answer(made, () => {
    cli.stdout.print([token]);
    cli.stderr.print([
      dim(`It signs in as ${username} until ${end}, and is not shown again.`),
      dim("Give it to `rotifer login <address> --with-token`."),
    ]);
  });
}
