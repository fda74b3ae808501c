/** The routes of Supabase's auth server that Rotifer's clients use. */
import { PROVIDERS } from "@rotifer/engine/wire";
import { Hono, type Context } from "hono";
import { z } from "zod";
import { revokeToken } from "../accounts/tokens.ts";
import {
  jsonBody,
  parse,
  refuse,
  signedIn,
  text,
  type Env,
} from "../http/requests.ts";
import { beginSignIn, finishSignIn, type Door } from "./browser-trip.ts";
import { redeemCode, refreshSession } from "./sessions.ts";

/** A code must reach no machine but the one on which the browser runs. */
function isOnLoopback(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname, username, password, hash } = new URL(address);
  return (
    protocol === "http:" &&
    ["127.0.0.1", "localhost", "[::1]"].includes(hostname) &&
    !(username || password || hash)
  );
}

const Authorize = z.object({
  provider: z.string(),
  redirect_to: text(500).refine(
    isOnLoopback,
    "must be an http:// address on 127.0.0.1, localhost or [::1]",
  ),
  code_challenge: z
    .string()
    .regex(/^[\w-]{43}$/, "must be a SHA-256 in base64url"),
  code_challenge_method: z.string().regex(/^s256$/i, "must be S256"),
});

function doorFor(c: Context<Env>, name: string): Door {
  const { providers = [], publicUrl } = c.var.service.settings;
  const provider =
    providers.find((one) => one.name === name) ??
    refuse(
      400,
      `this registry signs in with ${[...providers.map((one) => one.name), "a token"].join(" or ")}`,
    );
  // Without a public address it is on loopback, where the Host has been checked.
  const base = publicUrl ?? new URL(c.req.url).origin;
  return { provider, callbackUrl: `${base}/auth/v1/callback/${name}` };
}

export const signInRoutes = new Hono<Env>().basePath("/auth/v1");

signInRoutes.get("/settings", (c) => {
  const { providers = [], isPrivate = false } = c.var.service.settings;
  const offered = providers.map(({ name }) => name);
  return c.json({
    external: Object.fromEntries(
      PROVIDERS.map((name) => [name, offered.includes(name)]),
    ),
    workbench: { private: isPrivate },
  });
});

signInRoutes.get("/authorize", async (c) => {
  const query = parse(Authorize, c.req.query());
  return c.redirect(
    await beginSignIn(c.var.service, doorFor(c, query.provider), {
      challenge: query.code_challenge,
      redirect_to: new URL(query.redirect_to).href,
    }),
  );
});

signInRoutes.get("/callback/:provider", async (c) => {
  const door = doorFor(c, c.req.param("provider"));
  return c.redirect(await finishSignIn(c.var.service, door, c.req.query()));
});

signInRoutes.post("/token", async (c) => {
  const { service } = c.var;
  switch (c.req.query("grant_type")) {
    case "pkce": {
      const { auth_code, code_verifier } = await jsonBody(
        c,
        z.object({ auth_code: z.string(), code_verifier: z.string() }),
      );
      return c.json(await redeemCode(service, auth_code, code_verifier));
    }
    case "refresh_token": {
      const body = await jsonBody(c, z.object({ refresh_token: z.string() }));
      return c.json(await refreshSession(service, body.refresh_token));
    }
    default:
      return refuse(400, "grant_type must be pkce or refresh_token");
  }
});

signInRoutes.get("/user", async (c) => {
  const { id, username, isAdmin, token } = signedIn(c);
  const row = await c.var.service.db
    .selectFrom("users")
    .leftJoin("identities", (join) =>
      join
        .onRef("identities.user_id", "=", "users.id")
        .on("provider", "=", token?.provider ?? ""),
    )
    .select(["avatar_url", "subject"])
    .where("id", "=", id)
    .executeTakeFirst();
  return c.json({
    id,
    user_metadata: {
      user_name: username,
      avatar_url: row?.avatar_url ?? null,
      provider_id: row?.subject?.split(" ")[1] ?? id,
    },
    app_metadata: {
      provider: token?.provider ?? "token",
      is_admin: isAdmin,
      token_expires_at: token?.expiresAt ?? null,
    },
  });
});

signInRoutes.post("/logout", async (c) => {
  const caller = signedIn(c);
  if (caller.token) await revokeToken(c.var.service, caller, caller.token.id);
  return c.body(null, 204);
});
