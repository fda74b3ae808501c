import {
  checkImportBytes,
  fail,
  type Conflict,
  type InputOf,
} from "@rotifer/engine";
import {
  countOf,
  parseTolerance,
  type Tolerance,
} from "@rotifer/engine/presentation";
import { InvalidArgumentError, Option, type Command } from "commander";
import { statSync } from "node:fs";
import { ExitCode, type Invocation } from "../invocation.ts";
import { wholeNumber } from "../option-values.ts";
import { readInputFile, STDIN } from "../run-input.ts";
import { describeConflicts, settle } from "../suite-conflicts.ts";
import {
  describeColumns,
  describeDuplicates,
  describeRowProblems,
  describeSample,
} from "../views/import-plan.ts";

type Request = InputOf<"suite.planImport">;
type ColumnChoice = NonNullable<Request["columns"]>[number];

interface Options extends Pick<
  Request,
  | "format"
  | "encoding"
  | "delimiter"
  | "decimal"
  | "headerRow"
  | "subset"
  | "validate"
> {
  domain?: string;
  gene?: string;
  input?: string[];
  expected?: string[];
  ignore?: string[];
  column?: ColumnChoice[];
  type?: ColumnChoice[];
  tolerance?: Tolerance;
  onConflict?: "keep" | "replace";
  dryRun?: boolean;
}

const TYPES = ["string", "number", "boolean", "json"] as const;

function collect<T>(
  read: (text: string) => T,
): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, read(text)];
}

function refuse(form: string): never {
  throw new InvalidArgumentError(`It must be ${form}.`);
}

function placeChoice(text: string): ColumnChoice {
  const [, column = refuse("like Title=input.title"), to] =
    /^(.+)=(.+)$/s.exec(text) ?? [];
  return { column, to };
}

function typeChoice(text: string): ColumnChoice {
  const [, column = "", name] = /^(.+)=(.+)$/s.exec(text) ?? [];
  return {
    column,
    type:
      TYPES.find((type) => type === name) ??
      refuse(`a column, =, and one of ${TYPES.join(", ")}`),
  };
}

async function requestOf(
  cli: Invocation,
  path: string,
  options: Options,
): Promise<Request> {
  const {
    domain,
    gene,
    input = [],
    expected = [],
    ignore = [],
    column = [],
    type = [],
  } = options;
  const {
    format,
    encoding,
    delimiter,
    decimal,
    headerRow,
    subset,
    validate,
    tolerance,
  } = options;
  const suite =
    domain !== undefined
      ? { domain }
      : {
          gene:
            gene ??
            fail("bad-argument", "no suite is named", {
              hint: "give --domain for a shared suite, or --gene for a gene's own",
            }),
        };
  const name = path === "-" ? STDIN : path;
  checkImportBytes(name, statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  const bytes = await readInputFile(path, cli.signal);
  return {
    suite,
    file: { name, base64: bytes.toString("base64") },
    format,
    encoding,
    delimiter: delimiter?.replace(/^(tab|\\t)$/, "\t"),
    decimal,
    headerRow,
    subset,
    validate,
    ...tolerance,
    columns: [
      ...input.map((one): ColumnChoice => ({ column: one, within: "input" })),
      ...expected.map((one): ColumnChoice => ({
        column: one,
        within: "expectedOutput",
      })),
      ...ignore.map((one) => ({ column: one, to: null })),
      ...column,
      ...type,
    ],
  };
}

async function importFile(
  cli: Invocation,
  path: string,
  options: Options,
): Promise<void> {
  const request = await requestOf(cli, path, options);
  const plan = await cli.call("suite.planImport", request, {
    label: `Reading ${request.file.name}`,
  });
  const { stdout, stderr } = cli;
  const isBlocked = plan.missing !== undefined || plan.problemCount > 0;
  const advice = plan.missing
    ? [
        `No column is known to hold ${plan.missing}: choose with --input and --expected.`,
      ]
    : describeRowProblems(plan);
  if (options.dryRun) {
    if (isBlocked) cli.exitCode = ExitCode.failure;
    return cli.answer(plan, () =>
      stdout.print([
        ...describeColumns(plan, stdout.width()),
        ...describeSample(plan, stdout.width()),
        ...advice,
        ...describeDuplicates(plan),
        ...describeConflicts(plan.conflicts),
        `${countOf(plan.rows, plan.unit)}: ${plan.fresh} new, ${countOf(plan.conflicts.length, "conflict")}, ${countOf(plan.problemCount, "problem")}. Nothing was written.`,
      ]),
    );
  }
  if (isBlocked && !cli.json)
    stderr.print([...describeColumns(plan, stderr.width()), ...advice]);
  const rule = ({ choices }: Conflict): number | undefined =>
    options.onConflict &&
    (options.onConflict === "keep" ? 0 : choices.length - 1);
  const settlements = isBlocked
    ? {}
    : await settle(cli, plan.conflicts, rule, "--on-conflict keep or replace");
  const result = await cli.call(
    "suite.import",
    { ...request, settlements },
    { label: "Importing" },
  );
  const settled =
    result.conflicts.length > 0
      ? ` Settled ${countOf(result.conflicts.length, "conflict")}, which changed ${countOf(result.replaced, "case")}.`
      : "";
  await cli.answer(result, () =>
    stdout.print([
      ...describeColumns(result, stdout.width()),
      ...describeDuplicates(result),
      `Added ${countOf(result.added, "case")} to ${result.path}.${settled}`,
    ]),
  );
}

export function addSuiteImport(suite: Command, cli: Invocation): void {
  const names = collect(String);
  suite
    .command("import")
    .description("add the cases of a CSV, JSON or JSON Lines file to a suite")
    .argument("<file>", "or - for standard input")
    .option("-d, --domain <domain>", "import into its shared suite")
    .addOption(
      new Option("-g, --gene <gene>", "import into its own suite").conflicts(
        "domain",
      ),
    )
    .option(
      "--input <column>",
      "a column that holds the input, or a field of it",
      names,
    )
    .option(
      "--expected <column>",
      "a column that holds the answer, or a field of it",
      names,
    )
    .option(
      "--column <column=place>",
      "what a column fills, as in Title=input.title",
      collect(placeChoice),
    )
    .option("--ignore <column>", "a column to leave out", names)
    .option(
      "--type <column=type>",
      `read its cells as ${TYPES.join(", ")}`,
      collect(typeChoice),
    )
    .option("--subset", "answers may have more fields than the file gives")
    .option(
      "--tolerance <amount>",
      "how far numbers may be off, as in 0.01 or 2%",
      (text) => parseTolerance(text) ?? refuse("like 0.01 or 2%"),
    )
    .addOption(
      new Option(
        "--on-conflict <rule>",
        "keep what came first, or replace it with what came last",
      ).choices(["keep", "replace"]),
    )
    .addOption(
      new Option(
        "--format <format>",
        "default: what the name ends in, else csv",
      ).choices(["csv", "json", "jsonl"]),
    )
    .option(
      "--encoding <name>",
      "of a file with no byte-order mark (default: utf-8)",
    )
    .option("--delimiter <text>", "between cells, such as ; or tab")
    .addOption(
      new Option("--decimal <mark>", "the decimal mark").choices([
        "point",
        "comma",
      ]),
    )
    .option(
      "--header-row <n>",
      "the row that names the columns; 0 for none",
      wholeNumber,
    )
    .option("--no-validate", "take cases that fit no gene's schemas too")
    .option("--dry-run", "only show what would be imported")
    .action((path: string, options: Options) => importFile(cli, path, options));
}
