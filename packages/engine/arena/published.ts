/** A published artifact as a rival, with no project around it. */
import { sum } from "d3-array";
import { accessOf } from "../project/declared-access.ts";
import type { Gene } from "../project/genes.ts";
import { parseJsonAs } from "../project/json-files.ts";
import { Phenotype, PHENOTYPE_FILE } from "../project/phenotype.ts";
import { decodeText } from "../project/text-files.ts";
import { readSource, type GeneSource } from "../registry/source-section.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { assess, type SafetyReport } from "../safety/report.ts";
import { CODE_FILE, scanFiles } from "../safety/scan-files.ts";
import { declares } from "../safety/scan-gene.ts";
import { findingsInImports } from "../safety/scan-imports.ts";
import {
  fileNameOf,
  parseRecording,
  RECORDINGS_DIR,
} from "../testing/recordings.ts";
import type { Contestant } from "../testing/run-case.ts";

/** The scan is the one part of judging that runs outside the sandbox's threads. */
const MOST_SCANNED_MIB = 4;

export interface Published extends Contestant {
  source: GeneSource | undefined;
}

export function openPublished(
  name: string,
  phenotype: unknown,
  artifact: Artifact,
): Published {
  const source = readSource(artifact.bytes);
  const phenotypeSource = {
    file: PHENOTYPE_FILE,
    text: JSON.stringify(phenotype ?? null),
  };
  const gene: Gene = {
    name,
    dir: source?.dir ?? `genes/${name}`,
    phenotype: parseJsonAs(
      Phenotype,
      phenotypeSource,
      "its owner must correct it and publish a new version",
    ),
    phenotypeSource,
  };
  return { gene, artifact, source };
}

/** Host calls are answered by the recordings that came with it, and by nothing else. */
export function replaysOf({
  gene,
  source,
}: Published): (input: unknown) => Replay {
  const access = accessOf(gene.phenotype);
  return (input) => {
    const file = `${gene.dir}/${RECORDINGS_DIR}/${fileNameOf(input)}`;
    const bytes = source?.files.get(file);
    const calls = bytes
      ? parseRecording({ file, text: decodeText(bytes, file) }).calls
      : [];
    return { gene: gene.name, access, calls };
  };
}

/**
 * V(g) of the source that it carries, which nothing ties to its code, and of
 * its module's imports, which are a fact.
 */
export async function scanPublished({
  gene,
  artifact,
  source,
}: Published): Promise<SafetyReport> {
  const code = [...(source?.files ?? [])].filter(([name]) =>
    CODE_FILE.test(name),
  );
  const size = sum(code, ([, { length }]) => length);
  if (size > MOST_SCANNED_MIB * MIB) {
    fail(
      "too-large",
      `its source has more than the ${MOST_SCANNED_MIB} MiB of code that are scanned for V(g)`,
      { hint: "move generated data into a .json file" },
    );
  }
  const report = await scanFiles(
    code.map(([name, contents]) => ({
      name,
      path: name,
      contents,
      isDeclared: (hit) => declares(gene.phenotype, hit),
    })),
  );
  const findings = [
    ...report.findings,
    ...findingsInImports(gene, artifact.bytes),
  ];
  const importsOnly = code.length === 0 || undefined;
  return { ...report, ...assess(findings), findings, importsOnly };
}
