import type { OutputOf, TestResult } from "@rotifer/engine";
import {
  countOf,
  describeProvenance,
  formatFuel,
  formatScore,
} from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { chosenGene, impliedGene } from "../gene-folder.ts";
import { ExitCode, type Invocation } from "../invocation.ts";
import { table, type Column } from "../terminal/table.ts";
import { bold, dim, green, linesOf, red, type Text } from "../terminal/text.ts";
import { describeChecks } from "../views/checks.ts";
import { excerpt } from "../views/excerpt.ts";
import { describeLogs } from "../views/logs.ts";

type TestReport = OutputOf<"gene.test">;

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

interface Verdict {
  geneName: string;
  success: boolean;
  text: Text;
}

const VERDICT_COLUMNS: Column<Verdict>[] = [
  {
    title: "Gene",
    cell: ({ success, geneName }) => [
      success ? green("✓ ") : red("✗ "),
      geneName,
    ],
  },
  { title: "Cases", whenNarrow: "cut", cell: ({ text }) => text },
];

function field(name: string, value: string): Text[] {
  return linesOf(value).map((line, index) => [
    dim(`  ${(index === 0 ? name : "").padEnd(10)}`),
    line,
  ]);
}

function explain(cli: Invocation, result: TestResult): Text[] {
  const { name, id, inputPreview, difference, message, location } = result;
  const why = difference
    ? [
        ...(difference.path ? field("at", difference.path) : []),
        ...field("expected", difference.expected),
        ...field("got", difference.actual),
      ]
    : field("error", message ?? result.outcome);
  return [
    "",
    [red("✗ "), bold(name), dim(` (${id})`)],
    ...(inputPreview ? field("input", inputPreview) : []),
    ...why,
    ...(location ? excerpt(location, cli.sources) : []),
  ];
}

/** Logs are not stored, so a case must run again to give its own. */
function isWorthRepeating({ outcome, inputPreview }: TestResult): boolean {
  const wasSlowOrSkipped = ["timeout", "out-of-fuel", "cancelled"].includes(
    outcome,
  );
  return inputPreview !== "" && !wasSlowOrSkipped;
}

function lacksRecordings({ results }: TestReport): boolean {
  return results.some(({ outcome }) => outcome === "not-recorded");
}

function summarise(report: TestReport): Text {
  const { passed, failed, fitness, safety } = report;
  const faults = report.checks.filter(
    ({ status }) => status === "failed",
  ).length;
  const counts = `${passed} passed, ${failed} failed`;
  const score = fitness === null ? "none" : formatScore(fitness);
  return [
    bold(failed > 0 ? red(counts) : green(counts)),
    failed === 0 && faults > 0
      ? bold(red(`; ${countOf(faults, "check")} failed`))
      : "",
    `; F(g) ${score}, V(g) ${formatScore(safety)}`,
    lacksRecordings(report) ? "" : dim(`; ${describeProvenance(report)}`),
  ];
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

async function testEveryGene(
  cli: Invocation,
  { verbose, compliance }: Options,
): Promise<void> {
  const result = await cli.call("gene.testAll", { compliance });
  const { success, genes, problems } = result;
  if (!success) cli.exitCode = ExitCode.failure;
  await cli.answer(cli.withFailure(result, problems[0]?.error), async () => {
    const total = genes.length + problems.length;
    if (total === 0) return cli.stdout.print(["There are no genes to test."]);
    for (const report of genes) {
      if (report.success && !verbose) continue;
      cli.stdout.print([bold(report.geneName)]);
      await show(cli, report.geneName, report, verbose ?? false);
      cli.stdout.print([""]);
    }
    for (const { error } of problems) {
      cli.complain(error);
      cli.stderr.print([""]);
    }
    const rows: Verdict[] = [
      ...genes.map((report) => ({ ...report, text: summarise(report) })),
      ...problems.map(({ geneName, path }) => ({
        geneName: geneName ?? path,
        success: false,
        text: red("could not be tested"),
      })),
    ];
    const passed = rows.filter((row) => row.success).length;
    cli.stdout.print([
      ...table(VERDICT_COLUMNS, rows, cli.stdout.width()),
      "",
      bold(
        (success ? green : red)(
          `${passed} of ${countOf(total, "gene")} passed`,
        ),
      ),
    ]);
  });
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
          return testEveryGene(cli, { verbose, compliance });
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
