/** Calls Rocket.Chat with a personal access token, or else with a user and a password. */
import type { Call, Input } from "../gene/request.ts";
import {
  bodyOf,
  outputOf,
  refusal,
  send as sendAs,
  urlOf,
} from "../gene/send.ts";
import { isObject } from "../gene/styles.ts";

const LOGIN = "/api/v1/login";

export interface Account {
  address: string;
  timeoutMs?: string;
  token?: string;
  userId?: string;
  user?: string;
  password?: string;
  /** Says what to set, for a call that cannot do without a login. */
  withoutLogin?: string;
}

function fieldOf(value: unknown, ...path: string[]): unknown {
  return path.reduce((at, key) => (isObject(at) ? at[key] : undefined), value);
}

export async function send(
  call: Call,
  input: Input,
  account: Account,
): Promise<unknown> {
  const { address, token, userId, user, password, withoutLogin } = account;
  const signal = AbortSignal.timeout(Number(account.timeoutMs) || 30_000);
  const sendWith = (authToken: unknown, id: unknown): Promise<unknown> =>
    sendAs(call, input, {
      address,
      signal,
      credentials: [
        { in: "header", name: "X-Auth-Token", value: String(authToken) },
        { in: "header", name: "X-User-Id", value: String(id) },
      ],
    });
  if (userId) return sendWith(token, userId);
  if (!user || !password)
    return withoutLogin
      ? refusal(withoutLogin)
      : sendAs(call, input, { address, signal });

  for (let isRetry = false; ; isRetry = true) {
    const response = await fetch(urlOf(address, LOGIN), {
      method: "POST",
      signal,
      // The host keeps the token at that place in the reply, and answers later logins itself.
      headers: {
        "content-type": "application/json",
        "rotifer-session": "data.authToken",
      },
      body: JSON.stringify({ user, password }),
    });
    if (!response.ok) return outputOf(`logging in as ${user}`, response);
    const data = fieldOf(await bodyOf(response), "data");
    const authToken = fieldOf(data, "authToken");
    if (!authToken)
      return refusal(`${address} does not answer a login as Rocket.Chat does`);
    const output = await sendWith(authToken, fieldOf(data, "userId"));
    // A 401 has had no effect, and has made the host forget the session.
    const status = fieldOf(output, "__rotifer_error", "details", "status");
    if (status !== 401 || isRetry) return output;
  }
}
