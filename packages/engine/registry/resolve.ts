/** Finds the published version that a reference stands for. */
import type { z } from "zod";
import { shorten } from "../presentation/preview.ts";
import { latestOf } from "../presentation/versions.ts";
import { fail } from "../runtime/failure.ts";
import type { RegistryClient } from "./client.ts";
import { GeneRow } from "./wire.ts";

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const HASH = /^[\da-f]{64}$/i;
const NAMED =
  /^(?:@?(?<owner>[^\s/@.][^\s/@]{0,99})\/)?(?<name>[a-z\d][\w.-]{0,99})(?:@(?<version>[\w.+-]{1,100}))?$/i;
const MOST_CANDIDATES = 10;

/** Enough of a row to choose among versions. */
export const GeneVersion = GeneRow.pick({
  id: true,
  owner_id: true,
  name: true,
  version: true,
  published: true,
  changelog: true,
  previous_version_id: true,
  created_at: true,
  profiles: true,
});
export type GeneVersion = z.infer<typeof GeneVersion>;

/** A whole row. Its text is a stranger's. */
export const PublishedGene = GeneRow;
export type PublishedGene = GeneRow;

export type Reference =
  | { id: string }
  | { hash: string }
  | { owner?: string; name: string; version?: string };

export function ownerOf({ profiles }: GeneVersion): string {
  return profiles?.username ?? "unknown";
}

/** Such as `@team/slug@1.2.0`. */
export function referenceTo(row: GeneVersion): string {
  return `@${ownerOf(row)}/${row.name}@${row.version}`;
}

/** A UUID, a content hash, or `[@owner/]name[@version]`. */
export function parseReference(text: string): Reference {
  const trimmed = text.trim();
  if (UUID.test(trimmed)) return { id: trimmed.toLowerCase() };
  if (HASH.test(trimmed)) return { hash: trimmed.toLowerCase() };
  const { owner, name, version } = NAMED.exec(trimmed)?.groups ?? {};
  if (name === undefined) {
    fail(
      "bad-argument",
      `${JSON.stringify(shorten(text, 120))} does not name a published gene`,
      { hint: "write name, @owner/name, @owner/name@1.2.0, an id or a hash" },
    );
  }
  return {
    owner,
    name: name.toLowerCase(),
    version: version === "latest" ? undefined : version,
  };
}

function versionsWhere(
  client: RegistryClient,
  filter: Record<string, string>,
): Promise<GeneVersion[]> {
  const select =
    "id,owner_id,name,version,published,changelog,previous_version_id,created_at,profiles(username)";
  return client.allRows(
    "genes",
    { ...filter, select, order: "created_at.asc" },
    GeneVersion,
  );
}

/** Oldest first, of every owner unless one is given. The caller's own unpublished ones are among them. */
export async function listVersions(
  client: RegistryClient,
  name: string,
  owner?: string,
): Promise<GeneVersion[]> {
  return (await versionsWhere(client, { name: `eq.${name}` })).filter(
    (row) =>
      row.name === name &&
      (!owner || ownerOf(row).toLowerCase() === owner.toLowerCase()),
  );
}

function notPublished(
  client: RegistryClient,
  text: string,
  hint = "look for it with `rotifer search`; for an npm package, use `rotifer add`",
): never {
  return fail("not-found", `${client.name} has no gene ${text}`, { hint });
}

async function chooseVersion(
  client: RegistryClient,
  text: string,
  reference: Exclude<Reference, { id: string }>,
): Promise<GeneVersion> {
  const rows = (
    "hash" in reference
      ? await versionsWhere(client, { content_hash: `eq.${reference.hash}` })
      : await listVersions(client, reference.name, reference.owner)
  ).filter(({ published }) => published);
  // Before the version is looked at, or anyone could capture a name by publishing a number that its owner has not.
  // A content hash covers no code, so it too can be anyone's.
  const genes = new Map(
    rows.map((row) => [
      `${row.owner_id}/${row.name}`,
      `@${ownerOf(row)}/${row.name}`,
    ]),
  );
  if (genes.size > 1) {
    const names = [...genes.values()].sort();
    const more = names.length > MOST_CANDIDATES ? ", …" : "";
    fail(
      "ambiguous-gene",
      `${text} could be any of ${names.slice(0, MOST_CANDIDATES).join(", ")}${more}`,
      { hint: "name the owner, as in @owner/name" },
    );
  }
  const latest = latestOf(rows) ?? notPublished(client, text);
  if ("hash" in reference || reference.version === undefined) return latest;
  const versions = rows.slice(-MOST_CANDIDATES).map(({ version }) => version);
  return (
    rows.find(({ version }) => version === reference.version) ??
    notPublished(client, text, `its versions include ${versions.join(", ")}`)
  );
}

/** With no version, the highest release. Only its id finds an unpublished version, and only for its owner. */
export async function resolveGene(
  client: RegistryClient,
  text: string,
): Promise<PublishedGene> {
  const reference = parseReference(text);
  const { id } =
    "id" in reference
      ? reference
      : await chooseVersion(client, text, reference);
  const rows = await client.rows(
    "genes",
    { id: `eq.${id}`, select: "*, profiles(username)" },
    PublishedGene,
  );
  return rows.find((row) => row.id === id) ?? notPublished(client, text);
}
