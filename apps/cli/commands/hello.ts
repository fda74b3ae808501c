import {
  decodeText,
  fail,
  isJsonObject,
  readBytes,
  type JsonObject,
  type OutputOf,
} from "@rotifer/engine";
import { Option, type Command } from "commander";
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { ExitCode, type Invocation } from "../invocation.ts";
import { readInput, readStdin } from "../run-input.ts";
import { hasTerminal } from "../terminal/prompts.ts";
import { bold, dim, green, linesOf } from "../terminal/text.ts";
import { grant } from "./grant.ts";

interface Options {
  template: string;
  input?: string;
  file?: string;
  dir?: string;
  verbose?: boolean;
  listTemplates?: boolean;
}

type Template = OutputOf<"template.list">["templates"][number];

/** A gene's paths start at the project, and the user's at the current folder. */
async function pathInProject(cli: Invocation, path: string): Promise<string> {
  const { root } = await cli.call("project.info", {});
  if (!existsSync(path)) noSuchPath(path);
  return (
    relative(root, realpathSync.native(resolve(path))).replaceAll(sep, "/") ||
    "."
  );
}

function noSuchPath(path: string): never {
  return fail("not-found", `there is no file or folder ${path}`, {
    hint: "give a path from the current folder",
  });
}

async function fieldsFromPath(
  cli: Invocation,
  { id, pathField, textField }: Template,
  { file, dir }: Options,
): Promise<JsonObject> {
  const path = file ?? dir;
  if (path === undefined) return {};
  if (pathField) return { [pathField]: await pathInProject(cli, path) };
  if (!textField || file === undefined)
    fail("bad-argument", `${id} takes no folder`, { hint: "use --file" });
  return {
    [textField]: decodeText(readBytes(file, file) ?? noSuchPath(file), file),
  };
}

async function inputFor(
  cli: Invocation,
  template: Template,
  options: Options,
): Promise<JsonObject> {
  const given = (await readInput(cli, options)) ?? {};
  if (!isJsonObject(given)) {
    fail("bad-argument", "--input must be an object", {
      hint: `such as ${JSON.stringify(template.example)}`,
    });
  }
  const input = { ...given, ...(await fieldsFromPath(cli, template, options)) };
  const { textField, example } = template;
  if (textField && !(textField in input) && !process.stdin.isTTY) {
    const piped = decodeText(await readStdin(cli.signal), "<stdin>");
    if (piped.trim()) input[textField] = piped;
  }
  if (Object.keys(input).length > 0) return input;
  if (Object.keys(example).length > 0)
    cli.stderr.print([
      dim(`With no input, this runs on ${JSON.stringify(example)}`),
    ]);
  return example;
}

function show(
  cli: Invocation,
  run: OutputOf<"agent.run">,
  isVerbose: boolean,
): void {
  if (!run.ok) return cli.complain(run.error);
  const report = isJsonObject(run.output) && !isVerbose && run.output.report;
  const text =
    typeof report === "string" ? report : JSON.stringify(run.output, null, 2);
  cli.stdout.print(linesOf(text.trimEnd()));
}

async function offerGrants(cli: Invocation, name: string): Promise<void> {
  const { problems } = await cli.call(
    "agent.check",
    { name },
    { label: `Checking ${name}` },
  );
  for (const { type, gene } of problems)
    if (type === "not-granted" && gene) await grant(cli, gene, {});
}

async function hello(cli: Invocation, options: Options): Promise<void> {
  const { templates } = await cli.call("template.list", {});
  if (options.listTemplates) {
    const width = Math.max(...templates.map(({ id }) => id.length)) + 2;
    return cli.answer({ templates }, () =>
      cli.stdout.print(
        templates.map(({ id, description }) => [
          bold(id.padEnd(width)),
          description,
        ]),
      ),
    );
  }
  const template =
    templates.find(({ id }) => id === options.template) ??
    fail(
      "bad-argument",
      `there is no template ${JSON.stringify(options.template)}`,
      {
        hint: `the templates are ${templates.map(({ id }) => id).join(", ")}`,
      },
    );
  const input = await inputFor(cli, template, options);
  const { name, created } = await cli.call("template.use", {
    template: template.id,
    name: `hello-${template.id}`,
    reuse: true,
  });
  cli.stderr.print(created.map((path) => [green("created  "), path]));
  if (hasTerminal() && !cli.json) await offerGrants(cli, name);
  const run = await cli.call(
    "agent.run",
    { name, input },
    { label: `Running ${name}` },
  );
  if (!run.ok) cli.exitCode = ExitCode.failure;
  await cli.answer({ agent: name, ...run }, () =>
    show(cli, run, options.verbose ?? false),
  );
}

export function addHello(program: Command, cli: Invocation): void {
  program
    .command("hello")
    .description("make an agent from a template, and run it")
    .option("--template <id>", "the template", "quality-advisor")
    .option("--input <json>", "the input (default: piped text, or an example)")
    .option("--file <path>", "the file to work on")
    .addOption(
      new Option("--dir <path>", "the folder to work on").conflicts("file"),
    )
    .option("--verbose", "print the whole output, not only its report")
    .option("--list-templates", "list the templates")
    .action((options: Options) => hello(cli, options));
}
