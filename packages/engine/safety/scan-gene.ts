import { join } from "node:path";
import type { BundledFile } from "../compiler/source-reader.ts";
import { declaredNames } from "../project/declared-access.ts";
import {
  CARGO_FILE,
  listFiles,
  MODULE_FILE,
  type Gene,
} from "../project/genes.ts";
import type { Phenotype } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import { assess, type Finding, type SafetyReport } from "./report.ts";
import type { Hit } from "./rules.ts";
import { scanFiles, type ScannedFile } from "./scan-files.ts";
import { scanImports } from "./scan-imports.ts";

const TEST_OR_BUILD_FILE = /\.(test|spec|d)\.\w+$|(^|\/)dist\//;

export function declares(phenotype: Phenotype, hit: Hit): boolean {
  const { variables, credentials } = declaredNames(phenotype);
  switch (hit.rule) {
    case "S-04":
      return Boolean(
        hit.declarable && phenotype.network?.allowedDomains.length,
      );
    case "S-05":
      return (
        hit.variable !== undefined &&
        [...variables, ...credentials].includes(hit.variable)
      );
    case "S-07":
      return Boolean(hit.declarable && phenotype.fileSystem?.read.length);
    default:
      return false;
  }
}

/** The code in the gene's folder, and whatever else of the project it imports. */
function ownFiles(
  project: Project,
  gene: Gene,
  bundled: readonly BundledFile[],
): ScannedFile[] {
  const names = new Set([
    ...listFiles(project.root, gene.dir).filter(
      (name) => !TEST_OR_BUILD_FILE.test(name.slice(gene.dir.length)),
    ),
    ...bundled
      .filter(({ packageName }) => !packageName)
      .map(({ name }) => name),
  ]);
  const isDeclared = (hit: Hit): boolean => declares(gene.phenotype, hit);
  return [...names]
    .sort()
    .map((name) => ({ name, path: join(project.root, name), isDeclared }));
}

/** A gene whose code is not JavaScript that was built here is also judged by what its module imports. */
export async function scanGene(
  project: Project,
  gene: Gene,
  bundled: readonly BundledFile[],
): Promise<SafetyReport> {
  const report = await scanFiles(ownFiles(project, gene, bundled));
  const isForeign =
    bundled.length === 0 ||
    [CARGO_FILE, MODULE_FILE].some((file) =>
      bundled.some(({ name }) => name === `${gene.dir}/${file}`),
    );
  const ofImports = isForeign && scanImports(project.root, gene);
  if (!ofImports) return report;
  const findings = [...report.findings, ...ofImports];
  return { ...report, ...assess(findings), findings, importsOnly: true };
}

/** Findings in the npm packages of a gene. They are shown, and not counted. */
export async function scanPackages(
  bundled: readonly BundledFile[],
): Promise<Finding[]> {
  return (await scanFiles(bundled.filter(({ packageName }) => packageName)))
    .findings;
}
