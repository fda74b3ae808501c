/** The way that the workbench's own requests take. A gene's are checked in capabilities/connection.ts. */
import type { Agent, Dispatcher } from "undici";

/** Whether an address is of this machine, by its name alone. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
}

/** Through the proxy that the environment names, unless it is for this machine. The caller destroys it. */
export async function dispatcherFor(
  url: URL,
  options: Pick<
    Agent.Options,
    "connectTimeout" | "headersTimeout" | "bodyTimeout" | "maxResponseSize"
  >,
): Promise<Dispatcher> {
  const undici = await import("undici");
  const { getProxyForUrl } = await import("proxy-from-env");
  const proxy = isLoopback(url) ? "" : getProxyForUrl(url.href);
  return proxy
    ? new undici.ProxyAgent({ uri: proxy, proxyTunnel: false, ...options })
    : new undici.Agent(options);
}
