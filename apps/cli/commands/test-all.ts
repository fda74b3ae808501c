import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { ExitCode, type Invocation } from "../invocation.ts";
import { table, type Column } from "../terminal/table.ts";
import { bold, green, red, type Text } from "../terminal/text.ts";
import { describeChecks } from "../views/checks.ts";
import { noteUnwrapped } from "../views/problems.ts";
import { explain, summarise } from "../views/test-report.ts";

type ProjectReport = OutputOf<"gene.testAll">;
type GeneReport = ProjectReport["genes"][number];

/** Of each gene. */
const MOST_EXPLAINED = 3;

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

function describeFailures(
  cli: Invocation,
  { geneName, checks, results }: GeneReport,
): Text[] {
  const failures = results.filter(({ passed }) => !passed);
  const hidden = failures.length - MOST_EXPLAINED;
  return [
    ...describeChecks(checks.filter(({ status }) => status === "failed")),
    ...failures.slice(0, MOST_EXPLAINED).flatMap((one) => explain(cli, one)),
    ...(hidden > 0
      ? ["", `${hidden} more failed; see \`rotifer test ${geneName}\`.`]
      : []),
  ];
}

function describeVerdicts(
  cli: Invocation,
  { success, genes, problems }: ProjectReport,
): Text[] {
  const rows: Verdict[] = [
    ...genes.map((report) => ({ ...report, text: summarise(report) })),
    ...problems.map(({ geneName, path }) => ({
      geneName: geneName ?? path,
      success: false,
      text: red("could not be tested"),
    })),
  ];
  if (rows.length === 0) return ["There are no genes to test."];
  const passed = rows.filter((row) => row.success).length;
  const total = `${passed} of ${countOf(rows.length, "gene")} passed`;
  return [
    ...table(VERDICT_COLUMNS, rows, cli.stdout.width()),
    "",
    bold(success ? green(total) : red(total)),
  ];
}

/** `test` with no gene. Without `showInFull`, only a gene's first failures are shown. */
export async function testEveryGene(
  cli: Invocation,
  compliance: boolean | undefined,
  showInFull?: (report: GeneReport) => Promise<void>,
): Promise<void> {
  const result = await cli.call("gene.testAll", { compliance });
  const { success, genes, problems } = result;
  if (!success) cli.exitCode = ExitCode.failure;
  await cli.answer(cli.withFailure(result, problems[0]?.error), async () => {
    for (const report of genes) {
      if (report.success && !showInFull) continue;
      cli.stdout.print([bold(report.geneName)]);
      if (showInFull) await showInFull(report);
      else cli.stdout.print(describeFailures(cli, report));
      cli.stdout.print([""]);
    }
    for (const { error } of problems) {
      cli.complain(error);
      cli.stderr.print([""]);
    }
    cli.stdout.print(describeVerdicts(cli, result));
    await noteUnwrapped(cli);
  });
}
