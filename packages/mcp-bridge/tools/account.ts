import { catalogue } from "@rotifer/engine";
import { z } from "zod";
import { tool } from "../tool.ts";

/** Clients give up on a call after about a minute. */
const WAIT_SECONDS = 40;

const NO_SIGN_IN =
  "The embedded registry is in use, and needs no sign-in. Only the user can choose another, with `rotifer login <address>`.";

const account = catalogue["account.status"].output.shape;

export const authStatus = tool({
  name: "auth_status",
  title: "Sign-in status",
  description:
    "Which registry is in use, and as whom. The embedded one needs no sign-in.",
  uses: ["account.status"],
  input: {},
  output: {
    is_logged_in: z.boolean(),
    username: account.username,
    provider: account.provider,
    expires_in_minutes: z.number().nullable(),
    registry: account.registry,
    needs_login: z.boolean().describe("Whether publishing needs login first."),
  },
  async run(_args, { perform }) {
    const status = await perform("account.status", {});
    const { signedIn, expiresAt, registry } = status;
    const leftMs = Date.parse(expiresAt ?? "") - Date.now();
    return {
      ...status,
      is_logged_in: signedIn,
      needs_login: !signedIn && registry !== "embedded",
      expires_in_minutes: expiresAt
        ? Math.max(0, Math.round(leftMs / 60_000))
        : null,
    };
  },
});

export const login = tool({
  name: "login",
  title: "Sign in",
  description:
    "Sign the user in to the registry in use, through their browser. If it gives a url, show that to the user and call again.",
  uses: ["account.login"],
  input: { provider: catalogue["account.login"].input.shape.provider },
  output: {
    success: z.boolean(),
    username: account.username,
    provider: account.provider,
    message: z.string(),
    url: z.string().optional(),
  },
  async run({ provider }, { perform }) {
    const { url, ...status } = await perform("account.login", {
      provider,
      waitSeconds: WAIT_SECONDS,
    });
    if (url) {
      const message =
        "Ask the user to open the url in a browser on this machine and sign in, then call login again. They can also run `rotifer login`.";
      return { ...status, success: false, message, url };
    }
    const { registry, username, signedIn, problem } = status;
    if (registry === "embedded")
      return { ...status, success: true, message: NO_SIGN_IN };
    return {
      ...status,
      success: signedIn,
      message: problem ?? `Signed in to ${registry} as ${username}.`,
    };
  },
});

export const logout = tool({
  name: "logout",
  title: "Sign out",
  description:
    "Revoke the user's token for the registry in use. Only the user can sign in again.",
  uses: ["account.logout"],
  replaces: true,
  input: {},
  output: { success: z.boolean(), revoked: z.boolean(), message: z.string() },
  async run(_args, { perform }) {
    const { registry, wasSignedIn, revoked, problem } = await perform(
      "account.logout",
      {},
    );
    const done = wasSignedIn
      ? `Signed out of ${registry}.`
      : "Nobody was signed in.";
    return { success: true, revoked, message: problem ?? done };
  },
});
