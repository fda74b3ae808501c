import type { AgentRun } from "@rotifer/engine";
import {
  describeProvenance,
  formatDuration,
  formatFuel,
} from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { askInTerminal } from "../agent-questions.ts";
import { ExitCode, type Invocation } from "../invocation.ts";
import {
  positiveInteger,
  positiveNumber,
  wholeNumber,
} from "../option-values.ts";
import { DEFAULT_INPUT, defaultInput, readInput } from "../run-input.ts";
import { hasTerminal } from "../terminal/prompts.ts";
import { dim, linesOf, yellow } from "../terminal/text.ts";
import { describeAgentProblems, describeSteps } from "../views/agents.ts";
import { describeLogs } from "../views/logs.ts";

interface Options {
  input?: string;
  inputFile?: string;
  fuel?: number;
  timeout?: number;
  steps?: number;
  seed?: number;
  until?: string;
  pinned?: boolean;
  recorded?: boolean;
  sandbox: boolean;
  trustUnsigned?: boolean;
  verbose?: boolean;
}

async function runOnce(
  cli: Invocation,
  name: string,
  options: Options,
): Promise<AgentRun> {
  const { fuel, timeout, steps, seed, until, recorded, trustUnsigned } =
    options;
  const given = await readInput(cli, options);
  const run = await cli.call(
    "agent.run",
    {
      name,
      seed,
      until,
      recorded,
      trustUnsigned,
      input: given === undefined ? defaultInput(cli) : given,
      usePinned: options.pinned,
      noSandbox: !options.sandbox,
      budget: { fuel, timeoutMs: timeout, steps },
    },
    {
      label: `Running ${name}`,
      askUser: hasTerminal() ? askInTerminal(cli) : undefined,
    },
  );
  if (run.ok || given !== undefined || run.error.reason !== "invalid-input")
    return run;
  const hint = `pass --input or --input-file; with neither, the input is ${JSON.stringify(DEFAULT_INPUT)}`;
  return { ...run, error: { ...run.error, hint } };
}

/** Only the output goes to stdout, so that it can be piped on as JSON. */
function show(cli: Invocation, run: AgentRun, isVerbose: boolean): void {
  const { steps, problems, notice } = run;
  if (notice) cli.stderr.print([[yellow("notice: "), notice]]);
  cli.stderr.print(describeLogs(run.logs));
  cli.stderr.print(describeSteps(steps, isVerbose, cli.stderr.width()));
  if (run.output !== undefined)
    cli.stdout.print(linesOf(JSON.stringify(run.output, null, 2)));
  if (!run.ok) cli.complain(run.error);
  // The error of a run that was refused already tells of one problem.
  if (isVerbose || (steps.length === 0 && problems.length > 1))
    cli.stderr.print(describeAgentProblems(problems));
  if (steps.length === 0) return;
  const cost = `${formatFuel(run.fuel)} fuel, ${formatDuration(run.durationMs)}`;
  cli.stderr.print([dim(`${cost}, ${describeProvenance(run)}`)]);
}

export function addAgentRun(agent: Command, cli: Invocation): void {
  agent
    .command("run")
    .description("check an agent, then run it")
    .argument("<name>")
    .option(
      "--input <json>",
      `the input (default: ${JSON.stringify(DEFAULT_INPUT)})`,
    )
    .addOption(
      new Option(
        "--input-file <file>",
        "read it from a file, or - for stdin",
      ).conflicts("input"),
    )
    .option("--fuel <amount>", "the most fuel, in all", positiveInteger)
    .option("--timeout <ms>", "the most time, in all", positiveNumber)
    .option("--steps <n>", "the most steps", positiveInteger)
    .option("--seed <n>", "pin Math.random and the clock", wholeNumber)
    .option("--until <node>", "run only this node and those before it")
    .option("--pinned", "use the data pinned to its nodes")
    .option("--recorded", "answer from recordings, and send nothing")
    .option("--no-sandbox", "run its genes as plain Node, with all your rights")
    .option("--trust-unsigned", "allow --no-sandbox for installed genes")
    .option("--verbose", "show each step's input and output, and warnings")
    .action(async (name: string, options: Options) => {
      const run = await runOnce(cli, name, options);
      if (!run.ok) cli.exitCode = ExitCode.failure;
      await cli.answer(run, () => show(cli, run, options.verbose ?? false));
    });
}
