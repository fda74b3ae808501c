/** Asks a registry whose a token is, and how one signs in to it. */
import { z } from "zod";
import { shorten } from "../presentation/preview.ts";
import type { RegistryClient, RequestOptions } from "../registry/client.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { PROVIDERS } from "./wire.ts";

export const Provider = z.enum(PROVIDERS);
export type Provider = z.infer<typeof Provider>;

const Name = z.string().nullish().catch(null);

const UserAnswer = z.object({
  id: z.string(),
  email: Name,
  user_metadata: z
    .object({
      user_name: Name,
      preferred_username: Name,
      name: Name,
      nickname: Name,
      email: Name,
    })
    .nullish(),
  app_metadata: z
    .object({
      provider: Name,
      is_admin: z.boolean().optional(),
      token_expires_at: z.iso.datetime().nullish(),
    })
    .nullish(),
});

export interface Identity {
  id: string;
  username: string;
  provider: string | undefined;
  isAdmin: boolean;
  expiresAt: number | undefined;
}

/** Sends this token, in place of the stored one. */
export function bearing(token: string): RequestOptions {
  return { signIn: "never", headers: { authorization: `Bearer ${token}` } };
}

export async function identify(
  client: RegistryClient,
  options: RequestOptions = { signIn: "required" },
): Promise<Identity> {
  const answer = await client.json(
    { ...options, path: "/auth/v1/user" },
    UserAnswer,
  );
  const { user_metadata: names, app_metadata: app } = answer;
  const username =
    names?.user_name ||
    names?.preferred_username ||
    names?.name ||
    names?.nickname ||
    (names?.email ?? answer.email)?.split("@")[0] ||
    "unknown";
  return {
    id: answer.id,
    username: shorten(username, 100),
    provider: app?.provider ? shorten(app.provider, 40) : undefined,
    isAdmin: app?.is_admin ?? false,
    expiresAt: app?.token_expires_at
      ? Date.parse(app.token_expires_at)
      : undefined,
  };
}

const Settings = z.object({
  external: z.record(z.string(), z.unknown()),
  workbench: z.object({ private: z.boolean() }).optional(),
});

export const Doors = z.object({
  providers: z.array(Provider),
  isPrivate: z.boolean().describe("Whether reading needs a sign-in too."),
  isWorkbench: z.boolean().describe("Whether it is served by this product."),
});
export type Doors = z.infer<typeof Doors>;

/** Fails if nothing at the address answers as a registry does. */
export async function doorsOf(client: RegistryClient): Promise<Doors> {
  try {
    const { external, workbench } = await client.json(
      { path: "/auth/v1/settings", signIn: "never" },
      Settings,
    );
    return {
      providers: Provider.options.filter((name) => external[name] === true),
      isPrivate: workbench?.private ?? false,
      isWorkbench: workbench !== undefined,
    };
  } catch (error) {
    if (expectedFailure(error).reason !== "not-found") throw error;
  }
  // Rotifer's protocol does not include that route. It does include this one.
  await client.rpc(
    "suggest_domain",
    { p_description: "text" },
    z.array(z.unknown()),
    { signIn: "never" },
  );
  return { providers: Provider.options, isPrivate: false, isWorkbench: false };
}

export function isSignedOut(error: unknown): boolean {
  return expectedFailure(error).reason === "signed-out";
}
