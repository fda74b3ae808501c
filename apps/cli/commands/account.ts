import {
  decodeText,
  fail,
  hasDisplay,
  type InputOf,
  type OperationEvent,
} from "@rotifer/engine";
import { Option, type Command } from "commander";
import { ExitCode, type Invocation } from "../invocation.ts";
import { readStdin, STDIN } from "../run-input.ts";
import { askHidden, hasTerminal } from "../terminal/prompts.ts";
import { dim } from "../terminal/text.ts";
import { showAccount, warn } from "../views/account.ts";

interface LoginOptions extends Pick<
  InputOf<"account.join">,
  "provider" | "anonKey"
> {
  withToken?: boolean;
  tokenEnv?: string;
  open: boolean;
}

/** What was typed may be the token itself, so no message repeats it. */
function addressIn(args: string[]): string | undefined {
  if (args.length < 2 && !args[0]?.startsWith("-")) return args[0];
  return fail(
    "bad-argument",
    "login takes an address and the flags in its help, and never a token",
    {
      hint: "pipe a token to --with-token: an argument would stay in your shell's history",
    },
  );
}

async function readToken(
  cli: Invocation,
  { withToken, tokenEnv }: LoginOptions,
): Promise<string | undefined> {
  if (tokenEnv !== undefined) {
    return (
      (Object.hasOwn(process.env, tokenEnv) && process.env[tokenEnv]) ||
      fail("bad-argument", "the variable that --token-env names is not set", {
        hint: "give its name, with no $",
      })
    );
  }
  if (!withToken) return undefined;
  if (hasTerminal()) return askHidden("Token (hidden): ", cli.signal);
  if (process.stdin.isTTY) {
    fail("bad-argument", "there is no terminal to ask on", {
      hint: "do not redirect stderr, or pipe the token in",
    });
  }
  return decodeText(await readStdin(cli.signal), STDIN);
}

function showWhereToGo(cli: Invocation, event: OperationEvent): void {
  if (event.type !== "sign-in") return;
  const { url, opened } = event;
  const { port } = new URL(new URL(url).searchParams.get("redirect_to") ?? url);
  const forward = `From another machine, forward the port first: ssh -L ${port}:127.0.0.1:${port} <this host>`;
  cli.stderr.print([
    opened ? "Finish signing in, in your browser:" : "Open this in a browser:",
    url,
    ...(hasDisplay() ? [] : [dim(forward)]),
  ]);
}

async function login(
  cli: Invocation,
  address: string | undefined,
  options: LoginOptions,
): Promise<void> {
  const { provider, anonKey, open } = options;
  const token = await readToken(cli, options);
  const account = await cli.call(
    "account.join",
    { address, anonKey, provider, token, openBrowser: open },
    { onEvent: (event) => showWhereToGo(cli, event) },
  );
  await showAccount(cli, account);
}

async function logout(cli: Invocation, address?: string): Promise<void> {
  const result = await cli.call("account.logout", { address });
  const { registry, wasSignedIn, problem } = result;
  await cli.answer(result, () => {
    cli.stdout.print([
      wasSignedIn ? `Signed out of ${registry}.` : "No sign-in is stored.",
    ]);
    warn(cli, problem);
  });
}

export function addAccount(program: Command, cli: Invocation): void {
  program
    .command("login")
    .description("sign in to a registry, and use it")
    .argument("[address]", "by default, the registry in use")
    .addOption(
      new Option("--provider <name>", "sign in through this")
        .choices(["github", "gitlab"])
        .conflicts(["withToken", "tokenEnv"]),
    )
    .option("--with-token", "take a token from a hidden prompt or stdin")
    .addOption(
      new Option(
        "--token-env <name>",
        "take a token from this variable",
      ).conflicts("withToken"),
    )
    .option("--anon-key <key>", "the public key that Rotifer Cloud needs")
    .option("--no-open", "do not open a browser")
    .allowExcessArguments()
    .allowUnknownOption()
    .action((_address, options: LoginOptions, { args }: Command) =>
      login(cli, addressIn(args), options),
    );
  program
    .command("logout")
    .description("revoke your token for a registry, and remove it")
    .argument("[address]", "by default, the registry in use")
    .action((address?: string) => logout(cli, address));
  program
    .command("whoami")
    .description("show which registry is in use, and as whom")
    .action(async () => {
      const account = await cli.call("account.confirm", {});
      const needsSignIn = !account.signedIn && account.registry !== "embedded";
      if (needsSignIn || account.problem) cli.exitCode = ExitCode.failure;
      await showAccount(cli, account);
    });
}
