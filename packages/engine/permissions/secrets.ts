/** The values of variables: from the environment, else from the user's own store. Never from a project. */
import { join } from "node:path";
import { z } from "zod";
import {
  makeStateDir,
  readSecretFile,
  writeUserFile,
  type User,
} from "../project/user.ts";
import type { Access } from "../runtime/capabilities/access.ts";
import { withFileLock } from "../store/file-lock.ts";

const SECRETS_FILE = "secrets.json";

export const SecretSource = z.enum(["environment", "store"]);
export type SecretSource = z.infer<typeof SecretSource>;

export function storedSecrets(user: User): Map<string, string> {
  return readSecretFile(
    user,
    SECRETS_FILE,
    z.string(),
    'correct it to the form {"NAME": "value"}, or remove it and set the secrets again',
  );
}

function fromEnvironment(name: string): string | undefined {
  return (Object.hasOwn(process.env, name) && process.env[name]) || undefined;
}

export function storedSecretNames(user: User): string[] {
  return [...storedSecrets(user).keys()].sort();
}

/** Without a value, removes it. */
export function storeSecret(user: User, name: string, value?: string): void {
  makeStateDir(user);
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
