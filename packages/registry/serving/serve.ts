/** One replica of a team's registry. */
import { codeOf, fail, isLoopback } from "@rotifer/engine";
import { LOCAL_USER } from "@rotifer/engine/wire";
import { isIPv6 } from "node:net";
import { listUsers } from "../accounts/users.ts";
import { listen, type Listener } from "../http/listen.ts";
import { openRegistry, type Registry } from "../registry.ts";
import { providersIn, safeAddress } from "../sign-in/settings.ts";

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: "is already in use",
  EACCES: "is not open to this user",
  EADDRNOTAVAIL: "is not on this machine",
  ENOTFOUND: "is not on this machine",
};

export interface ServeOptions {
  database: string;
  host?: string;
  port?: number;
  /** The address at which users reach it, if a proxy stands in front. */
  publicUrl?: string | undefined;
  isPrivate?: boolean | undefined;
  env: NodeJS.ProcessEnv;
  onError: (error: unknown) => void;
}

export interface ServedRegistry extends Listener {
  isOnLoopback: boolean;
  hasAdmin: boolean;
  providers: string[];
}

function urlOf(host: string): URL | undefined {
  const address = `http://${host}`;
  return URL.canParse(address) ? new URL(address) : undefined;
}

/** A site that points its own name at 127.0.0.1 still sends that name. */
function checkingHost(
  registry: Registry,
  publicUrl: string | undefined,
): Pick<Registry, "fetch"> {
  const publicName = publicUrl && new URL(publicUrl).hostname;
  const isOurs = (url: URL | undefined): boolean =>
    url !== undefined && (isLoopback(url) || url.hostname === publicName);
  const message =
    "this registry does not answer to that host name; behind a proxy, start it with --url";
  return {
    fetch: async (request) =>
      isOurs(new URL(request.url))
        ? registry.fetch(request)
        : Response.json({ message }, { status: 403 }),
  };
}

function explain(error: unknown, host: string, port: number): never {
  const problem = LISTEN_PROBLEMS[codeOf(error)];
  if (!problem) throw error;
  return fail("bad-argument", `port ${port} of ${host} ${problem}`, {
    hint: "choose another with --port or --host; port 0 takes any free one",
  });
}

export async function serveRegistry({
  database,
  host = "127.0.0.1",
  port = 0,
  isPrivate = false,
  env,
  onError,
  ...options
}: ServeOptions): Promise<ServedRegistry> {
  // An empty one, as from an unset variable, would mean every interface.
  const place =
    urlOf(`${isIPv6(host) ? `[${host}]` : host}:${port}`) ??
    fail("bad-argument", "--host must be a name or an address, with no port", {
      hint: "0.0.0.0 is every interface",
    });
  const isOnLoopback = isLoopback(place);
  const providers = providersIn(env);
  const publicUrl = options.publicUrl
    ? safeAddress(options.publicUrl.trim(), "--url")
    : undefined;
  if (providers.length > 0 && !isOnLoopback && !publicUrl) {
    fail("bad-argument", "sign-in needs the registry's public address", {
      hint: "give the https:// address that users reach with --url",
    });
  }

  const registry = await openRegistry(database, {
    judges: true,
    providers,
    publicUrl,
    isPrivate,
    onError,
  });
  try {
    const users = await listUsers(registry.service);
    const listener = await listen(
      isOnLoopback ? checkingHost(registry, publicUrl) : registry,
      { host, port },
    ).catch((error: unknown) => explain(error, host, port));
    return {
      url: listener.url,
      isOnLoopback,
      hasAdmin: users.some(
        ({ isAdmin, username }) => isAdmin && username !== LOCAL_USER.username,
      ),
      providers: providers.map(({ name }) => name),
      async close() {
        await listener.close();
        await registry.close();
      },
    };
  } catch (error) {
    await registry.close();
    throw error;
  }
}
