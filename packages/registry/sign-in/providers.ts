/** The registry as a client of GitHub's or GitLab's OAuth. */
import { exchangeOverNetwork } from "@rotifer/engine";
import { z } from "zod";
import { hashOf } from "../accounts/secrets.ts";
import type { ProviderSettings } from "./settings.ts";

const PATIENCE_MS = 15_000;
const MOST_ANSWER_BYTES = 2 ** 21;

/** Someone whom a provider vouches for. Its token is used for this, and dropped. */
export interface Person {
  subject: string;
  login: string;
  avatarUrl: string | null;
  /** Whether `allow` lets them in without an invitation. */
  isAllowed: boolean;
}

export interface Trip {
  verifier: string;
  callbackUrl: string;
}

const Login = z.string().regex(/^[\w.-]{1,255}$/);
const Picture = z
  .url({ protocol: /^https?$/, normalize: true })
  .max(2000)
  .nullable()
  .catch(null);

async function ask(
  address: string,
  { token, form }: { token?: string; form?: Record<string, string> },
): Promise<{ status: number; json: unknown }> {
  const { status, body } = await exchangeOverNetwork({
    method: form ? "POST" : "GET",
    url: new URL(address),
    headers: {
      accept: "application/json",
      // GitHub refuses a request without one.
      "user-agent": "rotifer-registry",
      ...(token && { authorization: `Bearer ${token}` }),
      ...(form && { "content-type": "application/x-www-form-urlencoded" }),
    },
    body: form && new URLSearchParams(form).toString(),
    mostBytes: MOST_ANSWER_BYTES,
    timeoutMs: PATIENCE_MS,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  try {
    return { status, json: JSON.parse(body.toString()) };
  } catch {
    return { status, json: undefined };
  }
}

/** Its error is logged, so it quotes nothing of the answer but an error's code. */
async function expect<T>(
  schema: z.ZodType<T>,
  ...request: Parameters<typeof ask>
): Promise<T> {
  const { status, json } = await ask(...request);
  const parsed = schema.safeParse(json);
  if (status === 200 && parsed.success) return parsed.data;
  // GitHub reports a bad code or secret with status 200.
  const code = z
    .object({ error: z.string().regex(/^[a-z_]{1,60}$/) })
    .safeParse(json).data?.error;
  throw new Error(
    `${request[0]} answered ${status} with ${code ?? "something unexpected"}`,
  );
}

async function atGitHub(
  { url, apiUrl, allow }: ProviderSettings,
  token: string,
): Promise<Person> {
  const user = await expect(
    z.object({ id: z.int(), login: Login, avatar_url: Picture }),
    `${apiUrl}/user`,
    { token },
  );
  const isMemberOf = async (organisation: string): Promise<boolean> => {
    const address = `${apiUrl}/user/memberships/orgs/${organisation}`;
    const { status, json } = await ask(address, { token });
    if (status >= 500) throw new Error(`${address} answered ${status}`);
    // One who is only invited to it is "pending".
    return z.object({ state: z.literal("active") }).safeParse(json).success;
  };
  return {
    subject: `${url} ${user.id}`,
    login: user.login.toLowerCase(),
    avatarUrl: user.avatar_url,
    isAllowed:
      allow === "anyone" ||
      (await Promise.all(allow.map(isMemberOf))).includes(true),
  };
}

async function atGitLab(
  { url, allow }: ProviderSettings,
  token: string,
): Promise<Person> {
  const user = await expect(
    z.object({
      sub: z.string().regex(/^[\w-]{1,255}$/),
      nickname: Login,
      picture: Picture,
      groups: z.array(z.string()).default([]),
    }),
    `${url}/oauth/userinfo`,
    { token },
  );
  return {
    subject: `${url} ${user.sub}`,
    login: user.nickname.toLowerCase(),
    avatarUrl: user.picture,
    isAllowed:
      allow === "anyone" ||
      user.groups.some((group) => allow.includes(group.toLowerCase())),
  };
}

const KINDS = {
  github: {
    authorizePath: "/login/oauth/authorize",
    tokenPath: "/login/oauth/access_token",
    scope: ({ allow }: ProviderSettings) =>
      allow !== "anyone" && allow.length > 0 ? "read:org" : "",
    identify: atGitHub,
  },
  gitlab: {
    authorizePath: "/oauth/authorize",
    tokenPath: "/oauth/token",
    scope: () => "openid profile",
    identify: atGitLab,
  },
};

export function authorizeUrl(
  provider: ProviderSettings,
  { verifier, callbackUrl }: Trip,
  state: string,
): string {
  const { authorizePath, scope } = KINDS[provider.name];
  const query = new URLSearchParams({
    response_type: "code",
    client_id: provider.clientId,
    redirect_uri: callbackUrl,
    scope: scope(provider),
    state,
    code_challenge: hashOf(verifier),
    code_challenge_method: "S256",
  });
  return `${provider.url}${authorizePath}?${query.toString()}`;
}

export async function personBehind(
  provider: ProviderSettings,
  { verifier, callbackUrl }: Trip,
  code: string,
): Promise<Person> {
  const { tokenPath, identify } = KINDS[provider.name];
  const form = {
    grant_type: "authorization_code",
    client_id: provider.clientId,
    client_secret: provider.clientSecret,
    redirect_uri: callbackUrl,
    code,
    code_verifier: verifier,
  };
  const { access_token } = await expect(
    z.object({ access_token: z.string().regex(/^[!-~]+$/) }),
    provider.url + tokenPath,
    { form },
  );
  return identify(provider, access_token);
}
