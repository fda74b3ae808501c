import {
  readJudgedSuite,
  RotiferError,
  sha256,
  type JudgedSuite,
} from "@rotifer/engine";
import type { SuiteRow } from "@rotifer/engine/wire";
import { exclusively } from "../database/transactions.ts";
import { refuse } from "../http/requests.ts";
import type { Caller, Service } from "../service.ts";
import { domainLock } from "./order.ts";
import { unjudged } from "./queue.ts";
import { catchUp } from "./reputation.ts";

export function suiteOf(
  { db }: Service,
  domain: string,
): Promise<SuiteRow | undefined> {
  return db
    .selectFrom("suites")
    .innerJoin("users", "users.id", "suites.pushed_by")
    .select([
      "domain",
      "revision",
      "hash",
      "cases",
      "username as pushed_by",
      "pushed_at",
      "text",
    ])
    .where("domain", "=", domain)
    .executeTakeFirst();
}

function checked(domain: string, text: string): JudgedSuite {
  if (text.includes("\0")) refuse(400, "a suite must not hold a NUL character");
  try {
    return readJudgedSuite(domain, text);
  } catch (error) {
    if (!(error instanceof RotiferError)) throw error;
    return refuse(
      error.failure.kind === "too-large" ? 413 : 400,
      error.message,
    );
  }
}

/** `replaces` is the hash of the suite that the sender last saw, if any. Gives how many genes were queued. */
export async function pushSuite(
  service: Service,
  maintainer: Caller,
  {
    domain,
    text,
    replaces,
  }: { domain: string; text: string; replaces?: string },
): Promise<{ revision: number; queued: number }> {
  const { fingerprint, cases } = checked(domain, text);
  const hash = sha256(text);
  const pushed = await exclusively(
    service,
    domainLock(domain),
    async (locked) => {
      const { db } = locked;
      const old = await db
        .selectFrom("suites")
        .innerJoin("users", "users.id", "suites.pushed_by")
        .select(["revision", "hash", "fingerprint", "username"])
        .where("domain", "=", domain)
        .executeTakeFirst();
      if (old?.hash === hash) return { revision: old.revision, queued: 0 };
      if (old && old.hash !== replaces)
        refuse(
          409,
          `${old.username} has pushed revision ${old.revision} of the suite of ${domain}: pull it first`,
        );
      const row = {
        revision: (old?.revision ?? 0) + 1,
        hash,
        fingerprint,
        cases: cases.length,
        pushed_by: maintainer.id,
        pushed_at: locked.now().toISOString(),
        text,
      };
      await db
        .insertInto("suites")
        .values({ domain, ...row })
        .onConflict((conflict) => conflict.column("domain").doUpdateSet(row))
        .execute();
      if (old?.fingerprint === fingerprint)
        return { revision: row.revision, queued: 0 };
      const { numUpdatedRows } = await db
        .updateTable("entries")
        .set(unjudged(locked, true))
        .where("domain", "=", domain)
        .where("has_artifact", "=", 1)
        .executeTakeFirstOrThrow();
      return { revision: row.revision, queued: Number(numUpdatedRows) };
    },
  );
  await catchUp(service);
  return pushed;
}
