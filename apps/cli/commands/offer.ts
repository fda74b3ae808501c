import { fail, type OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { table, type Column } from "../terminal/table.ts";
import { yellow } from "../terminal/text.ts";

type Offers = OutputOf<"offer.list">;

interface Options {
  genes?: string[];
  champions?: string[];
  agents?: string[];
  withdraw?: boolean;
}

const KINDS = ["gene", "champion", "agent"] as const;

const COLUMNS: Column<Offers["tools"][number]>[] = [
  { title: "Tool", cell: ({ toolName }) => toolName },
  { title: "Runs", cell: ({ kind, name }) => `${kind} ${name}` },
  {
    title: "Not shown, because",
    whenNarrow: "cut",
    cell: ({ error }) => (error ? yellow(error.message) : ""),
  },
];

async function offer(cli: Invocation, options: Options): Promise<Offers> {
  const named = KINDS.flatMap((kind) =>
    (options[`${kind}s`] ?? []).map((name) => ({ kind, name })),
  );
  if (options.withdraw && named.length === 0) {
    fail("bad-argument", "nothing was named to withdraw", {
      hint: "add --genes, --champions or --agents",
    });
  }
  for (const one of named)
    await cli.call("offer.set", { ...one, offered: !options.withdraw });
  return cli.call("offer.list", {});
}

export function addOffer(program: Command, cli: Invocation): void {
  program
    .command("offer")
    .description("give genes or agents MCP tools of their own, and list those")
    .option("-g, --genes <names...>", "genes to offer")
    .option("-c, --champions <domains...>", "domains whose champion to offer")
    .option("-a, --agents <names...>", "agents to offer")
    .option("--withdraw", "stop offering those instead")
    .action(async (options: Options) => {
      const offers = await offer(cli, options);
      await cli.answer(offers, () =>
        cli.stdout.print(
          offers.tools.length > 0
            ? table(COLUMNS, offers.tools, cli.stdout.width())
            : [
                "Nothing has a tool of its own; run_gene reaches every gene. Offer one with --genes, --champions or --agents.",
              ],
        ),
      );
    });
}
