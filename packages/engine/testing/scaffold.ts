/** A first suite, made from a gene's schemas. */
import { ensureBuilt } from "../compiler/build.ts";
import type { Gene } from "../project/genes.ts";
import { formatJson } from "../project/json-files.ts";
import { readProjectBytes, writeProjectFile } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { makeLegalInput } from "./legal-input.ts";
import { ownSuitePath } from "./suite.ts";

/** Writes the gene's own suite, and gives the number of its cases: 0 if it has one already, which is left as it is. */
export async function scaffoldSuite(
  workspace: Workspace,
  gene: Gene,
): Promise<number> {
  const { project, store } = workspace;
  const path = ownSuitePath(gene);
  const exists = (): boolean =>
    readProjectBytes(project.root, path) !== undefined;
  if (exists()) return 0;
  // Its schemas come from its types, which may have changed.
  if (gene.phenotype.inferred) await ensureBuilt(workspace, gene);
  const made = await makeLegalInput(workspace, gene, 1);
  if ("problem" in made) {
    fail(
      "invalid-input",
      `no input that fits inputSchema could be made: ${made.problem}`,
      {
        hint: 'give that field "examples" or a "default" in phenotype.json',
      },
    );
  }
  const testCases = [
    {
      name: "answers a legal input",
      input: made.input,
      expectedSchema: gene.phenotype.outputSchema,
    },
  ];
  return store.exclusively(() => {
    if (exists()) return 0;
    writeProjectFile(project.root, path, formatJson({ testCases }));
    return testCases.length;
  });
}
