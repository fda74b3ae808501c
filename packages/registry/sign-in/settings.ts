/** Providers are set up in the environment, which keeps their secrets off the command line. */
import { fail, isInTheClear, normaliseEndpoint } from "@rotifer/engine";
import { PROVIDERS, type ProviderName } from "@rotifer/engine/wire";

const HOMES = { github: "https://github.com", gitlab: "https://gitlab.com" };
const GROUP = {
  github: /^[a-z\d][\w-]*$/,
  gitlab: /^\w[\w.-]*(\/\w[\w.-]*)*$/,
};

export interface ProviderSettings {
  name: ProviderName;
  clientId: string;
  clientSecret: string;
  url: string;
  /** GitHub's. */
  apiUrl: string;
  /** The organisations or groups whose members may join uninvited, in lower case. */
  allow: string[] | "anyone";
}

/** An address to which secrets are sent. `origin` says where it was given. */
export function safeAddress(address: string, origin: string): string {
  const url = normaliseEndpoint(address, origin);
  if (isInTheClear(url)) {
    fail("plain-http", `${origin} must start with https://`, {
      hint: "http:// is only for this machine",
    });
  }
  return url;
}

function providerIn(
  env: NodeJS.ProcessEnv,
  name: ProviderName,
): ProviderSettings[] {
  const prefix = `ROTIFER_${name.toUpperCase()}_`;
  const read = (key: string): string => env[prefix + key]?.trim() ?? "";
  if (!["CLIENT_ID", "CLIENT_SECRET", "ALLOW"].some(read)) return [];
  const required = (key: string): string =>
    read(key) ||
    fail("bad-argument", `${prefix}${key} is not set`, {
      hint: `set it, or unset the other ${prefix} variables`,
    });
  const url = safeAddress(read("URL") || HOMES[name], `${prefix}URL`);
  const apiUrl =
    url === HOMES.github ? "https://api.github.com" : `${url}/api/v3`;
  const groups = read("ALLOW")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const isOpen = read("ALLOW") === "*";
  if (!isOpen && !groups.every((group) => GROUP[name].test(group))) {
    fail("bad-argument", `${prefix}ALLOW is not a list of names`, {
      hint: "list GitHub organisations or GitLab group paths, with commas; or * alone, for anyone",
    });
  }
  return [
    {
      name,
      clientId: required("CLIENT_ID"),
      clientSecret: required("CLIENT_SECRET"),
      url,
      apiUrl: safeAddress(read("API_URL") || apiUrl, `${prefix}API_URL`),
      allow: isOpen ? "anyone" : groups,
    },
  ];
}

export function providersIn(env: NodeJS.ProcessEnv): ProviderSettings[] {
  return PROVIDERS.flatMap((name) => providerIn(env, name));
}
