import { fail, type InputOf, type OutputOf } from "@rotifer/engine";
import {
  describeProvenance,
  formatBytes,
  formatDuration,
  formatFuel,
  hasProfile,
} from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { chosenGene } from "../gene-folder.ts";
import { ExitCode, type Invocation } from "../invocation.ts";
import {
  positiveInteger,
  positiveNumber,
  wholeNumber,
} from "../option-values.ts";
import { DEFAULT_INPUT, defaultInput, readInput } from "../run-input.ts";
import { dim, linesOf, yellow, type Text } from "../terminal/text.ts";
import { describeLogs } from "../views/logs.ts";
import { describeProfile } from "../views/profile.ts";

interface Options {
  input?: string;
  inputFile?: string;
  fuel?: number;
  memory?: number;
  timeout?: number;
  seed?: number;
  replay?: string;
  recorded?: boolean;
  sandbox: boolean;
  trustUnsigned?: boolean;
  validate: boolean;
  verbose?: boolean;
  profile?: boolean;
}

type Run = OutputOf<"gene.run"> &
  Partial<Pick<OutputOf<"run.replay">, "replay">>;

function settingsOf(options: Options): Omit<InputOf<"run.replay">, "runId"> {
  const { fuel, memory, timeout, validate } = options;
  return { limits: { fuel, memoryMiB: memory, timeoutMs: timeout }, validate };
}

async function runOnce(
  cli: Invocation,
  name: string | undefined,
  options: Options,
): Promise<Run> {
  const gene = await chosenGene(cli, name);
  const given = await readInput(cli, options);
  const input = given === undefined ? defaultInput(cli) : given;
  const { seed, recorded, trustUnsigned } = options;
  const noSandbox = !options.sandbox;
  const run = await cli.call(
    "gene.run",
    {
      gene,
      input,
      seed,
      recorded,
      noSandbox,
      trustUnsigned,
      ...settingsOf(options),
    },
    { label: `Running ${gene}${noSandbox ? " outside the sandbox" : ""}` },
  );
  if (run.ok || given !== undefined || run.error.kind !== "invalid-input")
    return run;
  const hint = `pass --input or --input-file; with neither, the input is ${JSON.stringify(input)}`;
  return { ...run, error: { ...run.error, hint } };
}

async function replay(
  cli: Invocation,
  name: string | undefined,
  runId: string,
  options: Options,
): Promise<Run> {
  const { geneName } = await cli.call("run.get", { runId });
  if (name !== undefined && (await chosenGene(cli, name)) !== geneName) {
    fail("bad-argument", `that run was of ${geneName}, not of ${name}`, {
      hint: "leave the gene's name out",
    });
  }
  return cli.call(
    "run.replay",
    { runId, ...settingsOf(options) },
    { label: `Running ${geneName}` },
  );
}

/** A run that was turned away has none, and its own error says why. */
async function profileOf(
  cli: Invocation,
  run: Run,
): Promise<OutputOf<"run.profile"> | undefined> {
  if (!run.ok && !hasProfile(run.fuel, run.error.kind)) return undefined;
  return cli.call("run.profile", { runId: run.runId }, { label: "Profiling" });
}

function describeCost(run: Run, isVerbose: boolean): Text[] {
  const { fuel, memoryBytes, durationMs, compileMs, limits, runId } = run;
  const time = formatDuration(durationMs);
  const data = describeProvenance(run);
  if (fuel === null || memoryBytes === null)
    return [dim(`${time}, ${data}, run ${runId}`)];
  // A run that was turned away or cut off has no measurements.
  if (memoryBytes === 0) return [dim(`${data}, run ${runId}`)];
  const memory = formatBytes(memoryBytes);
  if (!isVerbose)
    return [
      dim(
        `${formatFuel(fuel)} fuel, ${memory}, ${time}, ${data}, run ${runId}`,
      ),
    ];
  return [
    `fuel     ${fuel.toLocaleString("en-US")} of ${limits.fuel.toLocaleString("en-US")}`,
    `memory   ${memory} of ${limits.memoryMiB} MiB`,
    `time     ${time} of ${formatDuration(limits.timeoutMs)}`,
    `compile  ${compileMs === null ? "up to date" : formatDuration(compileMs)}`,
    `data     ${data}`,
    `run      ${runId}`,
  ].map(dim);
}

/** Only the output goes to stdout, so that it can be piped on as JSON. */
function show(cli: Invocation, run: Run, isVerbose: boolean): void {
  cli.stderr.print(describeLogs(run.logs));
  if (run.ok) cli.stdout.print(linesOf(JSON.stringify(run.output, null, 2)));
  else cli.complain(run.error);
  cli.stderr.print(describeCost(run, isVerbose));
  if (!run.replay) return;
  cli.stderr.print([
    run.replay.matched
      ? dim("The replay matched the run.")
      : yellow("The replay did not match the run."),
  ]);
}

export function addRun(program: Command, cli: Invocation): void {
  program
    .command("run")
    .description("run a gene once in the sandbox")
    .argument("[gene]", "default: the gene of this folder")
    .option(
      "--input <json>",
      `the input (default: ${JSON.stringify(DEFAULT_INPUT)})`,
    )
    .addOption(
      new Option(
        "--input-file <file>",
        "read the input from a file, or - for stdin",
      ).conflicts("input"),
    )
    .option("--fuel <amount>", "the most fuel, such as 1e9", positiveInteger)
    .option("--memory <MiB>", "the most memory", positiveNumber)
    .option("--timeout <ms>", "the most time", positiveNumber)
    .option("--seed <n>", "pin Math.random and the clock", wholeNumber)
    .addOption(
      new Option("--replay <runId>", "repeat a past run exactly").conflicts([
        "input",
        "inputFile",
        "seed",
        "recorded",
      ]),
    )
    .option("--recorded", "answer from the input's recording, and send nothing")
    .addOption(
      new Option(
        "--no-sandbox",
        "run it as plain Node, with all your rights",
      ).conflicts(["recorded", "seed", "replay", "fuel", "memory", "profile"]),
    )
    .option("--trust-unsigned", "allow --no-sandbox for an installed gene")
    .option(
      "--no-validate",
      "do not check the input and output against the schemas",
    )
    .option("--verbose", "show the exact cost beside each limit")
    .option("--profile", "show which functions use the fuel")
    .action(async (name: string | undefined, options: Options) => {
      const run = await (options.replay === undefined
        ? runOnce(cli, name, options)
        : replay(cli, name, options.replay, options));
      if (!run.ok) cli.exitCode = ExitCode.failure;
      const profile = options.profile ? await profileOf(cli, run) : undefined;
      await cli.answer({ ...run, profile }, () => {
        show(cli, run, options.verbose ?? false);
        if (profile)
          cli.stderr.print(describeProfile(profile, cli.stderr.width()));
      });
      if (run.notice) cli.stderr.print([[yellow("notice: "), run.notice]]);
    });
}
