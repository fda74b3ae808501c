/** Prepares all that publishing would send, and judges it. Nothing here asks a registry. */
import { z } from "zod";
import { ensureBuilt, type Build } from "../compiler/build.ts";
import { phenotypeAsWritten } from "../compiler/gene-id.ts";
import { contentHash } from "../compiler/rotifer-hashes.ts";
import { countOf, formatBytes } from "../presentation/amounts.ts";
import { loadGene, type Gene } from "../project/genes.ts";
import { readCloudManifest } from "../project/installed.ts";
import { decodeText } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import type { RegistryClient } from "../registry/client.ts";
import { layOut } from "../registry/source-layout.ts";
import { attachSource } from "../registry/source-section.ts";
import { casesInRegistry } from "../registry/suite-sync.ts";
import { REGISTRY_LIMITS } from "../registry/wire.ts";
import { fail } from "../runtime/failure.ts";
import type { JsonObject } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import { Grade } from "../safety/report.ts";
import { scanGene } from "../safety/scan-gene.ts";
import { ownSuitePath } from "../testing/suite.ts";
import { testGene } from "../testing/test-gene.ts";
import { findLeaks } from "./find-leaks.ts";
import { Obstacle, safetyGate, secretGate, testGate } from "./gates.ts";
import { gatherSource } from "./gather-source.ts";
import { privateFileGate } from "./private-files.ts";

const MOST_CHANGELOG = REGISTRY_LIMITS.changelog;
const MOST_OBSTACLES = 100;

export const PublishOptions = z.strictObject({
  description: z
    .string()
    .optional()
    .describe("For the registry, in place of the phenotype's."),
  changelog: z
    .string()
    .max(MOST_CHANGELOG, `may have at most ${MOST_CHANGELOG} characters`)
    .optional(),
  skipArena: z
    .boolean()
    .default(false)
    .describe("Neither wait for its rank, nor send a score."),
  skipVg: z.boolean().default(false).describe("Publish whatever its V(g)."),
  skipSecurity: z
    .boolean()
    .default(false)
    .describe("That, and whatever looks like a secret or a path."),
});
export type PublishOptions = z.output<typeof PublishOptions>;

export const PublishPreview = z.object({
  name: z.string(),
  version: z.string(),
  domain: z.string(),
  fidelity: z.string(),
  description: z.string(),
  changelog: z.string().nullable(),
  registry: z.string().describe('Its address, or "embedded".'),
  leavesMachine: z.boolean(),
  wasmSize: z.int().describe("With all the files in it."),
  wasmHash: z.string(),
  files: z.array(z.object({ path: z.string(), size: z.int() })),
  packages: z
    .array(z.object({ name: z.string(), version: z.string() }))
    .describe("Their code is in the artifact."),
  casesPassed: z.int(),
  grade: Grade,
  importsOnly: z.boolean().describe("V(g) could judge only its imports."),
  obstacles: z.array(Obstacle).describe(`The first ${MOST_OBSTACLES}.`),
  publishable: z.boolean(),
  notes: z.array(z.string()),
  fingerprint: z.string().describe("Covers all that would be sent, and where."),
});
export type PublishPreview = z.infer<typeof PublishPreview>;

export interface Parcel {
  gene: Gene;
  preview: PublishPreview;
  bytes: Uint8Array<ArrayBuffer>;
  /** The registry's row, but for what only the registry knows. */
  row: JsonObject;
}

function checkSize(
  what: string,
  size: number,
  limit: "artifactBytes" | "jsonBytes" | "description" | "readme",
): void {
  const most = REGISTRY_LIMITS[limit];
  if (size <= most) return;
  const allowed = limit.endsWith("Bytes")
    ? formatBytes(most)
    : countOf(most, "character");
  fail("too-large", `${what} is larger than the ${allowed} allowed`, {
    hint: "nothing was sent; make it smaller",
  });
}

/** Fails for a gene that is someone else's. */
export function ownGene({ project }: Workspace, name: string): Gene {
  const gene = loadGene(project, name);
  if (readCloudManifest(project.root, gene.dir)?.installed_at) {
    fail("not-publishable", `${name} was installed, and is not yours`, {
      hint: `make it your own with \`rotifer fork ${name}\``,
    });
  }
  return gene;
}

/** What was tested and scanned must be what was packed. */
async function checkUnchanged(
  workspace: Workspace,
  gene: Gene,
  build: Build,
): Promise<void> {
  const { name } = gene;
  const now = loadGene(workspace.project, name);
  const again = await ensureBuilt(workspace, now);
  if (
    again.artifactHash !== build.artifactHash ||
    now.phenotypeSource.text !== gene.phenotypeSource.text
  ) {
    fail("changed-on-disk", `${name} changed while it was being checked`, {
      hint: "nothing was sent; try again",
    });
  }
}

/** Tells of what stays here, and what follows from that for others. */
function notesOn(
  gene: Gene,
  build: Build,
  { source, withheld }: Awaited<ReturnType<typeof gatherSource>>,
): string[] {
  return [
    !source.files.has(ownSuitePath(gene)) &&
      "It has no testsuite.json, so no cases go along.",
    withheld > 0 &&
      `${countOf(withheld, "recording")} used a secret or a file and will stay here, so others must record those cases themselves.`,
    build.files.length === 0 &&
      "Its code is a module from another toolchain, so no source goes along.",
    source.lacksTypes &&
      "Files of code from which it takes only types stay here, so a fork keeps its schemas as they are now.",
    layOut(source).size < source.files.size &&
      "It imports a test file or a tool's configuration, which is never installed, so a fork will not build.",
  ].filter((note) => typeof note === "string");
}

export async function prepareParcel(
  workspace: Workspace,
  client: RegistryClient,
  gene: Gene,
  options: PublishOptions,
): Promise<Parcel> {
  const { name, dir } = gene;
  const build = await ensureBuilt(workspace, gene);
  const { source, withheld } = await gatherSource(
    workspace,
    gene,
    build,
    casesInRegistry(workspace.project, client, gene.phenotype.domain),
  );
  const bytes = attachSource(build.artifact.bytes, source);
  checkSize(`${name}, with its source,`, bytes.length, "artifactBytes");
  const tests = testGate(name, await testGene(workspace, gene));
  const safety = await scanGene(workspace.project, gene, build.files);
  await checkUnchanged(workspace, gene, build);

  const { version, domain, fidelity } = gene.phenotype;
  const description = options.description ?? gene.phenotype.description ?? "";
  const changelog = options.changelog?.trim() || null;
  const texts = new Map(source.files);
  if (options.description)
    texts.set("the description", Buffer.from(description));
  if (changelog) texts.set("the changelog", Buffer.from(changelog));
  const leaks = await findLeaks(workspace, gene, texts, build.artifact.bytes);
  const obstacles = [
    ...secretGate(leaks, options.skipSecurity),
    ...privateFileGate(workspace, gene, source, options.skipSecurity),
    ...tests.obstacles,
    ...safetyGate(name, safety, options.skipSecurity || options.skipVg),
  ].sort((one, other) => Number(one.skipped) - Number(other.skipped));

  const readme = [...source.files].find(
    ([path]) => path.toLowerCase() === `${dir}/readme.md`.toLowerCase(),
  );
  const phenotype = phenotypeAsWritten(gene);
  const wasmHash = sha256(bytes);
  const row = {
    name,
    domain,
    version,
    fidelity,
    description,
    phenotype,
    wasm_size: bytes.length,
    wasm_hash: wasmHash,
    content_hash: contentHash(phenotype),
    published: true,
    ...(readme && { readme: decodeText(readme[1], readme[0]) }),
    ...(changelog && { changelog }),
  };
  checkSize("the description", description.length, "description");
  checkSize("its README", row.readme?.length ?? 0, "readme");
  const json = JSON.stringify(row);
  checkSize(
    "its phenotype, with its README,",
    Buffer.byteLength(json),
    "jsonBytes",
  );
  const { endpoint } = client.address;
  const preview = {
    name,
    version,
    domain,
    fidelity,
    description,
    changelog,
    registry: endpoint,
    leavesMachine: client.isRemote,
    wasmSize: bytes.length,
    wasmHash,
    files: [...source.files]
      .map(([path, { length: size }]) => ({ path, size }))
      .sort((one, other) => (one.path < other.path ? -1 : 1)),
    packages: source.packages.map(({ name, version }) => ({ name, version })),
    casesPassed: tests.passed,
    grade: safety.grade,
    importsOnly: safety.importsOnly ?? false,
    obstacles: obstacles.slice(0, MOST_OBSTACLES),
    publishable: obstacles.every(({ skipped }) => skipped),
    notes: [...tests.notes, ...notesOn(gene, build, { source, withheld })],
    fingerprint: sha256(endpoint, json),
  };
  return { gene, preview, bytes, row };
}

/** Also tells of what may be sent after the gene. */
export async function previewPublish(
  workspace: Workspace,
  client: RegistryClient,
  gene: Gene,
  options: PublishOptions,
): Promise<PublishPreview> {
  const { preview } = await prepareParcel(workspace, client, gene, options);
  if (client.isRemote && !options.skipArena) {
    preview.notes.push(
      "A registry that does not measure genes itself is also sent its time, fuel and score on generated inputs, unless you skip the Arena.",
    );
  }
  return preview;
}
