import { z } from "zod";
import { listGenes, Problem } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, isOfStorage } from "../runtime/failure.ts";
import { CheckedReport, testAndCheck } from "./checks.ts";

export const ProjectReport = z.object({
  success: z.boolean().describe("Every gene was tested, and none failed."),
  genes: z.array(CheckedReport.extend({ geneName: z.string() })),
  problems: z.array(Problem).describe("The genes that could not be tested."),
});
type ProjectReport = z.infer<typeof ProjectReport>;

export async function testAll(
  workspace: Workspace,
  options: { compliance: boolean },
): Promise<ProjectReport> {
  const { genes, problems } = listGenes(workspace.project);
  const reports: ProjectReport["genes"] = [];
  for (const [done, gene] of genes.entries()) {
    const { name: geneName, dir: path } = gene;
    const progress = {
      label: `Testing ${geneName}`,
      done,
      total: genes.length,
    };
    // Progress counts genes here, and not the cases of each.
    const onProgress = (): void => workspace.onProgress(progress);
    onProgress();
    try {
      const report = await testAndCheck(
        { ...workspace, onProgress },
        gene,
        options,
      );
      reports.push({ geneName, ...report });
    } catch (thrown) {
      const error = expectedFailure(thrown);
      if (isOfStorage(error)) throw thrown;
      problems.push({ path, message: error.message, geneName, error });
    }
  }
  return {
    success: problems.length === 0 && reports.every(({ success }) => success),
    genes: reports,
    problems,
  };
}
