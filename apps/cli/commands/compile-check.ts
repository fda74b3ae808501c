import { countOf } from "@rotifer/engine/presentation";
import type { Invocation } from "../invocation.ts";
import { green } from "../terminal/text.ts";

/** `compile --check`, of one gene or of all. */
export async function checkGenes(
  cli: Invocation,
  gene: string | undefined,
): Promise<void> {
  if (gene !== undefined) {
    const found = await cli.call(
      "gene.check",
      { gene },
      { label: `Checking ${gene}` },
    );
    return cli.answer({ ok: true, geneName: gene, ...found }, () =>
      cli.stdout.print([
        [green("✓ "), `${gene} compiles. Nothing was written.`],
      ]),
    );
  }
  const result = await cli.call("gene.checkAll", {});
  const { genes, problems } = result;
  await cli.answer(cli.withFailure(result, problems[0]?.error), () => {
    for (const { error } of problems) cli.complain(error);
    const all = countOf(genes.length + problems.length, "gene");
    cli.stdout.print([
      `${genes.length} of ${all} would compile. Nothing was written.`,
    ]);
  });
}
