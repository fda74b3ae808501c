import { LOCAL_USER, REGISTRY_LIMITS } from "@rotifer/engine/wire";
import { Hono, type Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { holderOf } from "../accounts/tokens.ts";
import { geneRoutes } from "../genes/routes.ts";
import { searchRoutes } from "../search/routes.ts";
import type { Caller, Service } from "../service.ts";
import { usageRoutes } from "../usage/routes.ts";
import { refuse, type Env } from "./requests.ts";

const AREAS: Hono<Env>[] = [geneRoutes, searchRoutes, usageRoutes];

async function callerOf(c: Context<Env>): Promise<Caller | undefined> {
  const { service } = c.var;
  if (service.settings.isEmbedded) return { ...LOCAL_USER, isAdmin: true };
  const token = /^Bearer +(\S+)$/i.exec(
    c.req.header("authorization") ?? "",
  )?.[1];
  if (token === undefined) return undefined;
  return (
    (await holderOf(service, token)) ??
    refuse(401, "the token has expired, was revoked, or is not this registry's")
  );
}

/** Only someone who is signed in may send more than a little. */
function mostBytes(c: Context<Env>): number {
  return c.var.caller && c.req.path.startsWith("/storage/")
    ? REGISTRY_LIMITS.artifactBytes
    : REGISTRY_LIMITS.jsonBytes;
}

export function createApp(service: Service): Hono<Env> {
  const app = new Hono<Env>();
  app.use(async (c, next) => {
    c.header("X-Content-Type-Options", "nosniff");
    c.header("Cache-Control", "no-store");
    if (c.req.url.includes("%00"))
      refuse(400, "the address holds a NUL character");
    c.set("service", service);
    c.set("caller", await callerOf(c));
    await next();
  });
  app.use((c: Context<Env, string>, next) => {
    const maxSize = mostBytes(c);
    const onError = (): never =>
      !c.var.caller && c.req.path.startsWith("/storage/")
        ? refuse(401, "sign in to this registry first")
        : refuse(413, `the request is larger than ${maxSize / 2 ** 20} MiB`);
    return bodyLimit({ maxSize, onError })(c, next);
  });
  for (const area of AREAS) app.route("/", area);
  app.notFound((c) =>
    c.json(
      { message: `this registry has no ${c.req.method} ${c.req.path}` },
      404,
    ),
  );
  app.onError((error, c) => {
    if (error instanceof HTTPException)
      return c.json({ message: error.message }, error.status);
    service.settings.onError?.(error);
    // The cause may tell of the server's insides, which are only the local user's own.
    const cause = service.settings.isEmbedded ? `: ${error.message}` : "";
    return c.json({ message: `the registry failed${cause}` }, 500);
  });
  return app;
}
