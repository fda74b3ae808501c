import {
  parseInput,
  RotiferError,
  type Disagreement,
  type OperationEvent,
  type SearchReport,
} from "@rotifer/engine";
import { rulingFor, type Ruling } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { ExitCode, type Invocation } from "../invocation.ts";
import {
  positiveInteger,
  positiveNumber,
  wholeNumber,
} from "../option-values.ts";
import { askLine, hasTerminal } from "../terminal/prompts.ts";
import { dim, green } from "../terminal/text.ts";
import {
  describeEnding,
  describeFinding,
  showValue,
} from "../views/disagreements.ts";
import { showStandings } from "../views/standings.ts";

interface Options {
  seed?: number;
  seconds?: number;
  inputs?: number;
  limit?: number;
  ask: boolean;
}

const QUESTION =
  "Which is right? Its number, (e)dit, must (r)efuse, (q)uit, or Enter to skip: ";

async function askForRuling(
  cli: Invocation,
  { answers }: Disagreement,
): Promise<Ruling | "skip" | "quit"> {
  for (;;) {
    const typed = (await askLine(QUESTION, cli.signal)).trim().toLowerCase();
    if (typed === "") return "skip";
    if (/^q(uit)?$/.test(typed)) return "quit";
    if (/^r(efuse)?$/.test(typed)) return { expectedRefusal: true };
    if (/^e(dit)?$/.test(typed)) {
      const text = await askLine("The right output, as JSON: ", cli.signal);
      try {
        return { expectedOutput: parseInput({ file: "the answer", text }) };
      } catch (thrown) {
        if (!(thrown instanceof RotiferError)) throw thrown;
        cli.stderr.print([thrown.message]);
        continue;
      }
    }
    const answer = answers[Number(typed) - 1];
    const ruling = answer && rulingFor(answer);
    if (ruling) return ruling;
    cli.stderr.print([
      answer
        ? "A crash is never the right answer."
        : "That is none of the choices.",
    ]);
  }
}

/** Shows the findings one at a time, saves each ruling at once, and then ranks. */
async function settle(cli: Invocation, report: SearchReport): Promise<void> {
  const [gene = ""] = report.rivals;
  let isAsking = true;
  let hasSaved = false;
  for (const finding of [...report.disagreements, ...report.crashes]) {
    cli.stdout.print(describeFinding(finding));
    if (!isAsking) continue;
    const ruling = await askForRuling(cli, finding);
    isAsking = ruling !== "quit";
    if (typeof ruling === "object") {
      const { path, index } = await cli.call("case.add", {
        gene,
        suite: "shared",
        case: { input: finding.input, ...ruling },
      });
      cli.stdout.print([green(`Saved as case ${index + 1} of ${path}`)]);
      hasSaved = true;
    }
    cli.stdout.print([""]);
  }
  if (hasSaved)
    await showStandings(
      cli,
      await cli.call("arena.run", { domain: report.domain }),
    );
}

/** Tells a person who is waiting of each new kind of finding. */
function announcer(cli: Invocation): (event: OperationEvent) => void {
  const told = new Set<string>();
  return (event) => {
    if (event.type !== "disagreements" || !cli.stderr.isLive) return;
    for (const { summary, input } of event.report.disagreements) {
      if (told.has(summary)) continue;
      told.add(summary);
      cli.stderr.print([dim(`found ${showValue(input, 60)}`)]);
    }
  };
}

export function addArenaDiff(arena: Command, cli: Invocation): void {
  arena
    .command("diff")
    .description("find inputs on which rivals disagree")
    .argument("<domain>")
    .option("--seed <n>", "another seed tries other inputs", wholeNumber)
    .option("--seconds <n>", "stop after this long", positiveNumber)
    .option("--inputs <n>", "stop after this many inputs", positiveInteger)
    .option("--limit <n>", "show at most this many findings", positiveInteger)
    .option("--no-ask", "do not ask which answer is right")
    .action(async (domain: string, { ask, ...bounds }: Options) => {
      const { seed, seconds, inputs, limit } = bounds;
      const report = await cli.call(
        "arena.diff",
        { domain, seed, seconds, inputs, limit },
        { onEvent: announcer(cli) },
      );
      const wasCancelled = report.stoppedBy === "cancelled";
      if (wasCancelled) cli.exitCode = ExitCode.failure;
      await cli.answer(report, async () => {
        const findings = [...report.disagreements, ...report.crashes];
        if (ask && !wasCancelled && hasTerminal() && process.stdout.isTTY) {
          cli.stdout.print([...describeEnding(report), ""]);
          return settle(cli, report);
        }
        cli.stdout.print([
          ...findings.flatMap(describeFinding),
          ...describeEnding(report),
        ]);
      });
    });
}
