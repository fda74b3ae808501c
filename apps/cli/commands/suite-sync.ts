import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { Option, type Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { describeConflicts, settle } from "../suite-conflicts.ts";

interface PullOptions {
  prune?: boolean;
  keep?: "ours" | "theirs";
  dryRun?: boolean;
}

function changesIn(counts: Record<string, number>): string {
  const changes = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${countOf(count, "case")} ${what}`);
  return changes.join(", ") || "no case changed";
}

function describePush(
  domain: string,
  pushed: OutputOf<"suite.push">,
): string[] {
  const { registry, path, revision, added, updated, removed, queued, waiting } =
    pushed;
  const rankings = `rotifer arena list --cloud -d ${domain}`;
  return [
    pushed.changed
      ? `Pushed ${path} to ${registry} as revision ${revision}: ${changesIn({ added, updated, removed })}.`
      : `${path} is already revision ${revision} in ${registry}.`,
    ...(waiting > 0
      ? [
          `Still to be measured: ${countOf(waiting, "gene")}. \`${rankings}\` shows how far it is.`,
        ]
      : queued > 0
        ? [
            `It has measured ${countOf(queued, "gene")} on it; see \`${rankings}\`.`,
          ]
        : []),
  ];
}

function describePull(
  pulled: OutputOf<"suite.pull">,
  { prune, dryRun }: PullOptions,
): string[] {
  const {
    registry,
    path,
    revision,
    pushedBy,
    added,
    updated,
    dropped,
    unpushed,
  } = pulled;
  const changes = changesIn({ added, updated, removed: prune ? dropped : 0 });
  return [
    `${dryRun ? "Would pull" : "Pulled"} revision ${revision}, by ${pushedBy}, from ${registry} into ${path}: ${changes}.`,
    unpushed > 0 &&
      `Kept ${countOf(unpushed, "case")} that the registry lacks or has otherwise.`,
    dropped > 0 &&
      !prune &&
      `The registry has removed ${dropped} of those; pulling with --prune removes them here.`,
    pulled.configDiffers &&
      "Kept this file's config, which differs from the registry's.",
  ].filter((line) => line !== false);
}

async function pull(
  cli: Invocation,
  domain: string,
  options: PullOptions,
): Promise<void> {
  const { prune, keep, dryRun } = options;
  const plan = await cli.call("suite.pull", { domain, prune, dryRun: true });
  if (dryRun) {
    return cli.answer(plan, () =>
      cli.stdout.print([
        ...describeConflicts(plan.conflicts),
        ...describePull(plan, options),
      ]),
    );
  }
  const settlements = await settle(
    cli,
    plan.conflicts,
    () => keep && Number(keep === "theirs"),
    "--keep ours or --keep theirs",
  );
  const pulled = await cli.call("suite.pull", { domain, prune, settlements });
  await cli.answer(pulled, () =>
    cli.stdout.print(describePull(pulled, options)),
  );
}

export function addSuiteSync(suite: Command, cli: Invocation): void {
  suite
    .command("push")
    .description(
      "make the registry rank a domain on this project's shared suite",
    )
    .argument("<domain>")
    .option("--prune", "remove from the registry the cases that the file lacks")
    .action(async (domain: string, { prune }: { prune?: boolean }) => {
      const pushed = await cli.call("suite.push", { domain, prune });
      await cli.answer(pushed, () =>
        cli.stdout.print(describePush(domain, pushed)),
      );
    });
  suite
    .command("pull")
    .description("merge the registry's suite for a domain into this project's")
    .argument("<domain>")
    .option("--prune", "remove the cases that the registry has removed")
    .addOption(
      new Option(
        "--keep <side>",
        "where both have changed a case, whose to keep",
      ).choices(["ours", "theirs"]),
    )
    .option("--dry-run", "only show what would change")
    .action((domain: string, options: PullOptions) =>
      pull(cli, domain, options),
    );
}
