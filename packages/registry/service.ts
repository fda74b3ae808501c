import type { Database } from "./database/open.ts";
import type { ProviderSettings } from "./sign-in/settings.ts";

export interface Caller {
  id: string;
  username: string;
  isAdmin: boolean;
  /** What they showed, unless they are in this process. */
  token?: { id: string; provider: string | null; expiresAt: string | null };
}

export interface Settings {
  /** Takes every request as the local user's. Never for one that listens. */
  isEmbedded?: boolean;
  /** The same for a team's database, which has no local user: whoever opened it administers it. */
  isOperator?: boolean;
  /** Reading needs a sign-in too. */
  isPrivate?: boolean;
  providers?: ProviderSettings[];
  /** Where users reach it, with no slash at its end. */
  publicUrl?: string;
  /** Works on the queue of genes to measure, until it is closed. */
  judges?: boolean;
  now?: () => Date;
  /** Hears of each fault that a client was told of only as status 500. */
  onError?: (error: unknown) => void;
}

/** All that a route works with. Nothing else outlives a request. */
export interface Service extends Database {
  settings: Settings;
  now: () => Date;
}
