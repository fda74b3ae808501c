import { join } from "node:path";
import { z } from "zod";
import {
  artifactContents,
  ArtifactContents,
} from "../compiler/artifact-contents.ts";
import {
  buildAsRequested,
  BuildRequest,
  writeComponent,
} from "../compiler/build-request.ts";
import { ensureBuilt, type Build } from "../compiler/build.ts";
import { findGeneId, phenotypeAsWritten } from "../compiler/gene-id.ts";
import { contentHash, irHash } from "../compiler/rotifer-hashes.ts";
import { verifyArtifact } from "../compiler/verify.ts";
import {
  ARTIFACT_FILE,
  listGenes,
  loadGene,
  Problem,
  type Gene,
} from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { splitSections } from "../runtime/wasm/sections.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";
import { isUnwritten, saveArtifact } from "../compiler/artifact-files.ts";

const Compiled = z.object({
  geneName: z.string(),
  path: z.string().describe("The artifact's full path."),
  size: z.int(),
  sha256: z.string().describe("Of the whole file. This is what identifies it."),
  irHash: z.string(),
  contentHash: z.string(),
  geneId: z.string().nullable(),
  verdict: z.string().describe("What Rotifer's verifier says of it."),
  packages: z.array(z.string()).describe("The npm packages bundled into it."),
  notes: z.array(z.string()).describe("On its inferred schemas."),
  compileMs: z.number().nullable().describe("Null if it was up to date."),
  component: z
    .string()
    .optional()
    .describe("The full path of the component, if one was asked for."),
});

async function describe(
  workspace: Workspace,
  gene: Gene,
  build: Build,
): Promise<z.infer<typeof Compiled>> {
  const { bytes, hash } = build.artifact;
  return {
    geneName: gene.name,
    path: join(workspace.project.root, gene.dir, ARTIFACT_FILE),
    size: bytes.length,
    sha256: hash,
    irHash: irHash(splitSections(bytes)),
    contentHash: contentHash(phenotypeAsWritten(gene)),
    geneId: await findGeneId(workspace, gene),
    verdict: verifyArtifact(bytes),
    packages: [
      ...new Set(build.files.flatMap(({ packageName }) => packageName ?? [])),
    ].sort(),
    notes: build.types?.notes ?? [],
    compileMs: build.compileMs,
  };
}

export const compileOperations = {
  "gene.compile": operation({
    description:
      "Compile a gene to gene.ir.wasm, if anything that it is made of has changed.",
    effect: "writes",
    input: z.strictObject({
      gene: GeneRef,
      ...BuildRequest.shape,
    }),
    output: Compiled,
    async run({ gene: name, ...request }, context) {
      const workspace = context.open();
      const gene = loadGene(workspace.project, name);
      const build = await buildAsRequested(workspace, gene, request);
      const { root } = workspace.project;
      if (isUnwritten(root, gene)) saveArtifact(root, gene, build.artifact);
      const compiled = await describe(workspace, gene, build);
      if (request.target !== "component") return compiled;
      return {
        ...compiled,
        component: await writeComponent(workspace, gene, build),
      };
    },
  }),

  "gene.artifact": operation({
    description:
      "Compile a gene, and list its artifact's sections, imports, exports and code by package.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef }),
    output: Compiled.extend(ArtifactContents.shape),
    async run({ gene: name }, context) {
      const workspace = context.open();
      const gene = loadGene(workspace.project, name);
      const build = await ensureBuilt(workspace, gene);
      return {
        ...(await describe(workspace, gene, build)),
        ...(await artifactContents(workspace.project.root, gene, build)),
      };
    },
  }),

  "gene.compileAll": operation({
    description: "Compile every gene. One that fails stops no other.",
    effect: "writes",
    input: z.strictObject({}),
    output: z.object({ genes: z.array(Compiled), problems: z.array(Problem) }),
    async run(_input, context) {
      const workspace = context.open();
      const { genes, problems } = listGenes(workspace.project);
      const compiled: z.infer<typeof Compiled>[] = [];
      for (const [done, gene] of genes.entries()) {
        workspace.onProgress({
          label: `Compiling ${gene.name}`,
          done,
          total: genes.length,
        });
        try {
          compiled.push(
            await describe(workspace, gene, await ensureBuilt(workspace, gene)),
          );
        } catch (thrown) {
          const error = expectedFailure(thrown);
          problems.push({
            path: gene.dir,
            message: error.message,
            geneName: gene.name,
            error,
          });
        }
      }
      return { genes: compiled, problems };
    },
  }),
};
