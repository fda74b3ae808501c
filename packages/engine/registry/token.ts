/** Which token goes with a request, and its renewal. */
import { z } from "zod";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { EMBEDDED, normaliseEndpoint } from "./address.ts";
import type { RegistryClient } from "./client.ts";
import {
  changeCredentials,
  storedCredentials,
  TokenText,
  type Credentials,
} from "./credentials.ts";

/** A token is renewed this long before its end, so that it outlasts the request. */
const MARGIN_MS = 30_000;
const GRANT_WITHIN_MS = 20_000;

const Grant = z.object({
  access_token: TokenText,
  refresh_token: z.string().nullish(),
  expires_in: z.number().nullish(),
});

/** Trades a sign-in's code, or a refresh token, for new tokens. */
export async function obtainTokens(
  client: RegistryClient,
  grantType: "pkce" | "refresh_token",
  json: Record<string, string>,
): Promise<Credentials> {
  // Once sent, the old token is spent: cancelling must not lose the new one.
  const answer = await client.uninterrupted().json(
    {
      path: "/auth/v1/token",
      query: { grant_type: grantType },
      json,
      signIn: "never",
      withinMs: GRANT_WITHIN_MS,
    },
    z.unknown(),
  );
  const grant =
    Grant.safeParse(answer).data ??
    fail("request-failed", `${client.name} answered with no usable token`, {
      hint: "check the registry's address",
    });
  return {
    accessToken: grant.access_token,
    ...(grant.refresh_token && { refreshToken: grant.refresh_token }),
    expiresAt: Date.now() + 1000 * (grant.expires_in ?? 3600),
  };
}

/** The text of a token as a person pastes or pipes it. No message repeats it. */
export function tokenIn(text: string, origin: string): string {
  return (
    TokenText.safeParse(text.trim()).data ??
    fail("bad-argument", `${origin} does not hold a token`, {
      hint: "a token is one word of ASCII, as `rotifer registry token create` prints it",
    })
  );
}

/** ROTIFER_CLOUD_TOKEN belongs to the registry that ROTIFER_CLOUD_ENDPOINT names. */
export function tokenInEnvironment(endpoint: string): string | undefined {
  const token = process.env.ROTIFER_CLOUD_TOKEN?.trim();
  const issuer = process.env.ROTIFER_CLOUD_ENDPOINT?.trim();
  if (!token || !issuer || issuer === EMBEDDED) return undefined;
  return normaliseEndpoint(issuer, "ROTIFER_CLOUD_ENDPOINT") === endpoint
    ? tokenIn(token, "ROTIFER_CLOUD_TOKEN")
    : undefined;
}

async function refresh(
  client: RegistryClient,
  stored: Credentials,
  refreshToken: string,
): Promise<Credentials | undefined> {
  try {
    const json = { refresh_token: refreshToken };
    return {
      ...stored,
      ...(await obtainTokens(client, "refresh_token", json)),
    };
  } catch (error) {
    const { reason } = expectedFailure(error);
    if (reason === "signed-out") return undefined;
    // It may be a proxy that refuses, so the sign-in is kept for another day.
    if (reason === "registry-refused") return stored;
    throw error;
  }
}

/** The stored sign-in, renewed if its token has run out or is the `refused` one. */
export async function currentCredentials(
  client: RegistryClient,
  refused?: string,
): Promise<Credentials | undefined> {
  const { user, address } = client;
  const isGood = ({ accessToken, expiresAt }: Credentials): boolean =>
    accessToken !== refused && (expiresAt ?? Infinity) - MARGIN_MS > Date.now();
  const stored = storedCredentials(user).get(address.endpoint);
  if (!stored || isGood(stored)) return stored;
  // Whoever held the lock before us may have renewed it already.
  const renewed = await changeCredentials(user, address.endpoint, (latest) =>
    latest?.refreshToken && !isGood(latest)
      ? refresh(client, latest, latest.refreshToken)
      : latest,
  );
  return renewed && isGood(renewed) ? renewed : undefined;
}

/**
 * The user's token for this registry, and for no other; undefined when signed
 * out. `refused` is a token that it has just turned down: another is tried once.
 */
export async function tokenFor(
  client: RegistryClient,
  refused?: string,
): Promise<string | undefined> {
  const given = tokenInEnvironment(client.address.endpoint);
  // A job must not carry on as someone else when its own token is turned down.
  if (given) return given === refused ? undefined : given;
  return (await currentCredentials(client, refused))?.accessToken;
}
