import type { InputOf, OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { positiveInteger } from "../option-values.ts";
import { table, type Column } from "../terminal/table.ts";
import { dim } from "../terminal/text.ts";
import { noteUnwrapped, warnOf } from "../views/problems.ts";

type Listing = OutputOf<"gene.list">;
type Filter = InputOf<"gene.list">;

const COLUMNS: Column<Listing["genes"][number]>[] = [
  { title: "Gene", whenNarrow: "cut last", cell: ({ name }) => name },
  { title: "Domain", whenNarrow: "cut last", cell: ({ domain }) => domain },
  { title: "Fidelity", whenNarrow: "drop", cell: ({ fidelity }) => fidelity },
  { title: "Version", whenNarrow: "drop", cell: ({ version }) => version },
  {
    title: "Description",
    whenNarrow: "cut",
    cell: ({ description }) => dim(description.replace(/\s+/g, " ")),
  },
];

async function show(
  cli: Invocation,
  listing: Listing,
  filter: Filter,
): Promise<void> {
  const { genes, problems } = listing;
  const nothing =
    filter.domain || filter.fidelity
      ? "No gene matches."
      : "There are no genes. Make one with `rotifer new <name>`, or add samples with `rotifer init --sample`.";
  cli.stdout.print(
    genes.length > 0 ? table(COLUMNS, genes, cli.stdout.width()) : [nothing],
  );
  warnOf(cli, problems);
  await noteUnwrapped(cli);
}

export function addList(program: Command, cli: Invocation): void {
  program
    .command("list")
    .description("list the project's genes")
    .option("-d, --domain <domain>", "only this domain and those under it")
    .option("--fidelity <fidelity>", "only Wrapped, Hybrid or Native genes")
    .option("--top <n>", "at most this many", positiveInteger)
    .action(async (filter: Filter) => {
      const listing = await cli.call("gene.list", filter);
      await cli.answer(listing, () => show(cli, listing, filter));
    });
}
