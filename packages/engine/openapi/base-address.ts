/** Where an operation is sent, and the variable that can say otherwise. */
import { isIP } from "node:net";
import { secretValue } from "../permissions/secrets.ts";
import type { User } from "../project/user.ts";
import { hostAndPort, normaliseHost } from "../runtime/capabilities/hosts.ts";
import { fail } from "../runtime/failure.ts";
import { listOf, objectOf } from "../runtime/json.ts";
import { variableFor } from "./api-name.ts";
import type { ApiDocument, ApiOperation } from "./api.ts";
import { textOf } from "./document-values.ts";
import { isAddress } from "./reading/job.ts";

export interface BaseAddress {
  variable: string;
  /** With no slash at its end. */
  address: string;
  /** The entry of `allowedDomains` for it. */
  host: string;
  /** What goes before the operation's path, where a file gives its server only as a path. */
  prefix: string;
  /** The document gives this operation a server of its own, which no choice moves. */
  isElsewhere?: boolean;
  note?: string;
}

function filledIn(server: unknown, { choices }: ApiDocument): string {
  const { url, variables } = objectOf(server);
  const given = new Map(Object.entries(choices.variables ?? {}));
  return textOf(url).replace(/\{([^{}]+)\}/g, (whole, name: string) => {
    const variable = objectOf(objectOf(variables)[name]);
    const allowed = listOf(variable.enum).map(textOf);
    const value = given.get(name);
    if (value !== undefined && allowed[0] && !allowed.includes(value)) {
      fail("bad-argument", `the server's ${name} cannot be "${value}"`, {
        hint: `use one of ${allowed.join(", ")}`,
      });
    }
    return value ?? ("default" in variable ? textOf(variable.default) : whole);
  });
}

/** The first, unless it is plain http and the same is offered over https. */
function serverIn(servers: unknown, document: ApiDocument): string | undefined {
  const [first, ...others] = listOf(servers);
  if (first === undefined) return undefined;
  const url = filledIn(first, document).replace(/^\/\//, "https://");
  const secure = url.replace(/^http:/, "https:");
  return others.some((one) => objectOf(one).url === secure) ? secure : url;
}

/** Fails for what is no base address. `what` says where it came from. */
export function parseAddress(
  text: string,
  what: string,
): Pick<BaseAddress, "address" | "host"> {
  const written = text.trim();
  const isPlain = isAddress(written) && !/[\s{}*?#@\\]/.test(written);
  const url = isPlain && URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !normaliseHost(url.host)) {
    fail("bad-argument", `${what} is not a base address`, {
      hint: "give one such as https://api.example.com/v1, with no query or password, as --server or in the window",
    });
  }
  // Only an entry with a port may lead to this machine or a private network.
  const needsPort =
    url.protocol === "http:" ||
    /^https:\/\/[^/]+:\d/i.test(written) ||
    !url.hostname.includes(".") ||
    isIP(url.hostname) !== 0;
  return {
    address: url.href.replace(/\/+$/, ""),
    host: needsPort ? hostAndPort(url) : url.hostname,
  };
}

/** What the document itself gives as its address. A file may give only a path. */
function documentedAddress(document: ApiDocument): string {
  const { root, source, preset } = document;
  const written = serverIn(root.servers, document);
  const url = preset?.address(written) ?? written ?? "/";
  return !isAddress(url) && isAddress(source) && URL.canParse(url, source)
    ? new URL(url, source).href
    : url;
}

/** The address that a person chose, else that in the user's variable, else the document's. */
export function baseAddressOf(
  { document, definition, pathItem }: ApiOperation,
  user: User | undefined,
): BaseAddress {
  const usual = documentedAddress(document);
  const own = document.preset
    ? undefined
    : (serverIn(definition.servers, document) ??
      serverIn(pathItem.servers, document));
  const isApart = own !== undefined && own !== usual;
  const documented =
    own !== undefined && isApart
      ? isAddress(usual) && URL.canParse(own, usual) && !isAddress(own)
        ? new URL(own, usual).href
        : own
      : usual;
  const isElsewhere = isApart && isAddress(documented);
  const place = isElsewhere ? [documented.replace(/^\w+:\/\//, "")] : [];
  const variable = variableFor(document.api, ...place, "url");
  const prefix = isAddress(documented)
    ? ""
    : `/${documented}`.replace(/\/[./]*/g, "/").replace(/\/$/, "");

  const chosen = isElsewhere ? undefined : document.choices.server;
  const set = user && secretValue(user, variable);
  if (chosen !== undefined) {
    const base = parseAddress(chosen, "the server");
    const differs = set && set.trim().replace(/\/+$/, "") !== base.address;
    const note = `${variable} is set to another address, which a run uses in place of ${base.address}`;
    return { variable, prefix, ...base, note: differs ? note : undefined };
  }
  if (set) return { variable, prefix, ...parseAddress(set, variable) };
  if (!isAddress(documented)) {
    fail("bad-argument", `${document.title} does not say where its server is`, {
      hint: `${user ? `set ${variable}, or ` : ""}give the address as --server or in the window`,
    });
  }
  const what = `the document's server ${JSON.stringify(documented)}`;
  return { variable, prefix, isElsewhere, ...parseAddress(documented, what) };
}
