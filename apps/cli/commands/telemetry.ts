import type { OutputOf } from "@rotifer/engine";
import { Argument, type Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { dim, type Text } from "../terminal/text.ts";

const CONTENTS =
  "A report tells a remote registry, while you are signed in, of one call of an MCP tool: the tool's name, whether it worked, how long it took, your user id, and the gene's id if it is that registry's.";

function describe({
  enabled,
  stoppedBy,
  registry,
}: OutputOf<"usage.status">): Text[] {
  const where =
    registry === "embedded"
      ? "but none is sent, since no remote registry is set"
      : `and go to ${registry}`;
  return [
    `Usage reports are ${enabled ? `on${stoppedBy ? "" : `, ${where}`}` : "off"}.`,
    ...(stoppedBy
      ? [`${stoppedBy} stops them here, and the install counter too.`]
      : []),
    dim(CONTENTS),
  ];
}

export function addTelemetry(program: Command, cli: Invocation): void {
  program
    .command("telemetry")
    .description("turn usage reports on or off; they start off")
    .addArgument(
      new Argument("[setting]")
        .choices(["on", "off", "status"])
        .default("status"),
    )
    .action(async (setting: "on" | "off" | "status") => {
      const status = await (setting === "status"
        ? cli.call("usage.status", {})
        : cli.call("usage.set", { enabled: setting === "on" }));
      await cli.answer(status, () => cli.stdout.print(describe(status)));
    });
}
