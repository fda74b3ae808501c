import { failure, type ExportReport, type Failure } from "@rotifer/engine";
import { countOf, someOf } from "@rotifer/engine/presentation";
import { join } from "node:path";
import { bold, dim, green, yellow, type Text } from "../terminal/text.ts";

const MOST_LISTED = 8;

function listOf(paths: string[]): string {
  return someOf(paths, MOST_LISTED);
}

function describeFiles(report: ExportReport): Text[] {
  const { added, refreshed, preserved, conflicts, orphaned, replaced } = report;
  const named: [string, string[]][] = [
    ["In conflict, and kept", conflicts],
    ["Preserved", preserved],
    ["Orphaned, and kept", orphaned],
    ["Edits overwritten", replaced],
  ];
  return [
    `Files: ${added.length} added, ${refreshed.length} refreshed, ${preserved.length} preserved, ${conflicts.length} in conflict, ${orphaned.length} orphaned`,
    ...named
      .filter(([, paths]) => paths.length > 0)
      .map(([title, paths]) => ["  ", yellow(`${title}: `), listOf(paths)]),
  ];
}

export function describeExport(
  report: ExportReport,
  { dryRun = false } = {},
): Text[] {
  const { name, path, tools, reach, transport, warnings } = report;
  const start = join(path, "server.js");
  return [
    [dryRun ? "Would export " : green("Exported "), bold(name), ` to ${path}`],
    `${countOf(tools.length, "tool")}: ${listOf(tools.map(({ toolName }) => toolName))}`,
    ...describeFiles(report),
    "",
    reach.length > 0
      ? "Whoever starts it allows it to use:"
      : "It reaches no host, variable or folder.",
    ...reach.map(({ subject, use }) => [
      "  - ",
      bold(subject),
      dim(`  ${use}`),
    ]),
    ...warnings.map((warning) => [yellow("warning: "), warning]),
    ...(dryRun
      ? []
      : [
          "",
          dim(
            `${transport === "http" ? "Set MCP_AUTH_TOKEN, and run" : "A client starts it with"}: node ${start}`,
          ),
          dim("Its README.md has the set-up."),
        ]),
  ];
}

/** Kept files that do not fit the rest fail the command, so that no script ships such a server. */
export function whyNotWhole({
  disagreeing,
}: ExportReport): Failure | undefined {
  if (disagreeing.length === 0) return undefined;
  return failure(
    "parts-disagree",
    `the server is not whole: the rest of it does not fit ${listOf(disagreeing)}`,
    {
      hint: "move each aside and export again, then carry your edits over; or replace them with --mode overwrite",
    },
  );
}
