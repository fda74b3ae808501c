import { countOf } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { ExitCode, type Invocation } from "../invocation.ts";
import { bold, green, red } from "../terminal/text.ts";
import { describeChecks } from "../views/checks.ts";

export function addDoctor(program: Command, cli: Invocation): void {
  program
    .command("doctor")
    .description("check the installation and the project, and suggest cures")
    .action(async () => {
      const report = await cli.call("doctor.run", {}, { label: "Checking" });
      const { success, checks } = report;
      if (!success) cli.exitCode = ExitCode.failure;
      const failed = checks.filter(({ status }) => status === "failed").length;
      await cli.answer(report, () =>
        cli.stdout.print([
          ...describeChecks(checks),
          "",
          bold(
            success
              ? green("No check failed.")
              : red(`${countOf(failed, "check")} failed.`),
          ),
        ]),
      );
    });
}
