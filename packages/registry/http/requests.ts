/** What every route needs of its request. */
import { describeIssue } from "@rotifer/engine";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ClientErrorStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import type { Caller, Service } from "../service.ts";

export interface Env {
  Variables: { service: Service; caller: Caller | undefined };
}

/** Ends the request, answering `{message}`. A transaction under way is undone. */
export function refuse(status: ClientErrorStatusCode, message: string): never {
  throw new HTTPException(status, { message });
}

export function signedIn(c: Context<Env>): Caller {
  return c.var.caller ?? refuse(401, "sign in to this registry first");
}

/** Text that both databases can hold, and give back alike. */
export function text(mostCharacters: number): z.ZodString {
  return z
    .string()
    .max(mostCharacters, `may have at most ${mostCharacters} characters`)
    .refine((value) => !value.includes("\0"), "must not hold a NUL character")
    .overwrite((value) => value.toWellFormed());
}

export function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value, { reportInput: true });
  return parsed.success
    ? parsed.data
    : refuse(400, describeIssue(parsed.error).text);
}

/** An empty body counts as `{}`. */
export async function jsonBody<T>(
  c: Context<Env>,
  schema: z.ZodType<T>,
): Promise<T> {
  const body = await c.req.text();
  let value: unknown;
  try {
    value = JSON.parse(body || "{}");
  } catch {
    refuse(400, "the request's body is not JSON");
  }
  return parse(schema, value);
}
