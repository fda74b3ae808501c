/** All that is known of one gene, wherever it is. */
import { isUtf8 } from "node:buffer";
import { z } from "zod";
import {
  contentHashOf,
  RankedGene,
  withRankings,
} from "../../assistants/gene-search.ts";
import { phenotypeAsWritten } from "../../compiler/gene-id.ts";
import { accessOf } from "../../project/declared-access.ts";
import { ARTIFACT_FILE, listFiles, type Gene } from "../../project/genes.ts";
import { Phenotype } from "../../project/phenotype.ts";
import { shippedProject } from "../../project/shipped-genes.ts";
import { readProjectBytes } from "../../project/text-files.ts";
import type { Access } from "../../runtime/capabilities/access.ts";
import { expectedFailure } from "../../runtime/failure.ts";
import { MIB } from "../../runtime/limits.ts";
import { downloadArtifact } from "../download.ts";
import { readSource } from "../source-section.ts";
import { REGISTRY_LIMITS } from "../wire.ts";
import {
  FoundGene,
  fromProject,
  fromRegistry,
  fromShipped,
} from "./found-gene.ts";
import type { Located } from "./places.ts";
import { placedInProject, Placing, placingOf, unplaced } from "./placings.ts";

const MOST_SHOWN_FILE = MIB / 2;
const MOST_SHOWN_SOURCE = 8 * MIB;

export const PlacedGene = FoundGene.extend({ placing: Placing });
export type PlacedGene = z.infer<typeof PlacedGene>;

export const GeneDetail = PlacedGene.extend({
  phenotype: z.unknown(),
  contentHash: z.string().nullable(),
  wasmHash: z.string().nullable(),
  wasmPath: z.string().nullable(),
  published: z.boolean().describe("Whether the registry offers this version."),
  readme: z.string().nullable().describe("Markdown, and a stranger's."),
  access: z
    .custom<Access>()
    .nullable()
    .describe("What it declares. Null if its phenotype does not load."),
});

export const GeneSourceFiles = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      size: z.int(),
      text: z
        .string()
        .nullable()
        .describe("Null if it is no text, or too long to show."),
    }),
  ),
  packages: z.array(z.object({ name: z.string(), version: z.string() })),
});

export async function placeGene(located: Located): Promise<PlacedGene> {
  if (located.origin === "project") {
    const [ranked] = await withRankings(located.workspace, [located.gene]);
    const gene = fromProject(RankedGene.parse(ranked));
    return {
      ...gene,
      placing: gene.ranking ? placedInProject(gene.ranking) : unplaced(gene),
    };
  }
  if (located.origin === "shipped") {
    const gene = fromShipped(located.gene);
    return { ...gene, placing: unplaced(gene) };
  }
  const gene = fromRegistry(located.row);
  const placing = await placingOf(located.client, gene).catch(
    (error: unknown) => ({
      ...unplaced(gene),
      reason: `its rank is not known: ${expectedFailure(error).message}`,
    }),
  );
  return { ...gene, placing };
}

function rootOf(located: Exclude<Located, { origin: "registry" }>): string {
  return (
    located.origin === "project" ? located.workspace.project : shippedProject()
  ).root;
}

function readmeOf(root: string, { dir }: Gene): string | undefined {
  const path = listFiles(root, dir).find(
    (file) => file.slice(dir.length).toLowerCase() === "/readme.md",
  );
  return path && readProjectBytes(root, path)?.toString();
}

export async function describeGene(
  located: Located,
): Promise<z.infer<typeof GeneDetail>> {
  const placed = await placeGene(located);
  if (located.origin !== "registry") {
    const { gene } = located;
    return {
      ...placed,
      phenotype: phenotypeAsWritten(gene),
      contentHash: contentHashOf(gene),
      wasmHash: null,
      wasmPath: null,
      published: false,
      readme:
        readmeOf(rootOf(located), gene)?.slice(0, REGISTRY_LIMITS.readme) ??
        null,
      access: accessOf(gene.phenotype),
    };
  }
  const { row } = located;
  const phenotype = Phenotype.safeParse(row.phenotype).data;
  return {
    ...placed,
    phenotype: row.phenotype,
    contentHash: row.content_hash ?? null,
    wasmHash: row.wasm_hash ?? null,
    wasmPath: row.wasm_path ?? null,
    published: row.published,
    readme: row.readme?.slice(0, REGISTRY_LIMITS.readme) ?? null,
    access: phenotype ? accessOf(phenotype) : null,
  };
}

/** `dir` is the gene's own folder, whose files go by their short names, the entry first. */
function shown(
  dir: string,
  files: [string, Buffer][],
): z.infer<typeof GeneSourceFiles>["files"] {
  const depthOf = (path: string): number =>
    /^index\.\w+$/.test(path) ? 0 : path.split("/").length;
  let room = MOST_SHOWN_SOURCE;
  return files
    .map(([path, bytes]) => ({
      path: path.startsWith(`${dir}/`)
        ? path.slice(dir.length + 1)
        : `/${path}`,
      bytes,
    }))
    .sort((one, other) => depthOf(one.path) - depthOf(other.path))
    .map(({ path, bytes }) => {
      const fits =
        bytes.length <= Math.min(MOST_SHOWN_FILE, room) && isUtf8(bytes);
      if (fits) room -= bytes.length;
      return { path, size: bytes.length, text: fits ? bytes.toString() : null };
    });
}

/** A published gene's source comes inside its artifact, which is checked and not kept. */
export async function sourceOf(
  located: Located,
): Promise<z.infer<typeof GeneSourceFiles>> {
  if (located.origin === "registry") {
    const source = readSource(
      (await downloadArtifact(located.client, located.row)).bytes,
    );
    return {
      files: source ? shown(source.dir, [...source.files]) : [],
      packages:
        source?.packages.map(({ name, version }) => ({ name, version })) ?? [],
    };
  }
  const root = rootOf(located);
  const { dir } = located.gene;
  const files = listFiles(root, dir)
    .filter((path) => path !== `${dir}/${ARTIFACT_FILE}`)
    .map((path): [string, Buffer] => [
      path,
      readProjectBytes(root, path) ?? Buffer.alloc(0),
    ]);
  return { files: shown(dir, files), packages: [] };
}
