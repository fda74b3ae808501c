import type { OutputOf } from "@rotifer/engine";
import { describeAccount } from "@rotifer/engine/presentation";
import type { Invocation } from "../invocation.ts";
import { dim, yellow } from "../terminal/text.ts";

export function warn(cli: Invocation, problem: string | null): void {
  if (problem) cli.stderr.print([[yellow("warning: "), problem]]);
}

export function showAccount(
  cli: Invocation,
  account: OutputOf<"account.status">,
): Promise<void> {
  const { registry, signedIn, problem } = account;
  return cli.answer(account, () => {
    const { place, standing } = describeAccount(account);
    cli.stdout.print([`${place}: ${standing}.`]);
    warn(cli, problem);
    if (registry === "embedded")
      cli.stderr.print([dim("`rotifer login <address>` joins a team's.")]);
    else if (!signedIn) cli.stderr.print([dim("Run `rotifer login`.")]);
  });
}
