import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { bold, dim, type Text } from "../terminal/text.ts";
import { rankingTable } from "../views/standings.ts";

type Tryout = OutputOf<"gene.try">;

const MOST_SHOWN = 5;

function describeCases(
  title: string,
  { count, first }: Tryout["failed"],
): Text[] {
  if (count === 0) return [];
  return [
    "",
    title,
    ...first
      .slice(0, MOST_SHOWN)
      .map(({ name, inputPreview, message }) => [
        `  ${name}  `,
        dim(message ?? inputPreview),
      ]),
    ...(count > MOST_SHOWN ? [dim(`  and ${count - MOST_SHOWN} more`)] : []),
  ];
}

function describeTryout(tryout: Tryout, width: number): Text[] {
  const { standing, suitePath, rankings, summary, gained, failed } = tryout;
  return [
    [
      bold(standing.geneName),
      dim(`  on the ${countOf(standing.total, "case")} of ${suitePath}`),
    ],
    ...rankingTable(rankings, width),
    ...describeCases(
      `It passes ${countOf(gained.count, "case")} that your best gene fails:`,
      gained,
    ),
    ...describeCases(`It fails ${countOf(failed.count, "case")}:`, failed),
    "",
    summary,
    dim(
      `Nothing was written. To keep it: rotifer install ${standing.geneName}`,
    ),
  ];
}

export function addTry(program: Command, cli: Invocation): void {
  program
    .command("try")
    .description(
      "rank a published or shipped gene among yours, without installing it",
    )
    .argument("<gene>", "a name, @owner/name[@version], shipped:name or an id")
    .option(
      "-d, --domain <domain>",
      "on this domain's suite, in place of its own",
    )
    .action(async (gene: string, { domain }: { domain?: string }) => {
      const tryout = await cli.call(
        "gene.try",
        { gene, domain },
        { label: `Trying ${gene}` },
      );
      await cli.answer(tryout, () =>
        cli.stdout.print(describeTryout(tryout, cli.stdout.width())),
      );
    });
}
