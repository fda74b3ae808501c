import { isApiFile, type OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { InvalidArgumentError, type Command } from "commander";
import { resolve } from "node:path";
import type { Invocation } from "../invocation.ts";
import { table, type Column } from "../terminal/table.ts";
import { dim, yellow, type Text } from "../terminal/text.ts";

export interface Choices {
  name?: string;
  server?: string;
  serverVariable?: Record<string, string>;
  auth?: string;
}

interface Reading {
  openapi?: string[];
  refresh?: boolean;
}

const OPERATIONS: Column<OutputOf<"api.operations">["operations"][number]>[] = [
  { title: "Operation", cell: ({ id }) => id },
  {
    title: "Request",
    whenNarrow: "drop",
    cell: ({ method, path }) => dim(`${method} ${path}`),
  },
  {
    title: "Summary",
    whenNarrow: "cut last",
    cell: ({ summary, deprecated, problem }) =>
      problem
        ? yellow(`cannot be imported: ${problem}`)
        : `${summary}${deprecated ? " (deprecated)" : ""}`,
  },
];

const DOCUMENTS: Column<OutputOf<"api.list">["added"][number]>[] = [
  { title: "Title", whenNarrow: "cut", cell: ({ title }) => title },
  { title: "Document", cell: ({ source }) => source },
  { title: "Server", whenNarrow: "drop", cell: ({ server = "" }) => server },
];

export const STATUSES = {
  added: "Added",
  refreshed: "Refreshed",
  unchanged: "Unchanged:",
  kept: "Kept, since it was edited:",
};

/** A file is named from where the command is typed, and not from the project. */
export function sourceOf(text: string): string {
  return isApiFile(text) && !text.startsWith("~") ? resolve(text) : text;
}

function reading(command: Command): Command {
  return command
    .option(
      "--openapi <file or url>",
      "a document; may be repeated (default: Rocket.Chat's)",
      (text: string, earlier: string[] = []) => [...earlier, sourceOf(text)],
    )
    .option("--refresh", "download again, even within a day");
}

function serverVariable(
  text: string,
  earlier: Record<string, string> = {},
): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError("It must look like region=eu.");
  return { ...earlier, [name]: value };
}

export function choosing(command: Command): Command {
  return command
    .option("--server <url>", "the base address, in place of the document's")
    .option(
      "--server-variable <name=value>",
      "for the document's server; may be repeated",
      serverVariable,
    )
    .option("--name <name>", "starts the names of its genes and variables")
    .option(
      "--auth <scheme>",
      "a security scheme of the document's, bearer or none",
    );
}

function warn(cli: Invocation, warnings: string[]): void {
  cli.stderr.print(warnings.map((text) => [yellow("warning: "), text]));
}

function describeImport({
  genes,
  skipped,
  addresses,
  variables,
}: OutputOf<"api.import">): Text[] {
  const [first] = genes;
  return [
    ...genes.map(({ gene, status }) => `${STATUSES[status]} ${gene}`),
    ...skipped.map(({ operation, reason }) =>
      yellow(`Skipped ${operation}: ${reason}`),
    ),
    "",
    ...addresses.map(({ variable, address }): Text => [
      variable,
      dim(`  The base address: ${address} unless set.`),
    ]),
    ...variables.map(({ name, description }): Text => [
      name,
      dim(`  ${description}`),
    ]),
    ...(first
      ? [
          "",
          `Set a variable with \`rotifer secret set <NAME>\`, and allow a gene with \`rotifer grant ${first.gene}\`.`,
        ]
      : []),
  ];
}

function addOperationCommands(api: Command, cli: Invocation): void {
  const label = "Reading the documents";
  reading(api.command("list"))
    .description("list an API's operations")
    .argument("[words...]", "only those with all these words")
    .action(async (words: string[], { openapi, refresh }: Reading) => {
      const listing = await cli.call(
        "api.operations",
        { documents: openapi, refresh, search: words.join(" ") },
        { label },
      );
      await cli.answer(listing, () => {
        cli.stdout.print(
          listing.operations.length > 0
            ? table(OPERATIONS, listing.operations, cli.stdout.width())
            : ["No operation was found."],
        );
        warn(cli, listing.warnings);
      });
    });

  choosing(reading(api.command("import")))
    .description("make a gene of each of these operations")
    .argument("[operations...]", "their ids, as `api list` shows them")
    .option("--all", "every operation that can be imported")
    .action(
      async (
        ids: string[],
        options: Reading & Choices & { all?: boolean },
        command: Command,
      ) => {
        const { openapi, all = false, serverVariable, ...rest } = options;
        if (all === ids.length > 0)
          command.error("error: name some operations, or else give --all");
        const imported = await cli.call(
          "api.import",
          {
            ...rest,
            documents: openapi,
            operations: all ? "all" : ids,
            variables: serverVariable,
          },
          { label },
        );
        await cli.answer(imported, () => {
          cli.stdout.print(describeImport(imported));
          warn(cli, imported.warnings);
        });
      },
    );
}

function addDocumentCommands(api: Command, cli: Invocation): void {
  choosing(api.command("add"))
    .description("remember a document, for the window and for assistants")
    .argument("<document>", "a file, an address, or rocketchat", sourceOf)
    .action(async (source: string, { serverVariable, ...rest }: Choices) => {
      const added = await cli.call(
        "api.add",
        { ...rest, source, variables: serverVariable },
        { label: "Reading the document" },
      );
      await cli.answer(added, () => {
        cli.stdout.print([
          `Added ${added.title}, with ${countOf(added.operations, "operation")}.`,
        ]);
        warn(cli, added.warnings);
      });
    });

  api
    .command("remove")
    .description("forget a document; its genes stay")
    .argument("<document>", "as it was added", sourceOf)
    .action(async (source: string) => {
      const removed = await cli.call("api.remove", { source });
      await cli.answer(removed, () =>
        cli.stdout.print([`Removed ${removed.source}.`]),
      );
    });

  api
    .command("documents")
    .description("list the documents that you have added")
    .action(async () => {
      const listing = await cli.call("api.list", {});
      await cli.answer(listing, () =>
        cli.stdout.print(
          listing.added.length > 0
            ? table(DOCUMENTS, listing.added, cli.stdout.width())
            : ["There are none. Add one with `rotifer api add`."],
        ),
      );
    });
}

export function addApi(program: Command, cli: Invocation): void {
  const api = program
    .command("api")
    .description("make genes of an HTTP API's operations");
  addOperationCommands(api, cli);
  addDocumentCommands(api, cli);
}
