/** What an exported server's genes reach. Whoever starts it has allowed what its README lists. */
import { LRUCache } from "lru-cache";
import { resolve } from "node:path";
import { declarationOf } from "../../project/declared-access.ts";
import type { Gene } from "../../project/genes.ts";
import { currentUser } from "../../project/user.ts";
import type {
  CachedReply,
  LiveSetting,
} from "../../runtime/capabilities/live-host.ts";
import { MIB } from "../../runtime/limits.ts";
import { apiOf, withAddress } from "./api-address.ts";

const MINUTE_MS = 60_000;

export class LiveWorld {
  readonly #root: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #sentAt = new Map<string, number[]>();
  readonly #replies = new LRUCache<string, CachedReply>({
    maxSize: 64 * MIB,
    sizeCalculation: (cached) => JSON.stringify(cached).length,
  });

  constructor(folder: string, env: NodeJS.ProcessEnv) {
    this.#root = resolve(folder, env.MCP_FILES_ROOT ?? "");
    this.#env = env;
  }

  /** Values come from the environment alone, and never from a workbench's store on this machine. */
  settingFor(gene: Gene): LiveSetting {
    const root = this.#root;
    const user = currentUser();
    const declaration = declarationOf({ project: { root }, user }, gene);
    const { variables, credentials, maxRequestsPerMin, cacheSeconds } =
      declaration.access;
    const values = new Map<string, string>();
    for (const { name } of [...variables, ...credentials]) {
      const value = Object.hasOwn(this.#env, name) && this.#env[name];
      if (value) values.set(name, value);
    }
    return {
      gene: gene.name,
      access: withAddress(declaration.access, apiOf(gene.phenotype), values),
      root,
      stateDir: user.stateDir,
      values,
      whyNotGranted: () => undefined,
      admitRequest: () => this.#admit(gene.name, maxRequestsPerMin),
      readCache: (key) => this.#replies.get(key),
      writeCache: (key, cached) =>
        void this.#replies.set(key, cached, {
          ttl: Math.ceil(cacheSeconds * 1000),
        }),
    };
  }

  #admit(gene: string, perMinute: number): boolean {
    const now = performance.now();
    const recent = (this.#sentAt.get(gene) ?? []).filter(
      (time) => now - time < MINUTE_MS,
    );
    this.#sentAt.set(gene, recent);
    if (recent.length >= perMinute) return false;
    recent.push(now);
    return true;
  }
}
