/** The values of variables: from the environment, else from the user's own store. Never from a project. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readUserFile, writeUserFile, type User } from "../project/user.ts";
import type { Access } from "../runtime/capabilities/access.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { withFileLock } from "../store/file-lock.ts";

const SECRETS_FILE = "secrets.json";

export const SecretSource = z.enum(["environment", "store"]);
export type SecretSource = z.infer<typeof SecretSource>;

export function storedSecrets(user: User): Map<string, string> {
  try {
    const store = z.record(z.string(), z.string());
    return new Map(
      Object.entries(readUserFile(user, SECRETS_FILE, store) ?? {}),
    );
  } catch (error) {
    const { reason, location } = expectedFailure(error);
    if (!location) throw error;
    // The usual message, and the excerpt at its location, would quote a secret.
    return fail(
      reason,
      `${location.file} is damaged at line ${location.line}`,
      {
        hint: 'correct it to the form {"NAME": "value"}, or remove it and set the secrets again',
      },
    );
  }
}

function fromEnvironment(name: string): string | undefined {
  return (Object.hasOwn(process.env, name) && process.env[name]) || undefined;
}

export function storedSecretNames(user: User): string[] {
  return [...storedSecrets(user).keys()].sort();
}

/** Without a value, removes it. */
export function storeSecret(user: User, name: string, value?: string): void {
  mkdirSync(user.stateDir, { recursive: true, mode: 0o700 });
  withFileLock(join(user.stateDir, "secrets.lock"), () => {
    const secrets = storedSecrets(user);
    if (value === undefined) secrets.delete(name);
    else secrets.set(name, value);
    writeUserFile(user, SECRETS_FILE, Object.fromEntries(secrets));
  });
}

export function sourceOf(user: User, name: string): SecretSource | null {
  return fromEnvironment(name)
    ? "environment"
    : storedSecrets(user).has(name)
      ? "store"
      : null;
}

export function secretValue(user: User, name: string): string | undefined {
  return fromEnvironment(name) ?? storedSecrets(user).get(name);
}

export function namesIn({ variables, credentials }: Access): string[] {
  return [...new Set([...variables, ...credentials].map(({ name }) => name))];
}

/** Those of a gene's variables and credentials that are set. */
export function valuesFor(user: User, access: Access): Map<string, string> {
  const values = new Map<string, string>();
  for (const name of namesIn(access)) {
    const value = secretValue(user, name);
    if (value !== undefined) values.set(name, value);
  }
  return values;
}
