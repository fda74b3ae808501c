import type { Finding, OutputOf } from "@rotifer/engine";
import { countOf, formatScore } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { geneAt, geneNames } from "../gene-folder.ts";
import type { Invocation } from "../invocation.ts";
import {
  bold,
  cyan,
  dim,
  green,
  red,
  yellow,
  type Text,
} from "../terminal/text.ts";
import { fromHere } from "../views/sources.ts";

type Scan = OutputOf<"safety.scanGene">;

interface Scanned {
  scan: Scan;
  /** A finding's file, as a path that works from the current folder. */
  pathOf(file: string): string;
}

const GRADE_COLOURS = { A: green, B: yellow, C: red, D: red };

/** A gene of the project, by its name or its folder, if the target is one. */
async function geneFor(
  cli: Invocation,
  target: string | undefined,
): Promise<string | undefined> {
  if (cli.project === undefined) return undefined;
  if (target === undefined) return geneAt(cli, ".");
  if ((await geneNames(cli)).includes(target)) return target;
  const gene = await geneAt(cli, target);
  // A file or folder inside a gene is scanned alone.
  const isInside = gene === (await geneAt(cli, dirname(resolve(target))));
  return isInside ? undefined : gene;
}

async function scanTarget(
  cli: Invocation,
  target: string | undefined,
): Promise<Scanned> {
  const gene = await geneFor(cli, target);
  const options = { label: "Scanning" };
  if (gene !== undefined) {
    const scan = await cli.call("safety.scanGene", { gene }, options);
    return { scan, pathOf: (file) => cli.sources.pathOf(file) };
  }
  const path = target ?? cli.namedProject ?? ".";
  const scan = await cli.call("safety.scanPath", { path }, options);
  const folder = resolve(statSync(path).isDirectory() ? path : dirname(path));
  return { scan, pathOf: (file) => fromHere(join(folder, file)) };
}

function describeFinding(finding: Finding, path: string): Text[] {
  const { severity, rule, message, line, column, snippet } = finding;
  const colour = severity === "MEDIUM" ? yellow : red;
  return [
    bold([colour(`${severity}[${rule}]`), `: ${message}`]),
    [cyan(" --> "), `${path}:${line}:${column}`],
    [cyan("  | "), snippet],
    "",
  ];
}

function describeScan({ scan, pathOf }: Scanned): Text[] {
  const { skill_id, grade, safety, findings, libraryFindings, stats } = scan;
  const amounts = [
    countOf(findings.length, "finding"),
    countOf(stats.files_scanned, "file"),
    countOf(stats.lines_of_code, "line"),
  ];
  const inLibraries = [
    bold("In bundled packages, and not counted:"),
    "",
    ...libraryFindings.flatMap((found) => describeFinding(found, found.file)),
  ];
  return [
    ...findings.flatMap((found) => describeFinding(found, pathOf(found.file))),
    ...(libraryFindings.length > 0 ? inLibraries : []),
    [
      bold([`${skill_id}: `, GRADE_COLOURS[grade](`grade ${grade}`)]),
      `, V(g) ${formatScore(safety)}`,
      dim(` (${amounts.join(", ")})`),
    ],
    ...(scan.importsOnly
      ? [
          dim(
            "It runs a compiled module, of which only the imports were judged.",
          ),
        ]
      : []),
  ];
}

export function addVg(program: Command, cli: Invocation): void {
  program
    .command("vg")
    .description("scan source code for unsafe calls, and grade it")
    .argument("[target]", "a gene, a file or a folder (default: this folder)")
    .option("--id <id>", "what to call it in the report")
    .option("--all", "scan every folder and not only src/, as is the default")
    .action(async (target: string | undefined, { id }: { id?: string }) => {
      const found = await scanTarget(cli, target);
      const scan = { ...found.scan, skill_id: id ?? found.scan.skill_id };
      await cli.answer(scan, () =>
        cli.stdout.print(describeScan({ ...found, scan })),
      );
    });
}
