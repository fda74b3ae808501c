/** Reads what a gene may reach out of its phenotype. */
import { resolve } from "node:path";
import {
  NO_ACCESS,
  type Access,
  type Declaration,
} from "../runtime/capabilities/access.ts";
import { normaliseHost } from "../runtime/capabilities/hosts.ts";
import type { DeclaredNames } from "../runtime/sandbox/jobs.ts";
import type { Gene } from "./genes.ts";
import { realPath } from "./paths.ts";
import type { Phenotype } from "./phenotype.ts";
import type { Project } from "./project.ts";
import { expandHome, type User } from "./user.ts";

function hostsOf(entries: readonly string[] = []): string[] {
  return [...new Set(entries.flatMap((entry) => normaliseHost(entry) ?? []))];
}

function variablesOf({ env }: Phenotype): Access["variables"] {
  return (env ?? []).map((one) =>
    typeof one === "string"
      ? { name: one, secret: true }
      : { name: one.name, secret: one.secret ?? true },
  );
}

/** A credential whose dependency names no hosts is for all of the gene's. */
function credentialsOf({
  externalDependencies,
  network,
}: Phenotype): Access["credentials"] {
  return (externalDependencies ?? []).flatMap(({ credentials, domains }) =>
    credentials.map((name) => ({
      name,
      hosts: hostsOf(domains ?? network?.allowedDomains),
    })),
  );
}

export function declaredNames(phenotype: Phenotype): DeclaredNames {
  return {
    variables: variablesOf(phenotype).map(({ name }) => name),
    credentials: credentialsOf(phenotype).map(({ name }) => name),
  };
}

/** With its folders as they are written, which is enough for a replay. */
export function accessOf(phenotype: Phenotype): Access {
  const { network, fileSystem } = phenotype;
  const {
    maxTimeoutMs,
    maxResponseBytes,
    maxRequestsPerMin,
    cacheSeconds = 0,
  } = network ?? NO_ACCESS;
  return {
    hosts: hostsOf(network?.allowedDomains),
    variables: variablesOf(phenotype),
    credentials: credentialsOf(phenotype),
    folders: fileSystem?.read ?? [],
    maxTimeoutMs,
    maxResponseBytes,
    maxRequestsPerMin,
    cacheSeconds,
  };
}

export function declarationOf(
  { project, user }: { project: Pick<Project, "root">; user: User },
  { name, phenotype }: Gene,
): Declaration {
  const access = accessOf(phenotype);
  // Real paths, so that a link which is pointed elsewhere is a new declaration.
  const folders = access.folders.map((folder) =>
    realPath(
      resolve(project.root, expandHome(user, folder.replaceAll("\\", "/"))),
    ),
  );
  return { gene: name, access: { ...access, folders: [...new Set(folders)] } };
}
