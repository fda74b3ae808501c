/** Writes compiled workflows into a project, as agents with their genes. */
import { existsSync } from "node:fs";
import { agentPath, findAgent } from "../agents/agent-files.ts";
import { formatGraph } from "../agents/graph-text.ts";
import { replaceAgent } from "../agents/trash.ts";
import {
  importGene,
  type ImportStatus,
  importStatusOf,
} from "../openapi/import-genes.ts";
import { addGene } from "../project/gene-folders.ts";
import { geneDir } from "../project/genes.ts";
import { resolveInside } from "../project/paths.ts";
import type { Project } from "../project/project.ts";
import { fail } from "../runtime/failure.ts";
import type { Compiled } from "./compile.ts";
import type { ImageGene } from "./image-gene.ts";
import type { Installed } from "./reports.ts";
import type { Workspace } from "../project/workspace.ts";

/** The workflows whose names other agents have. One that is the same already may be from an import that was cut off. */
export function takenNames(
  project: Project,
  { workflows }: Compiled,
): string[] {
  return workflows
    .filter(({ name, graph }) => {
      const old = findAgent(project, name);
      return (
        old &&
        (old.record || formatGraph(graph, old.source) !== old.source.text)
      );
    })
    .map(({ name }) => name);
}

function addImageGene(
  project: Project,
  { name, files }: ImageGene,
): ImportStatus {
  if (existsSync(resolveInside(project.root, geneDir(project, name))))
    return "kept";
  addGene(project, name, files);
  return "added";
}

/** Whatever can refuse does so before the first file is written. */
export function installWorkflows(
  workspace: Workspace,
  compiled: Compiled,
  replace: boolean,
): Installed {
  const { project } = workspace;
  const { workflows, genes } = compiled;
  const taken = takenNames(project, compiled);
  if (taken.length > 0 && !replace) {
    fail(
      "already-exists",
      `there is already an agent named ${taken.join(", and one named ")}`,
      {
        hint: "rename the workflow, or ask to replace the agent",
      },
    );
  }
  for (const gene of genes) importStatusOf(project, gene);
  const images = new Map(
    workflows
      .flatMap(({ imageGenes }) => imageGenes)
      .map((gene) => [gene.name, gene]),
  );
  return {
    genes: [
      ...genes.map((gene) => ({
        name: gene.name,
        status: importGene(workspace, gene),
      })),
      ...[...images.values()].map((gene) => ({
        name: gene.name,
        status: addImageGene(project, gene),
      })),
    ],
    agents: workflows.map(({ name, graph }) => ({
      name,
      path: agentPath(name),
      replaced: replaceAgent(project, name, graph),
    })),
  };
}
