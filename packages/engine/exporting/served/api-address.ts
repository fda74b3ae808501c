/** A gene imported from an API takes its base address from a variable, which whoever runs the server sets. */
import { z } from "zod";
import { declaredNames } from "../../project/declared-access.ts";
import { VariableName, type Phenotype } from "../../project/phenotype.ts";
import type { Access } from "../../runtime/capabilities/access.ts";
import { covers, hostAndPort } from "../../runtime/capabilities/hosts.ts";
import { fail } from "../../runtime/failure.ts";

/** Of a phenotype's `api`, all that an exported server has. */
const Api = z.object({
  addressVariable: VariableName,
  address: z.url(),
  variables: z
    .array(z.object({ name: z.string(), description: z.string().optional() }))
    .catch([]),
});
export type Api = z.infer<typeof Api>;

export function apiOf(phenotype: Phenotype): Api | undefined {
  const { data: api } = Api.safeParse(phenotype.api);
  const { variables } = declaredNames(phenotype);
  return api && variables.includes(api.addressVariable) ? api : undefined;
}

/** Whether the variable, once it is set, takes this entry's place. */
export function isUsualHost(api: Api | undefined, entry: string): boolean {
  return api !== undefined && covers(entry, new URL(api.address));
}

/** The variable's host replaces the usual one, so that no credential can go to both. */
export function withAddress(
  access: Access,
  api: Api | undefined,
  values: ReadonlyMap<string, string>,
): Access {
  const address = api && values.get(api.addressVariable);
  if (!api || !address) return access;
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.hostname.includes("*")) {
    fail(
      "bad-argument",
      `${api.addressVariable} is not an http or https address`,
      {
        hint: `the user can set it like ${api.address} in the server's .env`,
      },
    );
  }
  const moved = (hosts: string[]): string[] =>
    hosts.map((entry) => (isUsualHost(api, entry) ? hostAndPort(url) : entry));
  return {
    ...access,
    hosts: moved(access.hosts),
    credentials: access.credentials.map(({ name, hosts }) => ({
      name,
      hosts: moved(hosts),
    })),
  };
}
