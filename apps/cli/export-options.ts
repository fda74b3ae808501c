import { Option, type Command } from "commander";

/** The flags of every command that writes a server. */
export function withExportOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--transport <kind>", "how it serves")
        .choices(["stdio", "http"])
        .default("stdio"),
    )
    .addOption(
      new Option("--mode <mode>", "only overwrite replaces edited files")
        .choices(["additive", "overwrite"])
        .default("additive"),
    )
    .option("--dry-run", "report, and write nothing");
}
