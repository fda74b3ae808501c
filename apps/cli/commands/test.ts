import type { TestResult } from "@rotifer/engine";
import {
  countOf,
  describeProvenance,
  formatFuel,
} from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { chosenGene, impliedGene } from "../gene-folder.ts";
import { ExitCode, type Invocation } from "../invocation.ts";
import { table, type Column } from "../terminal/table.ts";
import { dim, green, red } from "../terminal/text.ts";
import { describeChecks } from "../views/checks.ts";
import { describeLogs } from "../views/logs.ts";
import {
  explain,
  lacksRecordings,
  summarise,
  type TestReport,
} from "../views/test-report.ts";
import { testEveryGene } from "./test-all.ts";

interface Options {
  verbose?: boolean;
  compliance?: boolean;
  scaffold?: boolean;
}

/** Past these, a list hides more than it shows, unless --verbose asks for it. */
const MOST_LISTED = 40;
const MOST_EXPLAINED = 10;

const COLUMNS: Column<TestResult>[] = [
  {
    title: "Result",
    cell: ({ passed, outcome }) =>
      passed ? green("✓ passed") : red(`✗ ${outcome}`),
  },
  { title: "Case", whenNarrow: "cut last", cell: ({ name }) => name },
  { title: "Suite", whenNarrow: "drop", cell: ({ basis }) => dim(basis) },
  {
    title: "Fuel",
    align: "right",
    whenNarrow: "drop",
    cell: ({ fuel }) => formatFuel(fuel),
  },
  {
    title: "Data",
    whenNarrow: "drop",
    cell: (result) =>
      result.source === "local" ? "" : dim(describeProvenance(result)),
  },
];

/** Logs are not stored, so a case must run again to give its own. */
function isWorthRepeating({ outcome, inputPreview }: TestResult): boolean {
  const wasSlowOrSkipped = ["timeout", "out-of-fuel", "cancelled"].includes(
    outcome,
  );
  return inputPreview !== "" && !wasSlowOrSkipped;
}

async function show(
  cli: Invocation,
  gene: string,
  report: TestReport,
  isVerbose: boolean,
): Promise<void> {
  const { results, checks } = report;
  cli.stdout.print([...describeChecks(checks), ""]);
  if (isVerbose || results.length <= MOST_LISTED)
    cli.stdout.print(table(COLUMNS, results, cli.stdout.width()));

  const failures = results.filter(({ passed }) => !passed);
  const explained = isVerbose ? failures : failures.slice(0, MOST_EXPLAINED);
  for (const result of explained) {
    cli.stdout.print(explain(cli, result));
    if (!isVerbose || !isWorthRepeating(result)) continue;
    const { basis, index } = result;
    const { logs } = await cli.call("case.explain", { gene, basis, index });
    cli.stdout.print(describeLogs(logs).map((line) => ["  ", line]));
  }
  const hidden = failures.length - explained.length;
  if (hidden > 0)
    cli.stdout.print([
      "",
      `${hidden} more failed; --verbose explains them all.`,
    ]);
  cli.stdout.print(["", summarise(report)]);
  if (lacksRecordings(report))
    cli.stdout.print([
      `Tests send nothing. Run \`rotifer record ${gene}\` to record what is missing.`,
    ]);
}

async function scaffold(cli: Invocation, gene: string): Promise<void> {
  const result = await cli.call("suite.scaffold", { gene });
  const { path, created, cases } = result;
  await cli.answer(result, () =>
    cli.stdout.print(
      created
        ? [
            `Wrote ${countOf(cases, "case")} to ${path}. Add the answers that you expect, then run \`rotifer test ${gene}\`.`,
          ]
        : [`${path} is there already, and was left as it is.`],
    ),
  );
}

export function addTest(program: Command, cli: Invocation): void {
  program
    .command("test")
    .description(
      "run a gene on its own suite, the shared one and generated inputs",
    )
    .argument("[gene]", "default: the gene of this folder, else all")
    .option("--verbose", "list every case, and every failure with its log")
    .option("--compliance", "check Rotifer's rules C1 to C6 too")
    .addOption(
      new Option(
        "--scaffold",
        "only write a first testsuite.json, if there is none",
      ).conflicts("compliance"),
    )
    .action(
      async (
        name: string | undefined,
        { verbose = false, compliance, ...options }: Options,
      ) => {
        if (options.scaffold) return scaffold(cli, await chosenGene(cli, name));
        const gene = await impliedGene(cli, name);
        if (gene === undefined)
          return testEveryGene(
            cli,
            compliance,
            verbose
              ? (report) => show(cli, report.geneName, report, true)
              : undefined,
          );
        const report = await cli.call(
          "gene.test",
          { gene, compliance },
          { label: `Testing ${gene}` },
        );
        if (!report.success) cli.exitCode = ExitCode.failure;
        await cli.answer(report, () => show(cli, gene, report, verbose));
      },
    );
}
