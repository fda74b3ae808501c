/** Made-up genes, written in bulk as publishing writes them one by one. */
import { createHash, randomUUID } from "node:crypto";
import { createUser } from "../packages/registry/accounts/users.ts";
import type { Db } from "../packages/registry/database/tables.ts";
import type { Caller, Service } from "../packages/registry/index.ts";
import { termsOf } from "../packages/registry/search/words.ts";

/** So many genes, spread evenly, are about "text", "zebra" and "quartz", whatever the size. */
export const MATCHES = 200;

const BATCH = 200;
const VOCABULARY = 20_000;
const OWNERS = 50;
const AREAS = "text data web code image audio math mail file geo".split(" ");
const SYLLABLES = "ba ko mi nu fa lo ri su pa do vi gu ha jo ki lu na po".split(
  " ",
);

/** Words for one gene. As in a language, a few are common and most are rare. */
function wordsFor(number: number): string[] {
  const noise = createHash("sha256").update(String(number)).digest();
  return Array.from({ length: 12 }, (_, at) => {
    const word = Math.floor(
      VOCABULARY ** (noise.readUInt16LE(at * 2) / 2 ** 16),
    );
    return Array.from(
      (word + SYLLABLES.length).toString(SYLLABLES.length),
      (digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)],
    ).join("");
  });
}

async function addBatch(
  db: Db,
  owner: Caller,
  from: number,
  size: number,
): Promise<void> {
  const genes = Array.from({ length: BATCH }, (_, at) => {
    const number = from + at;
    const [first, second, ...words] = wordsFor(number);
    if (number % (size / MATCHES) === 0) words.push("zebra", "quartz");
    const created_at = new Date(
      Date.UTC(2026, 0, 1) + number * 60_000,
    ).toISOString();
    const shared = {
      owner_id: owner.id,
      name: `${first}-${second}-${number}`,
      domain: `${AREAS[number % AREAS.length]}.job${number % 97}`,
      fidelity: "Wrapped",
      downloads: (number * 7919) % 1000,
      created_at,
    };
    return {
      shared,
      id: randomUUID(),
      listing_id: number + 1,
      description: words.join(" "),
    };
  });
  await db
    .insertInto("genes")
    .values(
      genes.map(({ shared, id, description }) => ({
        ...shared,
        id,
        description,
        version: "1.0.0",
        wasm_size: 0,
        content_hash: createHash("sha256").update(id).digest("hex"),
        reputation_score: shared.downloads / 1000,
        published: 1,
        updated_at: shared.created_at,
        phenotype: JSON.stringify({ domain: shared.domain, description }),
      })),
    )
    .execute();
  await db
    .insertInto("listings")
    .values(
      genes.map(({ shared, id, listing_id }) => ({
        ...shared,
        id: listing_id,
        gene_id: id,
      })),
    )
    .execute();
  await db
    .insertInto("terms")
    .values(
      genes.flatMap(({ shared, description, listing_id }) =>
        [...termsOf({ ...shared, description, username: owner.username })].map(
          ([term, weight]) => ({ term, listing_id, weight }),
        ),
      ),
    )
    .execute();
}

export async function fillRegistry(
  service: Service,
  size: number,
): Promise<void> {
  const owners: Caller[] = [];
  for (let number = 0; number < OWNERS; number++)
    owners.push(await createUser(service, { username: `owner${number}` }));
  const share = size / OWNERS;
  await service.db.transaction().execute(async (db) => {
    for (const [number, owner] of owners.entries()) {
      for (
        let from = number * share;
        from < (number + 1) * share;
        from += BATCH
      )
        await addBatch(db, owner, from, size);
    }
    await db
      .insertInto("listing_counts")
      .columns(["domain", "fidelity", "genes"])
      .expression(
        db
          .selectFrom("listings")
          .select(({ fn }) => ["domain", "fidelity", fn.countAll().as("genes")])
          .groupBy(["domain", "fidelity"]),
      )
      .execute();
  });
}
