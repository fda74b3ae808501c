/** The --database flag, and administering a registry through it. */
import {
  fail,
  toFailure,
  Workbench,
  type InputOf,
  type OperationName,
  type OutputOf,
} from "@rotifer/engine";
import { InvalidArgumentError, Option } from "commander";
import { existsSync } from "node:fs";
import type { Invocation } from "./invocation.ts";
import { warn } from "./views/account.ts";

const VARIABLE = "ROTIFER_REGISTRY_DATABASE";
const PASSWORD = /^\w+:\/\/([^/@:]*:.*@|.*[?&]password=)/;

export interface DatabaseOptions {
  database?: string | undefined;
}

export function databaseOption(otherwise: string): Option {
  return new Option(
    "--database <url or file>",
    `a SQLite file or a postgres:// URL (default: ${VARIABLE}, else ${otherwise})`,
  ).argParser((text) => {
    if (text.trim() === "") throw new InvalidArgumentError("It is empty.");
    return text;
  });
}

export function namedDatabase(
  cli: Invocation,
  { database }: DatabaseOptions,
): string | undefined {
  if (database !== undefined && PASSWORD.test(database)) {
    // This takes the place of the arguments in the system's list of processes.
    process.title = "rotifer registry";
    warn(
      cli,
      `others can see a password on a command line; put it in PGPASSWORD, or the URL in ${VARIABLE}`,
    );
  }
  return database ?? (process.env[VARIABLE]?.trim() || undefined);
}

type Administration = Extract<OperationName, `members.${string}`>;

/** Whoever can open the database is its administrator. Otherwise the registry in use is asked. */
export async function administer<Name extends Administration>(
  cli: Invocation,
  options: DatabaseOptions,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  const database = namedDatabase(cli, options);
  if (database === undefined) return cli.call(name, input);
  const mayBeNew = name === "members.addFirstAdmin" || database.includes("://");
  if (!mayBeNew && !existsSync(database)) {
    fail("not-found", `there is no registry in ${database}`, {
      hint: "check the path, or make one with `rotifer registry init`",
    });
  }
  const { openRegistry } = await import("@rotifer/registry");
  const registry = await openRegistry(database, {
    isOperator: true,
    onError: (error) => warn(cli, String(error)),
  });
  const workbench = new Workbench({
    caller: "cli",
    embeddedRegistry: () => ({
      fetch: (request) => registry.fetch(request),
      close() {},
    }),
  });
  try {
    return await workbench.call(name, { ...input, embedded: true });
  } catch (error) {
    // To the engine, any registry in this process is the embedded one.
    const { reason, message, hint } = toFailure(error);
    return fail(reason, message.replace("the embedded ", "the "), { hint });
  } finally {
    workbench.close();
    await registry.close();
  }
}
