import type { Database } from "./database/open.ts";

export interface Caller {
  id: string;
  username: string;
  isAdmin: boolean;
}

export interface Settings {
  /** Takes every request as the local user's. Never for one that listens. */
  isEmbedded?: boolean;
  now?: () => Date;
  /** Hears of each fault that a client was told of only as status 500. */
  onError?: (error: unknown) => void;
}

/** All that a route works with. Nothing else outlives a request. */
export interface Service extends Database {
  settings: Settings;
  now: () => Date;
}
