import type { OutputOf } from "@rotifer/engine";
import type { Invocation } from "../invocation.ts";
import { quote } from "../terminal/shell-words.ts";
import { table, type Column } from "../terminal/table.ts";
import { bold, dim, green, red, yellow, type Text } from "../terminal/text.ts";

type Connection = OutputOf<"connect.list">["clients"][number];
type Preview = OutputOf<"connect.preview">;

function stateOf({ state, isInstalled, project, missing }: Connection): Text {
  switch (state) {
    case "connected":
      return green("connected");
    case "other-project":
      return yellow(`connected to ${project}`);
    case "other-command":
      return missing
        ? red("its program is gone")
        : yellow("starts another copy");
    case "unreadable":
      return red("unreadable");
    case "not-connected":
      return isInstalled ? "not connected" : dim("client not found");
  }
}

const COLUMNS: Column<Connection>[] = [
  { title: "Client", cell: ({ client }) => client },
  { title: "Scope", cell: ({ scope }) => scope },
  { title: "State", whenNarrow: "cut last", cell: stateOf },
  { title: "Tools", whenNarrow: "drop", cell: ({ tools }) => tools ?? "" },
  { title: "File", whenNarrow: "cut", cell: ({ path }) => dim(path) },
];

export function showConnections(cli: Invocation, clients: Connection[]): void {
  cli.stdout.print([
    ...table(COLUMNS, clients, cli.stdout.width()),
    "",
    "Run `rotifer connect <client>`, or for any other client `rotifer connect --print`.",
  ]);
  for (const { error } of clients) if (error) cli.complain(error, "warning");
}

function lineOf({ command, args }: Preview["after"]): string {
  return [command, ...args].map(quote).join(" ");
}

export function describePreview(preview: Preview): Text[] {
  const { change, path, key, title, scope, before, after, kept } = preview;
  const headings = {
    "create-file": ["Create ", bold(path), `, with ${key}:`],
    add: [`Add ${key} to `, bold(path), ":"],
    replace: [`Replace ${key} in `, bold(path), ":"],
    none: [bold(path), ` already has ${key}:`],
  };
  return [
    [`${title}: `, headings[change]],
    ...(before && change === "replace" ? [red(`- ${lineOf(before)}`)] : []),
    change === "none" ? `  ${lineOf(after)}` : green(`+ ${lineOf(after)}`),
    ...(kept.length > 0 ? [`The entry keeps ${kept.join(", ")}.`] : []),
    ...(change === "add" || change === "replace"
      ? [dim("The file is backed up first, and nothing else in it changes.")]
      : []),
    ...(scope === "project"
      ? [dim("These paths are this machine's, so keep the entry out of Git.")]
      : []),
  ];
}
