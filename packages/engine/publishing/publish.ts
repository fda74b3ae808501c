import { z } from "zod";
import { identify } from "../account/identity.ts";
import { placeFor } from "../compiler/artifact-files.ts";
import { CLOUD_MANIFEST, type CloudManifest } from "../project/installed.ts";
import { formatJson } from "../project/json-files.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import type { Workspace } from "../project/workspace.ts";
import type { RegistryClient } from "../registry/client.ts";
import { artifactPath } from "../registry/wire.ts";
import { fail, toFailure } from "../runtime/failure.ts";
import { Submitted, submitPublished } from "../registry/submit.ts";
import { ownVersions } from "./own-versions.ts";
import {
  ownGene,
  prepareParcel,
  PublishPreview,
  type Parcel,
  type PublishOptions,
} from "./parcel.ts";

const MOST_NAMED = 5;
const ARENA_WAIT_MS = 10_000;

export const Published = PublishPreview.omit({
  publishable: true,
  fingerprint: true,
}).extend({
  geneId: z.string(),
  owner: z.string(),
  reference: z.string().describe("Such as @owner/name@1.2.0."),
  arena: Submitted.nullable().describe("Null if that was skipped, or failed."),
});
export type Published = z.infer<typeof Published>;

function checkPublishable({ name, obstacles }: PublishPreview): void {
  const standing = obstacles.filter(({ skipped }) => !skipped);
  if (!standing[0]) return;
  const named = standing.slice(0, MOST_NAMED).map(({ message }) => message);
  const more = standing.length > MOST_NAMED ? "; and more" : "";
  // With a location, the line would be printed, and the secret in it.
  fail(
    "not-publishable",
    `${name} was not published: ${named.join("; ")}${more}`,
    { hint: standing[0].hint, details: { obstacles: standing } },
  );
}

/** Sends the artifact and then its row, and gives the new version's id. */
async function upload(
  client: RegistryClient,
  parcel: Parcel,
  ownerId: string,
  previousId: string | undefined,
): Promise<string> {
  const { name, version } = parcel.preview;
  const path = artifactPath(ownerId, name, version);
  await client.send({
    path: `/storage/v1/object/gene-wasm/${path.split("/").map(encodeURIComponent).join("/")}`,
    bytes: parcel.bytes,
    // An earlier attempt may have got as far as this.
    headers: { "content-type": "application/wasm", "x-upsert": "true" },
    signIn: "required",
  });
  const [{ id }] = await client.json(
    {
      path: "/rest/v1/genes",
      json: {
        ...parcel.row,
        owner_id: ownerId,
        wasm_path: path,
        previous_version_id: previousId,
      },
      headers: { prefer: "return=representation" },
      signIn: "required",
    },
    z.tuple([z.object({ id: z.string() })]),
  );
  return id;
}

/** With the `fingerprint` of a preview, sends what that showed or nothing. */
export async function publishGene(
  workspace: Workspace,
  client: RegistryClient,
  name: string,
  options: PublishOptions & { fingerprint?: string },
): Promise<Published> {
  const gene = ownGene(workspace, name);
  const { version } = gene.phenotype;
  // Before the tests, which may take long.
  const publisher = await identify(client);
  const earlier = await ownVersions(client, publisher, name);
  const reference = `@${publisher.username}/${name}@${version}`;
  const same = earlier.find((row) => row.version === version);
  if (same) {
    const instead = same.published
      ? ""
      : `, or offer that one again with \`rotifer republish ${name}@${version}\``;
    fail(
      "already-exists",
      `${client.name} already has ${reference}, and a version never changes`,
      { hint: `raise "version" in ${gene.phenotypeSource.file}${instead}` },
    );
  }

  const parcel = await prepareParcel(workspace, client, gene, options);
  const { publishable: _, fingerprint, ...sent } = parcel.preview;
  checkPublishable(parcel.preview);
  if (
    sent.version !== version ||
    (options.fingerprint ?? fingerprint) !== fingerprint
  ) {
    fail("changed-on-disk", `${name} has changed since its preview`, {
      hint: "nothing was sent; look at it again",
    });
  }

  workspace.onProgress({ label: `Uploading ${name}`, done: 0, total: 0 });
  const id = await upload(client, parcel, publisher.id, earlier.at(-1)?.id);

  const owner = publisher.username;
  const manifest: CloudManifest = {
    cloud_id: id,
    owner,
    version,
    published_at: new Date().toISOString(),
    name,
    registry: client.address.endpoint,
  };
  try {
    const place = placeFor(workspace.project.root, gene, CLOUD_MANIFEST);
    writeAtomically(place, formatJson(manifest));
  } catch (error) {
    // It is published all the same.
    sent.notes.push(`Its id was not noted: ${toFailure(error).message}.`);
  }
  let arena = null;
  try {
    if (!options.skipArena) {
      arena = await submitPublished(workspace, client, id, ARENA_WAIT_MS);
      sent.notes.push(arena.summary);
    }
  } catch (error) {
    sent.notes.push(
      `Its rank is not known: ${toFailure(error).message}. Try \`rotifer arena submit ${name} --cloud\`.`,
    );
  }
  return { ...sent, geneId: id, owner, reference, arena };
}
