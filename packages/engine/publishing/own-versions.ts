/** What the user has published, and taking it off the registry's shelves or putting it back. */
import { z } from "zod";
import { identify, type Identity } from "../account/identity.ts";
import { latestOf } from "../presentation/versions.ts";
import type { RegistryClient } from "../registry/client.ts";
import {
  listVersions,
  parseReference,
  referenceTo,
  resolveGene,
  type GeneVersion,
} from "../registry/resolve.ts";
import { fail } from "../runtime/failure.ts";

export const Listing = z.object({
  geneId: z.string(),
  reference: z.string(),
  name: z.string(),
  version: z.string(),
  published: z.boolean(),
  changed: z.boolean().describe("False if it was so already."),
});

/** Oldest first, unpublished ones too. */
export async function ownVersions(
  client: RegistryClient,
  publisher: Identity,
  name: string,
): Promise<GeneVersion[]> {
  const versions = await listVersions(client, name);
  return versions.filter((row) => row.owner_id === publisher.id);
}

async function findOwn(
  client: RegistryClient,
  text: string,
  published: boolean,
): Promise<GeneVersion> {
  const reference = parseReference(text);
  const publisher = await identify(client);
  const { username } = publisher;
  // Whether it is the user's is then for the registry to say.
  if (
    !("name" in reference) ||
    (reference.owner ?? username).toLowerCase() !== username.toLowerCase()
  )
    return resolveGene(client, text);
  const { name, version } = reference;
  const all = (await ownVersions(client, publisher, name)).filter(
    (row) => version === undefined || row.version === version,
  );
  const open = all.filter((row) => row.published !== published);
  if (open.length > 1) {
    const versions = open.slice(-10).map((row) => row.version);
    fail("ambiguous-gene", `${name} could be any of ${versions.join(", ")}`, {
      hint: `name the version, as in ${name}@${versions.at(-1)}`,
    });
  }
  return (
    open[0] ??
    latestOf(all) ??
    fail("not-found", `you have published no ${text} to ${client.name}`, {
      hint: "check the name and the version",
    })
  );
}

/** The row and its artifact stay, and so do the copies that people have installed. */
export async function setPublished(
  client: RegistryClient,
  text: string,
  published: boolean,
  reason: string | undefined,
): Promise<z.infer<typeof Listing>> {
  const row = await findOwn(client, text, published);
  const changed = row.published !== published;
  if (changed) {
    await client.rpc(
      published ? "republish_gene" : "unpublish_gene",
      { p_gene_id: row.id, p_reason: reason ?? null },
      z.array(z.object({ id: z.string() })).min(1),
      { writes: true, signIn: "required" },
    );
  }
  const { id: geneId, name, version } = row;
  const reference = referenceTo(row);
  return { geneId, reference, name, version, published, changed };
}
