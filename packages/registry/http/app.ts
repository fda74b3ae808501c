import { REGISTRY_LIMITS } from "@rotifer/engine/wire";
import { Hono, type Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { callerOf } from "../accounts/callers.ts";
import { accountRoutes } from "../accounts/routes.ts";
import { geneRoutes } from "../genes/routes.ts";
import { arenaRoutes } from "../judging/arena-routes.ts";
import { reputationRoutes } from "../judging/reputation-routes.ts";
import { searchRoutes } from "../search/routes.ts";
import type { Service } from "../service.ts";
import { healthRoutes } from "../serving/health.ts";
import { signInRoutes } from "../sign-in/routes.ts";
import { usageRoutes } from "../usage/routes.ts";
import { refuse, type Env } from "./requests.ts";

const AREAS: Hono<Env>[] = [
  healthRoutes,
  signInRoutes,
  accountRoutes,
  geneRoutes,
  searchRoutes,
  usageRoutes,
  arenaRoutes,
  reputationRoutes,
];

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
    // In this process, the engine can say more of a failed disk than a status can.
    if (service.settings.isEmbedded && error.name === "SqliteError")
      throw error;
    // A client that hangs up in the middle of its request is no fault of ours.
    const wasCut = "code" in error && error.code === "ECONNRESET";
    if (!(wasCut && c.req.raw.signal.aborted))
      service.settings.onError?.(error);
    // The cause may tell of the server's insides, which are only the local user's own.
    const cause = service.settings.isEmbedded ? `: ${error.message}` : "";
    return c.json({ message: `the registry failed${cause}` }, 500);
  });
  return app;
}
