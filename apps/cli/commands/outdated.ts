import type { OutputOf } from "@rotifer/engine";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { quote } from "../terminal/shell-words.ts";
import { table, type Column } from "../terminal/table.ts";
import { dim, yellow, type Text } from "../terminal/text.ts";

type Update = OutputOf<"install.updates">["genes"][number];

const STATES: Record<Update["state"], Text> = {
  current: dim("up to date"),
  outdated: "",
  unpublished: yellow("no longer offered"),
  "other-registry": dim("from another registry"),
};

const COLUMNS: Column<Update>[] = [
  { title: "Gene", whenNarrow: "cut last", cell: ({ name }) => name },
  { title: "Owner", whenNarrow: "drop", cell: ({ owner }) => owner },
  { title: "Installed", whenNarrow: "cut", cell: ({ version }) => version },
  {
    title: "Latest",
    whenNarrow: "cut",
    cell: ({ latest, state }) => latest?.version ?? STATES[state],
  },
  {
    title: "Changelog",
    whenNarrow: "cut",
    cell: ({ latest }) => latest?.changelog ?? "",
  },
];

function upgradeCommand({ name, publishedName, latest }: Update): string[] {
  if (!latest) return [];
  const alias = name === publishedName ? "" : ` --as ${name}`;
  return [`rotifer install ${quote(latest.reference)}${alias} --force`];
}

export function addOutdated(program: Command, cli: Invocation): void {
  program
    .command("outdated")
    .description("check for later versions of the installed genes")
    .action(async () => {
      const updates = await cli.call("install.updates", {});
      const { genes } = updates;
      const commands = genes.flatMap(upgradeCommand);
      await cli.answer(updates, () =>
        cli.stdout.print(
          genes.length === 0
            ? ["No gene of this project was installed from a registry."]
            : [
                ...table(COLUMNS, genes, cli.stdout.width()),
                ...(commands.length > 0 ? ["", ...commands] : []),
              ],
        ),
      );
    });
}
