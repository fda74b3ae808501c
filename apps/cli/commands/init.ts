import { fail, type OutputOf, type Ranking } from "@rotifer/engine";
import { Option, type Command } from "commander";
import { basename, resolve } from "node:path";
import type { Invocation } from "../invocation.ts";
import { bold, cyan, dim, green } from "../terminal/text.ts";
import { nextSteps } from "../views/next-steps.ts";
import { showStandings } from "../views/standings.ts";

interface Options {
  genesis: boolean;
  sample?: boolean;
  domain?: string;
  fidelity?: string;
}

/** The first admitted gene that runs with no grant. */
async function geneToTry(
  cli: Invocation,
  rankings: Ranking[],
): Promise<OutputOf<"gene.inspect"> | undefined> {
  for (const { geneName } of rankings.filter(({ admitted }) => admitted)) {
    const gene = await cli.call("gene.inspect", { gene: geneName });
    const { network, fileSystem, env } = gene.phenotype ?? {};
    if (!network && !fileSystem && !env) return gene;
  }
  return undefined;
}

async function show(
  cli: Invocation,
  project: OutputOf<"project.init">,
): Promise<void> {
  const { root, created, kept, rankings } = project;
  cli.stdout.print([
    ["The project in ", bold(root), " is ready."],
    ...created.map((path) => [green("  created  "), path]),
    ...kept.map((path) => [dim("  kept     "), path]),
    "",
    bold("Arena"),
  ]);
  showStandings(cli, project);

  const gene = await geneToTry(cli, rankings);
  cli.stdout.print([
    "",
    bold("Next steps"),
    ...nextSteps(root, gene).map((step) => ["  ", cyan(step)]),
  ]);
}

async function init(
  cli: Invocation,
  dir: string | undefined,
  { genesis, sample, domain, fidelity }: Options,
): Promise<void> {
  const { namedProject } = cli;
  if (dir && namedProject && resolve(dir) !== namedProject) {
    fail("bad-argument", `${dir} and --project are different folders`, {
      hint: "name the folder once",
    });
  }
  const contents = sample ? "sample" : genesis ? "genesis" : "empty";
  const project = await cli.call(
    "project.init",
    { dir: dir ?? namedProject ?? ".", contents, domain, fidelity },
    { label: "Making the project" },
  );
  cli.namedProject = project.root;
  if (domain !== undefined && domain !== project.defaultDomain) {
    cli.stderr.print([
      `--domain was not applied: rotifer.json was there already, with the domain ${project.defaultDomain}.`,
    ]);
  }
  if (
    fidelity !== undefined &&
    !project.created.some((path) => basename(path) === "hello-world")
  ) {
    cli.stderr.print([
      "--fidelity was not applied: it is for hello-world, which was not made.",
    ]);
  }
  await cli.answer(project, () => show(cli, project));
}

export function addInit(program: Command, cli: Invocation): void {
  program
    .command("init")
    .description("make a project of a folder, overwriting nothing")
    .argument("[dir]", "a new or existing folder (default: this one)")
    .option("--no-genesis", "start with no genes")
    .addOption(
      new Option(
        "--sample",
        "start with three rivals and their suite",
      ).conflicts("genesis"),
    )
    .option("--domain <domain>", "the domain of new genes (default: general)")
    .option(
      "--fidelity <fidelity>",
      "that of hello-world: Wrapped, Hybrid or Native",
    )
    .action((dir: string | undefined, options: Options) =>
      init(cli, dir, options),
    );
}
