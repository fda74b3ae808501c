import type { OutputOf } from "@rotifer/engine";
import { TRUST_TERMS } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { obtainConsent } from "../consent.ts";
import type { Invocation } from "../invocation.ts";
import { bold, dim, green, type Text } from "../terminal/text.ts";

function describeTools({ tools }: OutputOf<"trust.status">): Text[] {
  return tools.map(({ name, path }) => [
    `  ${name.padEnd(7)}`,
    path ?? dim("not installed"),
  ]);
}

async function trust(cli: Invocation, yes: boolean | undefined): Promise<void> {
  const before = await cli.call("trust.status", {});
  if (!before.trusted) {
    await obtainConsent(cli, {
      details: [
        ["If you trust ", bold(before.project), ":"],
        ...TRUST_TERMS.map((term) => `  - ${term}`),
      ],
      question: "Trust this project?",
      otherwise: "the project is not trusted",
      yes,
    });
  }
  const status = await cli.call("trust.give", {});
  await cli.answer(status, () =>
    cli.stdout.print([
      [
        green(before.trusted ? "Already trusted." : "Trusted."),
        " `rotifer trust --revoke` takes it back.",
      ],
      ...describeTools(status),
    ]),
  );
}

async function revoke(cli: Invocation): Promise<void> {
  const status = await cli.call("trust.revoke", {});
  await cli.answer(status, () =>
    cli.stdout.print([
      "The project is not trusted. What is already built still runs.",
    ]),
  );
}

export function addTrust(program: Command, cli: Invocation): void {
  program
    .command("trust")
    .description("let cargo, jco and javy run for this project")
    .option("-y, --yes", "do not ask")
    .option("--revoke", "stop trusting it")
    .action((options: { yes?: boolean; revoke?: boolean }) =>
      options.revoke ? revoke(cli) : trust(cli, options.yes),
    );
}
