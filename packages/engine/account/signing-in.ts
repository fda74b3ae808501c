import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { openBrowser } from "../browser/open-browser.ts";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { isInTheClear } from "../registry/address.ts";
import type { RegistryClient } from "../registry/client.ts";
import { changeCredentials } from "../registry/credentials.ts";
import { notInTheClear } from "../registry/refusals.ts";
import { obtainTokens, tokenIn } from "../registry/token.ts";
import { fail, toFailure } from "../runtime/failure.ts";
import { listenForCode, type Callback } from "./callback.ts";
import {
  bearing,
  doorsOf,
  identify,
  isSignedOut,
  type Provider,
} from "./identity.ts";

const FOREVER_MS = 2 ** 31 - 1;

interface Attempt extends Callback {
  opened: boolean;
}

/** A tool call cannot wait as long as a person takes, so the next one carries on. */
const attempts = new Map<string, Attempt>();

export async function signInWithToken(
  client: RegistryClient,
  text: string,
): Promise<void> {
  const accessToken = tokenIn(text, "what was given");
  const { id, username, expiresAt } = await identify(
    client,
    bearing(accessToken),
  ).catch((error: unknown) => {
    if (!isSignedOut(error)) throw error;
    return fail("signed-out", `${client.name} does not accept this token`, {
      hint: "it is mistyped, has run out or was revoked; ask for a new one",
    });
  });
  await changeCredentials(client.user, client.address.endpoint, () => ({
    accessToken,
    expiresAt,
    provider: "token",
    user: { id, username },
  }));
}

async function begin(
  client: RegistryClient,
  wanted: Provider | undefined,
  mayOpen: boolean,
): Promise<Attempt> {
  const { endpoint } = client.address;
  if (isInTheClear(endpoint)) notInTheClear(endpoint);
  const { providers, isWorkbench } = await doorsOf(client);
  const provider = wanted ?? providers[0];
  if (!provider || !providers.includes(provider)) {
    fail(
      "registry-refused",
      `${endpoint} has no sign-in through ${wanted ?? "a browser"}`,
      {
        hint: providers[0]
          ? `use the provider ${providers[0]}`
          : "ask its administrator for a token, and give it to `rotifer login --with-token`",
      },
    );
  }
  const verifier = randomBytes(32).toString("base64url");
  const callback = await listenForCode(!isWorkbench, async (code) => {
    const tokens = await obtainTokens(client, "pkce", {
      auth_code: code,
      code_verifier: verifier,
    });
    const { id, username } = await identify(
      client.uninterrupted(),
      bearing(tokens.accessToken),
    );
    await changeCredentials(client.user, endpoint, () => ({
      ...tokens,
      provider,
      user: { id, username },
    }));
  });
  // Its failure is for whoever waits next, and nobody may.
  callback.done.catch(() => {});
  const query = new URLSearchParams({
    provider,
    redirect_to: callback.url,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
  });
  const url = `${endpoint}/auth/v1/authorize?${query.toString()}`;
  return { ...callback, url, opened: mayOpen && (await openBrowser(url)) };
}

export interface BrowserSignIn {
  provider?: Provider | undefined;
  openBrowser: boolean;
  /** By default, until the person has finished or the sign-in runs out. */
  waitSeconds?: number | undefined;
  signal: AbortSignal | undefined;
  onWaiting(page: { url: string; opened: boolean }): void;
}

/** Gives the address that the person has still to visit, if the wait ends first. */
export async function signInThroughBrowser(
  client: RegistryClient,
  options: BrowserSignIn,
): Promise<string | undefined> {
  const { provider, waitSeconds, signal } = options;
  const key = [client.user.home, client.address.endpoint, provider].join("\n");
  const { attempt, isNew } = await oneAtATime(key, signal, async () => {
    const earlier = attempts.get(key);
    if (earlier) return { attempt: earlier, isNew: false };
    const begun = await begin(client, provider, options.openBrowser);
    attempts.set(key, begun);
    // A refusal is kept for the next call to report. One that ran out is just begun again.
    begun.done.then(
      () => attempts.delete(key),
      (error: unknown) =>
        toFailure(error).reason === "signed-out" && attempts.delete(key),
    );
    return { attempt: begun, isNew: true };
  });
  const { url, opened } = attempt;
  options.onWaiting({ url, opened });
  // Nobody can sign in before the caller has shown them where.
  if (waitSeconds !== undefined && isNew && !opened) return url;

  const over = new AbortController();
  try {
    return await Promise.race([
      attempt.done.then(() => undefined),
      sleep(waitSeconds === undefined ? FOREVER_MS : waitSeconds * 1000, url, {
        signal: signal ? AbortSignal.any([signal, over.signal]) : over.signal,
      }),
    ]);
  } catch (error) {
    attempt.cancel();
    if (attempts.get(key) === attempt) attempts.delete(key);
    throw error;
  } finally {
    over.abort();
  }
}
