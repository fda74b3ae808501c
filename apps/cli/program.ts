import { failure, toFailure, type Failure } from "@rotifer/engine";
import type { SandboxPool } from "@rotifer/engine/pool";
import { Command, CommanderError } from "commander";
import { resolve } from "node:path";
import { version } from "../../package.json";
import { addAccount } from "./commands/account.ts";
import { addAdd } from "./commands/add.ts";
import { addActivity } from "./commands/activity.ts";
import { addAgent } from "./commands/agent.ts";
import { addApi } from "./commands/api.ts";
import { addArena } from "./commands/arena.ts";
import { addCompile } from "./commands/compile.ts";
import { addConnect } from "./commands/connect.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addExport } from "./commands/export.ts";
import { addFork } from "./commands/fork.ts";
import { addGenerate } from "./commands/generate.ts";
import { addGrant } from "./commands/grant.ts";
import { addHello } from "./commands/hello.ts";
import { addInit } from "./commands/init.ts";
import { addInstall } from "./commands/install.ts";
import { addList } from "./commands/list.ts";
import { addNew } from "./commands/new.ts";
import { addOffer } from "./commands/offer.ts";
import { addOutdated } from "./commands/outdated.ts";
import { addPublish } from "./commands/publish.ts";
import { addRankings } from "./commands/rankings.ts";
import { addRecord } from "./commands/record.ts";
import { addRegistry } from "./commands/registry.ts";
import { addRevoke } from "./commands/revoke.ts";
import { addMcp } from "./commands/mcp.ts";
import { addRollback } from "./commands/rollback.ts";
import { addRun } from "./commands/run.ts";
import { addScan } from "./commands/scan.ts";
import { addInfo } from "./commands/info.ts";
import { addReputation } from "./commands/reputation.ts";
import { addSearch } from "./commands/search.ts";
import { addSuggestDomain } from "./commands/suggest-domain.ts";
import { addTry } from "./commands/try.ts";
import { addSecret } from "./commands/secret.ts";
import { addSuite } from "./commands/suite.ts";
import { addTelemetry } from "./commands/telemetry.ts";
import { addTest } from "./commands/test.ts";
import { addTrust } from "./commands/trust.ts";
import { addUi } from "./commands/ui.ts";
import { addVg } from "./commands/vg.ts";
import { addWrap } from "./commands/wrap.ts";
import { watchForInterruption } from "./interruption.ts";
import { ExitCode, Invocation } from "./invocation.ts";
import { folderPath } from "./option-values.ts";
import { linesOf } from "./terminal/text.ts";
import { adviseOnUsage } from "./usage-advice.ts";

/** In the order of the help. */
const COMMANDS = [
  addInit,
  addNew,
  addHello,
  addList,
  addAdd,
  addScan,
  addWrap,
  addApi,
  addCompile,
  addRun,
  addTest,
  addSuite,
  addVg,
  addArena,
  addAgent,
  addActivity,
  addGrant,
  addRevoke,
  addTrust,
  addSecret,
  addRecord,
  addSearch,
  addRankings,
  addSuggestDomain,
  addInfo,
  addReputation,
  addTry,
  addPublish,
  addInstall,
  addOutdated,
  addFork,
  addRollback,
  addAccount,
  addRegistry,
  addMcp,
  addConnect,
  addOffer,
  addExport,
  addGenerate,
  addUi,
  addTelemetry,
  addDoctor,
];

export function pathOf(command: Command): string {
  const { parent } = command;
  return parent ? `${pathOf(parent)} ${command.name()}` : command.name();
}

/** Commander stopped: to show help or the version, or on wrong usage. */
class Stop extends Error {
  readonly reason: CommanderError;
  readonly command: Command;

  constructor(reason: CommanderError, command: Command) {
    super(reason.message);
    this.reason = reason;
    this.command = command;
  }
}

function throwOnExit(command: Command): void {
  command.exitOverride((reason) => {
    throw new Stop(reason, command);
  });
  command.commands.forEach(throwOnExit);
}

export function createProgram(cli: Invocation): Command {
  const program = new Command("rotifer")
    .description("Compile, run, test and rank genes.")
    .version(version, "-V, --version", "print the version")
    .helpOption("-h, --help", "describe a command")
    .helpCommand("help [command]", "describe a command")
    .option(
      "--project <dir>",
      "the project (default: the nearest folder with rotifer.json)",
      folderPath,
    )
    .option("--json", "print exactly one JSON value, on failure too")
    .option("--plain", "no colour, and no line drawn over")
    .on("option:project", (dir: string) => (cli.namedProject = resolve(dir)))
    .configureHelp({ showGlobalOptions: true })
    // What it would print is rebuilt from the `Stop`, as text or as JSON.
    .configureOutput({ writeOut: () => {}, writeErr: () => {} });
  for (const add of COMMANDS) add(program, cli);
  throwOnExit(program);
  return program;
}

async function reportFailure(cli: Invocation, error: Failure): Promise<void> {
  cli.exitCode =
    error.reason === "bad-argument" ? ExitCode.usage : ExitCode.failure;
  await cli.answer({ ok: false, error }, () => cli.complain(error));
}

async function reportStop(
  cli: Invocation,
  { reason, command }: Stop,
): Promise<void> {
  if (reason.code === "commander.version")
    return cli.answer({ version }, () => cli.stdout.print([version]));
  const help = command.helpInformation().trimEnd();
  if (reason.exitCode === 0)
    return cli.answer({ help }, () => cli.stdout.print(linesOf(help)));

  const lacksCommand = reason.code === "commander.help";
  if (lacksCommand && !cli.json) cli.stderr.print([...linesOf(help), ""]);
  const message = lacksCommand
    ? `${pathOf(command)} needs one of its commands`
    : reason.message.replace(/^error: /, "").replace("\n(", " (");
  const path = pathOf(command).split(" ").slice(1);
  const advice = adviseOnUsage(path, reason.code, message);
  const hint = advice?.hint ?? `see \`${pathOf(command)} --help\``;
  return reportFailure(
    cli,
    failure("bad-argument", advice?.message ?? message, { hint }),
  );
}

/** Does what the arguments say, and gives the exit code. */
export async function runProgram(
  args: string[],
  pool?: SandboxPool,
): Promise<number> {
  // Read ahead of commander, so that they hold for its own complaints too.
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const cli = new Invocation({
    json: flags.includes("--json"),
    plain: flags.includes("--plain"),
    signal: watchForInterruption(),
    pool,
  });
  try {
    await createProgram(cli).parseAsync(args, { from: "user" });
  } catch (error) {
    // Ctrl-C also ends the bundler's process, which is no fault to report.
    const cause: unknown = cli.signal.aborted ? cli.signal.reason : error;
    if (error instanceof Stop) await reportStop(cli, error);
    else await reportFailure(cli, toFailure(cause));
  } finally {
    cli.close();
  }
  return cli.exitCode;
}
