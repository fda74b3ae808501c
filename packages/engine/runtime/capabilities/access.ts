/** What a gene declares that it will reach, and the errors for reaching further. */
import { failure, type Failure } from "../failure.ts";
import { describeRequest, type HostRequest } from "./host-calls.ts";
import { covers, hostAndPort } from "./hosts.ts";

export interface Access {
  /** Normalised entries of `allowedDomains`. */
  hosts: string[];
  /** Read through `process.env`. */
  variables: { name: string; secret: boolean }[];
  /** Put into headers by the host, for these hosts alone. */
  credentials: { name: string; hosts: string[] }[];
  /** Real paths. */
  folders: string[];
  maxTimeoutMs: number;
  maxResponseBytes: number;
  maxRequestsPerMin: number;
  cacheSeconds: number;
}

/** With the limits that Rotifer gives a `network` block by default. */
export const NO_ACCESS: Access = {
  hosts: [],
  variables: [],
  credentials: [],
  folders: [],
  maxTimeoutMs: 30_000,
  maxResponseBytes: 1_048_576,
  maxRequestsPerMin: 10,
  cacheSeconds: 0,
};

export interface Declaration {
  gene: string;
  access: Access;
}

export function reachesOut({
  hosts,
  variables,
  credentials,
  folders,
}: Access): boolean {
  return [hosts, variables, credentials, folders].some(
    ({ length }) => length > 0,
  );
}

export function thenGrant(gene: string): string {
  return `in its phenotype.json, then run \`rotifer grant ${gene}\``;
}

export function notGranted(
  gene: string,
  request: HostRequest,
  why: string,
): Failure {
  return failure(
    "not-granted",
    `${gene} wants ${describeRequest(request)}, but ${why}`,
    {
      hint: `a person must allow it: run \`rotifer grant ${gene}\`, or choose Allow in the window`,
    },
  );
}

function entryFor(url: URL): string {
  return url.protocol === "http:" ? hostAndPort(url) : url.host;
}

/** How to declare a URL's host, if the gene has not. */
export function hostAdvice(
  { gene, access }: Declaration,
  url: URL,
): string | undefined {
  if (access.hosts.some((entry) => covers(entry, url))) return undefined;
  return `add "${entryFor(url)}" to network.allowedDomains ${thenGrant(gene)}`;
}

export function folderAdvice(gene: string): string {
  return `add the folder to fileSystem.read ${thenGrant(gene)}`;
}

function adviceFor(
  declaration: Declaration,
  request: HostRequest,
): string | undefined {
  const { gene, access } = declaration;
  switch (request.type) {
    case "fetch": {
      const url = URL.canParse(request.url) ? new URL(request.url) : undefined;
      return url && /^https?:$/.test(url.protocol)
        ? hostAdvice(declaration, url)
        : undefined;
    }
    case "file":
      return access.folders.length > 0 ? undefined : folderAdvice(gene);
    case "env":
      return access.variables.some(({ name }) => name === request.name)
        ? undefined
        : `add "${request.name}" to env ${thenGrant(gene)}`;
  }
}

export function notDeclared(
  gene: string,
  request: HostRequest,
  hint: string,
): Failure {
  const message = `${gene} wants ${describeRequest(request)}, which its phenotype does not declare`;
  return failure("not-declared", message, { hint });
}

/** The denial, if the request plainly lies outside the declaration. */
export function checkDeclared(
  declaration: Declaration,
  request: HostRequest,
): Failure | undefined {
  const hint = adviceFor(declaration, request);
  if (hint === undefined) return undefined;
  const denial = notDeclared(declaration.gene, request, hint);
  return request.type === "fetch"
    ? { ...denial, missingHost: entryFor(new URL(request.url)) }
    : denial;
}
