import type { User } from "../project/user.ts";

/**
 * The user's own registry, which an app hands to the engine. It answers the
 * wire protocol on any origin, and takes every request as `LOCAL_USER`'s.
 */
export interface EmbeddedRegistry {
  fetch(request: Request): Promise<Response>;
  close(): void;
}

/** Loads and opens nothing before the first request. */
export type OpenEmbeddedRegistry = (user: User) => EmbeddedRegistry;
