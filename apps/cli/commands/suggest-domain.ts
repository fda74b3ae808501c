import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { numberColumn, table, type Column } from "../terminal/table.ts";
import { dim } from "../terminal/text.ts";
import { answerInPart, oneLine } from "../views/found-genes.ts";

export function addSuggestDomain(program: Command, cli: Invocation): void {
  program
    .command("suggest-domain")
    .description("find the domains that suit a job")
    .argument("<words...>", "what the gene does")
    .action(async (words: string[]) => {
      const found = await cli.call("domain.suggest", {
        description: words.join(" "),
      });
      const { suggestions } = found;
      const columns: Column<(typeof suggestions)[number]>[] = [
        {
          title: "Domain",
          whenNarrow: "cut last",
          cell: ({ domain }) => domain,
        },
        numberColumn("Genes", ({ geneCount }) => geneCount),
        { title: "In", cell: ({ origins }) => origins.join(", ") },
        {
          title: "For example",
          whenNarrow: "cut",
          cell: ({ description }) => dim(oneLine(description)),
        },
      ];
      await answerInPart(cli, found, suggestions.length, () =>
        suggestions.length > 0
          ? table(columns, suggestions, cli.stdout.width())
          : ["No domain fits. Start one, with a name such as text.slug."],
      );
    });
}
