import { LOCAL_USER } from "@rotifer/engine/wire";
import type { Context } from "hono";
import { refuse, type Env } from "../http/requests.ts";
import type { Caller } from "../service.ts";
import { holderOf } from "./tokens.ts";

/** The way in, and what a load balancer asks. */
const OPEN_TO_ALL =
  /^\/(health|auth\/v1\/(settings|authorize|token|callback\/\w+))$/;

/** Who makes a request. Refuses a bad token, and on a private registry a missing one. */
export async function callerOf(c: Context<Env>): Promise<Caller | undefined> {
  const { service } = c.var;
  const { isEmbedded, isOperator, isPrivate } = service.settings;
  if (isEmbedded || isOperator) return { ...LOCAL_USER, isAdmin: true };
  if (OPEN_TO_ALL.test(c.req.path)) return undefined;
  const token = /^Bearer +(\S+)$/i.exec(
    c.req.header("authorization") ?? "",
  )?.[1];
  if (token === undefined)
    return isPrivate ? refuse(401, "sign in to read this registry") : undefined;
  return (
    (await holderOf(service, token)) ??
    refuse(401, "the token has expired, was revoked, or is not this registry's")
  );
}
