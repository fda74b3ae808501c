import { Option, type Command } from "commander";
import { chosenGene } from "../gene-folder.ts";
import type { Invocation } from "../invocation.ts";
import { quote } from "../terminal/shell-words.ts";
import { bold, cyan } from "../terminal/text.ts";

interface Options {
  domain?: string;
  copy?: string;
}

async function create(
  cli: Invocation,
  name: string,
  { domain, copy }: Options,
): Promise<{ name: string; dir: string }> {
  if (copy !== undefined) {
    const gene = await chosenGene(cli, copy);
    return cli.call("gene.createRival", { gene, name });
  }
  return cli.call("gene.create", { name, domain });
}

export function addNew(program: Command, cli: Invocation): void {
  program
    .command("new")
    .description("make a gene to fill in, or a rival to improve on")
    .argument("<gene>", "its name, such as slug-fast")
    .option(
      "-d, --domain <domain>",
      "the job that it does; it takes the schemas of its rivals there",
    )
    .addOption(
      new Option("--copy <gene>", "start as a copy of this gene").conflicts(
        "domain",
      ),
    )
    .action(async (name: string, options: Options) => {
      const created = await create(cli, name, options);
      await cli.answer(created, async () => {
        const { sampleInput } = await cli.call("gene.inspect", { gene: name });
        const input = quote(JSON.stringify(sampleInput ?? {}));
        cli.stdout.print([
          ["Made ", bold(cli.sources.pathOf(created.dir)), ". Edit it, then:"],
          ["  ", cyan(`rotifer run ${name} --input ${input}`)],
          ["  ", cyan(`rotifer test ${name}`)],
        ]);
      });
    });
}
