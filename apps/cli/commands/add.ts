import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";

export function addAdd(program: Command, cli: Invocation): void {
  program
    .command("add")
    .description("add an npm package and its types, with no install scripts")
    .argument("<package>", "such as slugify or slugify@1")
    .action(async (spec: string) => {
      const added = await cli.call(
        "package.add",
        { spec },
        { label: `Adding ${spec}` },
      );
      const { name, version, types } = added;
      const typing =
        types === name
          ? ""
          : types
            ? `, with ${types}`
            : ", which has no types";
      await cli.answer(added, () =>
        cli.stdout.print([`Added ${name} ${version}${typing}.`]),
      );
    });
}
