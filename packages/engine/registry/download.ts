import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { toArtifact } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import type { RegistryClient } from "./client.ts";
import { referenceTo, type PublishedGene } from "./resolve.ts";

const MOST_PUBLISHED_MIB = 64;

/** A path in the registry's storage, as part of a URL. Undefined if it would lead elsewhere. */
function storagePath(path: string): string | undefined {
  const steps = path.split("/");
  return steps.some((step) => /^\.{0,2}$/.test(step))
    ? undefined
    : steps.map((step) => encodeURIComponent(step.toWellFormed())).join("/");
}

/** The published artifact, in memory, once its size and hash are those of its row. */
export async function downloadArtifact(
  client: RegistryClient,
  row: PublishedGene,
): Promise<Artifact> {
  const gene = referenceTo(row);
  const { wasm_path: place, wasm_size: size, wasm_hash: hash } = row;
  const refuse = (problem: string): never =>
    fail("bad-download", `${gene} ${problem}`, {
      hint: "nothing was written; try again, or tell its owner",
    });
  if (!place) {
    fail(
      "no-source",
      `${gene} was published with no code, only a phenotype, so there is nothing to run`,
      { hint: "ask its owner to compile it and publish a new version" },
    );
  }
  if (!hash) refuse("has no hash, so its artifact cannot be checked");
  if ((size ?? 0) > MOST_PUBLISHED_MIB * MIB) {
    fail(
      "too-large",
      `${gene} is larger than the ${MOST_PUBLISHED_MIB} MiB allowed`,
      { hint: "nothing was downloaded; ask its owner for a smaller version" },
    );
  }
  const path = storagePath(place) ?? refuse("has a bad path for its artifact");
  const { body } = await client.send({
    path: `/storage/v1/object/public/gene-wasm/${path}`,
    mostMiB: MOST_PUBLISHED_MIB,
  });
  if (size && body.length !== size)
    refuse(`arrived with ${body.length} bytes, not the ${size} published`);
  const artifact = toArtifact(body);
  if (artifact.hash !== hash?.toLowerCase())
    refuse("arrived with another hash than the one published");
  return artifact;
}
