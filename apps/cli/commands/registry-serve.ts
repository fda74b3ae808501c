import { currentUser, fail } from "@rotifer/engine";
import { embeddedFile } from "@rotifer/registry/on-demand";
import type { Command } from "commander";
import { once } from "node:events";
import type { Invocation } from "../invocation.ts";
import { portNumber } from "../option-values.ts";
import {
  databaseOption,
  namedDatabase,
  type DatabaseOptions,
} from "../registry-database.ts";
import { dim, linesOf } from "../terminal/text.ts";
import { warn } from "../views/account.ts";

interface Options extends DatabaseOptions {
  port: number;
  host: string;
  url?: string;
  private?: boolean;
}

/** A misspelt value must not leave the registry open. */
function isPrivateByVariable(): boolean {
  const value = process.env.ROTIFER_REGISTRY_PRIVATE?.trim() ?? "";
  if (/^(1|true|yes|on)$/i.test(value)) return true;
  if (/^(|0|false|no|off)$/i.test(value)) return false;
  return fail("bad-argument", "ROTIFER_REGISTRY_PRIVATE must be 1 or 0", {
    hint: "correct it, or unset it",
  });
}

async function serve(cli: Invocation, options: Options): Promise<void> {
  const { serveRegistry } = await import("@rotifer/registry");
  const isPrivate = options.private ?? isPrivateByVariable();
  const server = await serveRegistry({
    database: namedDatabase(cli, options) ?? embeddedFile(currentUser()),
    host: options.host,
    port: options.port,
    publicUrl: options.url ?? process.env.ROTIFER_REGISTRY_URL,
    isPrivate,
    env: process.env,
    // Only the stack: an error's other fields may hold a query's values.
    onError(error) {
      const stack = (error instanceof Error && error.stack) || String(error);
      cli.stderr.print(linesOf(`${new Date().toISOString()} ${stack}`));
    },
  });
  try {
    const { url, providers } = server;
    await cli.answer({ url }, () => cli.stdout.print([url]));
    if (!server.isOnLoopback)
      warn(cli, "other machines can reach this port, which has no HTTPS");
    if (!server.hasAdmin)
      warn(
        cli,
        "there is no administrator: run `rotifer registry init <name>`",
      );
    const readers = isPrivate ? "Only users" : "Anyone who reaches it";
    cli.stderr.print([
      dim(
        `${readers} can read. Users sign in with ${[...providers, "a token"].join(" or ")}. Press Ctrl-C to stop.`,
      ),
    ]);
    if (!cli.signal.aborted) await once(cli.signal, "abort");
  } finally {
    await server.close();
  }
}

export function addRegistryServe(registry: Command, cli: Invocation): void {
  registry
    .command("serve")
    .description("serve a registry, on this machine unless told otherwise")
    .option("--port <n>", "the port; 0 takes any free one", portNumber, 0)
    .addOption(databaseOption("the embedded registry's file"))
    .option("--host <address>", "the interface to listen on", "127.0.0.1")
    .option("--url <address>", "where users reach it, behind HTTPS")
    .option("--private", "require a sign-in to read, too")
    .action((options: Options) => serve(cli, options));
}
