/** The embedded registry. Next to nothing of it is loaded before its first request. */
import {
  fail,
  identityOf,
  setAside,
  type EmbeddedRegistry,
  type User,
} from "@rotifer/engine";
import { join } from "node:path";
import { DamagedDatabase, fileFault } from "./database/file-faults.ts";
import type { Registry } from "./registry.ts";

/** Functions that only read, or count uses of a gene, of which an empty registry has none. */
const KEEPS_NOTHING =
  /^\/rest\/v1\/rpc\/(get|search|suggest|list|compute|track|log)_/;

export function embeddedFile(user: User): string {
  return join(user.stateDir, "registry.db");
}

function writes({ method, url }: Request): boolean {
  return (
    method !== "GET" &&
    method !== "HEAD" &&
    !KEEPS_NOTHING.test(new URL(url).pathname)
  );
}

export function embeddedRegistry(user: User): EmbeddedRegistry {
  const file = embeddedFile(user);
  const opened = new Map<string, Promise<Registry>>();
  let lastSeen: bigint | undefined;

  function open(location: string): Promise<Registry> {
    let registry = opened.get(location);
    if (!registry) {
      registry = import("./registry.ts").then(({ openRegistry }) =>
        openRegistry(location, { isEmbedded: true }),
      );
      opened.set(location, registry);
      // Its request hears of the failure, and the next one tries again.
      registry.catch(() => opened.delete(location));
    }
    return registry;
  }

  function close(): void {
    for (const registry of opened.values())
      registry.then((open) => open.close()).catch(() => undefined);
    opened.clear();
  }

  function failAsDamaged(
    { damage }: DamagedDatabase,
    identity: bigint | undefined,
  ): never {
    const folder = setAside(file, identity, close);
    return fail(
      "database",
      `${file} was damaged (${damage}), and has been set aside${folder ? ` in ${folder}` : ""}`,
      {
        hint: "your own registry is empty now: restore the file from a backup, or publish your genes again",
      },
    );
  }

  return {
    async fetch(request) {
      const identity = identityOf(file);
      // Another process may have set it aside, or the user restored it.
      if (lastSeen !== undefined && identity !== lastSeen) close();
      lastSeen = identity;
      // Until something is written, an empty registry in memory answers.
      const isStored = identity !== undefined || writes(request);
      try {
        return await (await open(isStored ? file : ":memory:")).fetch(request);
      } catch (error) {
        const fault = fileFault(file, error) ?? error;
        if (fault instanceof DamagedDatabase) failAsDamaged(fault, identity);
        throw fault;
      }
    },
    close,
  };
}
