import { z } from "zod";
import { checkBuild } from "../compiler/check-build.ts";
import { listGenes, loadGene, Problem } from "../project/genes.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

const Checked = z.object({
  lang: z
    .enum(["ts", "rust", "wasm", "skill"])
    .describe("What it is made from."),
});

export const checkOperations = {
  "gene.check": operation({
    description: "Fail unless a gene would compile. It writes nothing.",
    effect: "reads",
    input: z.strictObject({ gene: GeneRef }),
    output: Checked,
    async run({ gene }, context) {
      const workspace = context.open();
      return {
        lang: await checkBuild(workspace, loadGene(workspace.project, gene)),
      };
    },
  }),

  "gene.checkAll": operation({
    description: "Find which genes would compile. It writes nothing.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({
      genes: z.array(Checked.extend({ geneName: z.string() })),
      problems: z.array(Problem),
    }),
    async run(_input, context) {
      const workspace = context.open();
      const { genes, problems } = listGenes(workspace.project);
      const checked = [];
      for (const [done, gene] of genes.entries()) {
        const { name: geneName, dir: path } = gene;
        workspace.onProgress({
          label: `Checking ${geneName}`,
          done,
          total: genes.length,
        });
        try {
          checked.push({ geneName, lang: await checkBuild(workspace, gene) });
        } catch (thrown) {
          const error = expectedFailure(thrown);
          problems.push({ path, message: error.message, geneName, error });
        }
      }
      return { genes: checked, problems };
    },
  }),
};
