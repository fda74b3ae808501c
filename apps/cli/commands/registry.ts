import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { showAccount } from "../views/account.ts";
import { addRegistryMaintainer } from "./registry-maintainer.ts";
import { addRegistryServe } from "./registry-serve.ts";
import { addRegistryToken } from "./registry-token.ts";
import { addRegistryUser } from "./registry-user.ts";

export function addRegistry(program: Command, cli: Invocation): void {
  const registry = program
    .command("registry")
    .description("choose a registry, or run one for a team");
  registry
    .command("use")
    .description("use another registry from now on")
    .argument("<address>", 'its address, or "embedded"')
    .option("--anon-key <key>", "the public key that Rotifer Cloud needs")
    .action(async (address: string, { anonKey }: { anonKey?: string }) =>
      showAccount(cli, await cli.call("account.use", { address, anonKey })),
    );
  addRegistryServe(registry, cli);
  addRegistryUser(registry, cli);
  addRegistryToken(registry, cli);
  addRegistryMaintainer(registry, cli);
}
