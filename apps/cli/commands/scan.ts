import type { OutputOf } from "@rotifer/engine";
import {
  countOf,
  formatSignature,
  geneNameFor,
} from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { join, resolve } from "node:path";
import type { Invocation } from "../invocation.ts";
import { quote } from "../terminal/shell-words.ts";
import { table } from "../terminal/table.ts";
import { bold, cyan, dim, yellow, type Text } from "../terminal/text.ts";
import { fromHere } from "../views/sources.ts";

type Scan = OutputOf<"code.scan">;
type Found = Scan["functions"][number];

interface Options {
  skills?: boolean;
  skillsPath?: string;
}

function pathOf({ folder }: Scan, file: string): string {
  return fromHere(join(folder, file));
}

function describeFunctions(scan: Scan, width: number): Text[] {
  const { functions, filesScanned } = scan;
  const total = `${countOf(functions.length, "function")} in ${countOf(filesScanned, "file")}`;
  const first =
    functions.find(({ name }) => name !== "express") ?? functions[0];
  if (!first) return [total];
  const gene = geneNameFor(first.localName ?? first.name);
  const from = quote(`${pathOf(scan, first.file)}#${first.name}`);
  return [
    ...table<Found>(
      [
        {
          title: "Function",
          cell: ({ name, localName }) =>
            name === "default" && localName ? `default (${localName})` : name,
          whenNarrow: "cut last",
        },
        {
          title: "Place",
          cell: ({ file, line }) => `${pathOf(scan, file)}:${line}`,
        },
        {
          title: "Signature",
          cell: (found) => dim(formatSignature(found, found.language)),
          whenNarrow: "cut",
        },
      ],
      functions,
      width,
    ),
    "",
    bold(total),
    ["To make a gene of one: ", cyan(`rotifer wrap ${gene} --from ${from}`)],
  ];
}

function describeSkills(scan: Scan, width: number): Text[] {
  const total = countOf(scan.skills.length, "skill");
  const [first] = scan.skills;
  if (!first) return [total];
  const command = `rotifer wrap ${geneNameFor(first.name)} --from-skill ${quote(pathOf(scan, first.file))}`;
  return [
    ...table<Scan["skills"][number]>(
      [
        { title: "Skill", cell: ({ name }) => name, whenNarrow: "cut last" },
        { title: "File", cell: ({ file }) => pathOf(scan, file) },
        {
          title: "Description",
          cell: ({ description }) => dim(description.replace(/\s+/g, " ")),
          whenNarrow: "cut",
        },
      ],
      scan.skills,
      width,
    ),
    "",
    bold(total),
    ["To make a gene of one: ", cyan(command)],
  ];
}

export function addScan(program: Command, cli: Invocation): void {
  program
    .command("scan")
    .description("find functions or skills that could become genes")
    .argument("[path]", "a file or a folder (default: this folder)")
    .option("--skills", "find SKILL.md files instead")
    .option("--skills-path <dir>", "find SKILL.md files in this folder only")
    .action(async (target: string | undefined, options: Options) => {
      const { skillsPath } = options;
      const skills = options.skills === true || skillsPath !== undefined;
      const path = resolve(
        target ?? cli.namedProject ?? ".",
        skillsPath ?? ".",
      );
      const scan = await cli.call(
        "code.scan",
        { path, skills },
        { label: "Scanning" },
      );
      await cli.answer(scan, () => {
        const describe = skills ? describeSkills : describeFunctions;
        cli.stdout.print(describe(scan, cli.stdout.width()));
        cli.stderr.print(
          scan.skipped.map(({ file, why }) => [
            yellow("skipped"),
            ` ${pathOf(scan, file)}: ${why}`,
          ]),
        );
      });
    });
}
