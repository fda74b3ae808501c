import type { Failure } from "@rotifer/engine";
import type { Invocation } from "../invocation.ts";
import { quote } from "../terminal/shell-words.ts";
import { yellow } from "../terminal/text.ts";

/** Says why files or genes were left out, though the rest of the project works. */
export function warnOf(
  cli: Invocation,
  items: readonly { error?: Failure }[],
): void {
  for (const { error } of items) {
    if (!error) continue;
    cli.stderr.print([""]);
    cli.complain(error, "warning");
  }
}

/** For a command that takes every gene, and would pass over such a folder in silence. */
export async function noteUnwrapped(cli: Invocation): Promise<void> {
  const { folders } = await cli.call("gene.unwrapped", {});
  cli.stderr.print(
    folders.map(({ name, dir }) => [
      yellow("note"),
      `: ${dir} is no gene until it has a phenotype.json; \`rotifer wrap ${quote(name)}\` writes one`,
    ]),
  );
}
