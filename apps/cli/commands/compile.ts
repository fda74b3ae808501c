import type { InputOf, OutputOf } from "@rotifer/engine";
import {
  countOf,
  formatBytes,
  formatDuration,
} from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { chosenGene, impliedGene } from "../gene-folder.ts";
import type { Invocation } from "../invocation.ts";
import { table, type Column } from "../terminal/table.ts";
import { bold, dim, green, yellow } from "../terminal/text.ts";
import { artifactLines } from "../views/artifact.ts";
import { fromHere } from "../views/sources.ts";
import { checkGenes } from "./compile-check.ts";

type Compiled = OutputOf<"gene.compile">;
type Request = Omit<InputOf<"gene.compile">, "gene"> & { verbose?: boolean };

function effortOf({ compileMs }: Compiled): string {
  return compileMs === null
    ? "up to date"
    : `compiled in ${formatDuration(compileMs)}`;
}

const COLUMNS: Column<Compiled>[] = [
  { title: "Gene", whenNarrow: "cut last", cell: ({ geneName }) => geneName },
  { title: "Size", align: "right", cell: ({ size }) => formatBytes(size) },
  { title: "Result", cell: effortOf },
  {
    title: "Artifact",
    whenNarrow: "drop",
    cell: ({ path }) => dim(fromHere(path)),
  },
];

async function compileOne(
  cli: Invocation,
  gene: string,
  { verbose, ...request }: Request,
): Promise<void> {
  const compiled = await cli.call(
    "gene.compile",
    { gene, ...request },
    { label: `Compiling ${gene}` },
  );
  const contents = verbose
    ? await cli.call("gene.artifact", { gene })
    : undefined;
  const { path, size, sha256, irHash, packages, component } = compiled;
  const facts = Object.entries({
    artifact: fromHere(path),
    size: formatBytes(size),
    sha256,
    irHash,
    packages: packages.join(", "),
    component: component ? fromHere(component) : "",
  }).filter(([, value]) => value !== "");
  await cli.answer({ ...contents, ...compiled }, () =>
    cli.stdout.print([
      [bold(gene), ": ", green(effortOf(compiled))],
      ...facts.map(([name, value]) => [dim(`  ${name.padEnd(10)}`), value]),
      ...(contents ? artifactLines(contents, cli.stdout.width()) : []),
      ...compiled.notes.map((note) => [yellow("note"), `: ${note}`]),
    ]),
  );
}

async function compileAll(cli: Invocation): Promise<void> {
  const result = await cli.call("gene.compileAll", {});
  const { genes, problems } = result;
  await cli.answer(cli.withFailure(result, problems[0]?.error), () => {
    if (genes.length > 0)
      cli.stdout.print(table(COLUMNS, genes, cli.stdout.width()));
    else if (problems.length === 0)
      cli.stdout.print(["There are no genes to compile."]);
    if (problems.length === 0) return;
    for (const { error } of problems) {
      cli.stderr.print([""]);
      cli.complain(error);
    }
    const names = problems.map(({ geneName, path }) => geneName ?? path);
    cli.stderr.print([
      "",
      `${countOf(names.length, "gene")} did not compile: ${names.join(", ")}`,
    ]);
  });
}

export function addCompile(program: Command, cli: Invocation): void {
  program
    .command("compile")
    .description("compile genes to gene.ir.wasm")
    .argument("[gene]", "default: the gene of this folder, else all")
    .option("--wasm <file>", "use this module or component as the gene's code")
    .option("--verbose", "list its sections, imports and size by package")
    .addOption(
      new Option("--lang <lang>", "fail unless it is made from this").choices([
        "ts",
        "rust",
        "wasm",
      ]),
    )
    .addOption(
      new Option("--target <target>", "also export it as a component").choices([
        "gene",
        "component",
      ]),
    )
    .addOption(
      new Option(
        "--engine <engine>",
        "the JavaScript engine to build in",
      ).choices(["quickjs", "javy"]),
    )
    .addOption(
      new Option(
        "--check",
        "only find whether it compiles, and write nothing",
      ).conflicts(["wasm", "lang", "target", "engine", "verbose"]),
    )
    .action(
      async (
        name: string | undefined,
        { check, ...request }: Request & { check?: boolean },
      ) => {
        if (check) return checkGenes(cli, await impliedGene(cli, name));
        // Each option is about one gene.
        const gene =
          Object.keys(request).length === 0
            ? await impliedGene(cli, name)
            : await chosenGene(cli, name);
        await (gene === undefined
          ? compileAll(cli)
          : compileOne(cli, gene, request));
      },
    );
}
