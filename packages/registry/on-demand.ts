/** The embedded registry. Only this file is loaded before its first request. */
import type { EmbeddedRegistry, User } from "@rotifer/engine";
import { existsSync } from "node:fs";
import { join } from "node:path";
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

  return {
    async fetch(request) {
      // Until something is written, an empty registry in memory answers.
      const location = existsSync(file) || writes(request) ? file : ":memory:";
      return (await open(location)).fetch(request);
    },
    close() {
      for (const registry of opened.values())
        registry.then((open) => open.close()).catch(() => undefined);
      opened.clear();
    },
  };
}
