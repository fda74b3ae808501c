import type { InputOf, OutputOf } from "@rotifer/engine";
import { previewJson, splitSource } from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { chosenGene } from "../gene-folder.ts";
import type { Invocation } from "../invocation.ts";
import { readInput } from "../run-input.ts";
import { quote } from "../terminal/shell-words.ts";
import {
  bold,
  cyan,
  dim,
  green,
  linesOf,
  yellow,
  type Text,
} from "../terminal/text.ts";
import { wrapSkill, type SkillOptions } from "./wrap-skill.ts";

type Plan = OutputOf<"gene.previewWrap">;
type Wrapped = OutputOf<"gene.wrap">;

interface Options
  extends Omit<InputOf<"gene.wrap">, "name" | "input">, SkillOptions {
  input?: string;
  inputFile?: string;
  dryRun?: boolean;
}

const NOT_FOR_SKILLS = ["from", "input", "inputFile", "dryRun"];
const LONGEST_INPUT = 200;

/** A file is named from the current folder, and the engine names it from the project. */
function fromProject(from: string): string {
  const path = splitSource(from).module;
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? resolve(path) + from.slice(path.length) : from;
}

function headline({ name, kind, source, files }: Plan): Text {
  const kept = Object.keys(files).length > 0 ? "its code" : "all that it has";
  const done = source
    ? `wraps ${source.module}#${source.name}`
    : kind === "scaffold"
      ? "a new gene"
      : `keeps ${kept}`;
  return [bold(name), ": ", green(done)];
}

function describePlan(cli: Invocation, plan: Plan, more = {}): Text[] {
  const { dir, domain, files, schemasFrom, rival, adapt, notes } = plan;
  const schemas = {
    types: "from its types, which they follow",
    signature: "from its signature; edit them if that changes",
    rival: `those of its rival ${rival}`,
    phenotype: "as they were",
    nothing: "open; narrow them in phenotype.json",
  }[schemasFrom];
  const facts = Object.entries<string>({
    folder: cli.sources.pathOf(dir),
    files: Object.keys(files).join(", "),
    domain,
    schemas,
    ...more,
  }).filter(([, value]) => value !== "");
  const misfit = `the function does not fit these schemas; adapt ${cli.sources.pathOf(`${dir}/${"src/main.rs" in files ? "src/main.rs" : "index.ts"}`)}${rival ? ", or wrap it afresh with --own-schemas" : ""}:`;
  return [
    headline(plan),
    ...facts.map(([name, value]) => [dim(`  ${name.padEnd(9)}`), value]),
    ...(adapt.length > 0 ? [[yellow("to do"), `: ${misfit}`]] : []),
    ...adapt.map((one) => `  ${one}`),
    ...notes.map((note) => [yellow("note"), `: ${note}`]),
  ];
}

function describeWrapped(cli: Invocation, wrapped: Wrapped): Text[] {
  const { name, firstCase } = wrapped;
  if (!firstCase) return describePlan(cli, wrapped);
  const { input, expectedOutput } = firstCase;
  const answer =
    expectedOutput === undefined ? "" : ` gives ${previewJson(expectedOutput)}`;
  const text = JSON.stringify(input);
  const next =
    text.length > LONGEST_INPUT
      ? `rotifer test ${name}`
      : `rotifer run ${name} --input ${quote(text)}`;
  return [
    ...describePlan(cli, wrapped, { case: previewJson(input) + answer }),
    "",
    ["Try it: ", cyan(next)],
  ];
}

async function preview(
  cli: Invocation,
  request: InputOf<"gene.wrap">,
): Promise<void> {
  const plan = await cli.call("gene.previewWrap", request);
  const texts = Object.entries(plan.files).flatMap(([path, text]) => [
    bold(path),
    ...linesOf(text),
  ]);
  await cli.answer(plan, () =>
    cli.stdout.print([
      ...texts,
      ...describePlan(cli, plan),
      "Nothing was written.",
    ]),
  );
}

export function addWrap(program: Command, cli: Invocation): void {
  program
    .command("wrap")
    .description("make a gene of an existing function or skill")
    .argument("<gene>", "the gene's name, or its folder")
    .option(
      "--from <source>",
      "<file or package>#<export> (default: the function of the gene's name)",
    )
    .addOption(
      new Option("--from-skill <path>", "a SKILL.md, or its folder").conflicts([
        ...NOT_FOR_SKILLS,
        "fromClawhub",
      ]),
    )
    .addOption(
      new Option(
        "--from-clawhub <slug>",
        "a skill on ClawHub: [owner/]slug[@version]",
      ).conflicts(NOT_FOR_SKILLS),
    )
    .option("-d, --domain <domain>", "the domain in which it competes")
    .option("--fidelity <fidelity>", "Wrapped (the default), Hybrid or Native")
    .option("--own-schemas", "infer the schemas even if the domain has rivals")
    .option("--input <json>", "the input of its first case")
    .option(
      "--input-file <file>",
      "read that input from a file, or - for stdin",
    )
    .option("--dry-run", "show the files, and write nothing")
    .action(async (argument: string, options: Options) => {
      const name = await chosenGene(cli, argument);
      const { from, domain, fidelity, ownSchemas } = options;
      if ((options.fromSkill ?? options.fromClawhub) !== undefined)
        return wrapSkill(cli, { name, domain, fidelity, ownSchemas }, options);
      const request = {
        name,
        from: from && fromProject(from),
        domain,
        fidelity,
        ownSchemas,
        input: await readInput(cli, options),
      };
      if (options.dryRun) return preview(cli, request);
      const label = `Wrapping ${name}`;
      const wrapped = await cli.call("gene.wrap", request, { label });
      await cli.answer(wrapped, () =>
        cli.stdout.print(describeWrapped(cli, wrapped)),
      );
    });
}
