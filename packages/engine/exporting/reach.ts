/** All that a server's genes declare, in terms that hold on any machine. */
import { declarationOf } from "../project/declared-access.ts";
import type { Gene } from "../project/genes.ts";
import { currentUser } from "../project/user.ts";
import { isLiteral } from "../runtime/capabilities/hosts.ts";
import { code } from "./markdown.ts";
import type { Reach } from "./report.ts";
import { apiOf, isUsualHost } from "./served/api-address.ts";

type Right = Omit<Reach, "genes">;

function useOfHost(host: string): string {
  if (isLiteral(host))
    return "Requests, even on a private network, and there over plain http";
  return host.startsWith("*.")
    ? "Requests over https, to it and any host under it"
    : "Requests over https";
}

function rightsOf(gene: Gene): Right[] {
  const place = { project: { root: "/" }, user: currentUser() };
  const { hosts, credentials, variables } = declarationOf(place, gene).access;
  const api = apiOf(gene.phenotype);
  const named = (host: string): string =>
    isUsualHost(api, host) ? `the host of ${api?.addressVariable}` : host;
  return [
    ...hosts.map((subject): Right => ({
      kind: "host",
      subject,
      use: isUsualHost(api, subject)
        ? `Requests, unless ${api?.addressVariable} is set`
        : useOfHost(subject),
    })),
    ...credentials.map(({ name, hosts }): Right => ({
      kind: "credential",
      subject: name,
      use: `A secret, put into headers for ${hosts.map(named).join(", ") || "no host"}`,
    })),
    ...variables.map(({ name: subject, secret }): Right => {
      if (subject === api?.addressVariable) {
        const use = `Requests to the address that you set, even on a private network; without one, ${api.address}`;
        return { kind: "address", subject, use };
      }
      return secret
        ? { kind: "secret", subject, use: "A secret, read by the gene" }
        : { kind: "variable", subject, use: "A setting, read by the gene" };
    }),
    ...(gene.phenotype.fileSystem?.read ?? []).map((subject): Right => ({
      kind: "folder",
      subject,
      use: "Read, apart from the dot-files in it",
    })),
  ];
}

const ORDER: Reach["kind"][] = [
  "host",
  "address",
  "credential",
  "secret",
  "variable",
  "folder",
];

export function keyOfRight({ kind, subject, use }: Right): string {
  return JSON.stringify([ORDER.indexOf(kind), subject, use]);
}

export function reachOf(genes: readonly Gene[]): Reach[] {
  const found = new Map<string, Reach>();
  for (const gene of genes) {
    for (const right of rightsOf(gene)) {
      const key = keyOfRight(right);
      const users = new Set(found.get(key)?.genes).add(gene.name);
      found.set(key, { ...right, genes: [...users].sort() });
    }
  }
  return [...found.keys()].sort().flatMap((key) => found.get(key) ?? []);
}

export function unlistedIn(readme: string, reach: Reach[]): string[] {
  const subjects = new Set(reach.map(({ subject }) => subject));
  return [...subjects].filter((subject) => !readme.includes(code(subject)));
}
