/** Rocket.Chat: its documents, its logins, and what its documents leave unsaid. */
import { listOf, objectOf, type JsonObject } from "../../runtime/json.ts";
import { variableFor } from "../api-name.ts";
import type { ApiOperation } from "../api.ts";
import type { ApiVariable, Credentials } from "../credentials.ts";
import { textOf } from "../document-values.ts";
import { writtenParameters } from "../parameters.ts";
import type { AdjustedCall, MappedCall, Preset } from "../preset.ts";
import { permissionsFor } from "./permissions.ts";

const DOCUMENTS_AT =
  "https://raw.githubusercontent.com/RocketChat/Rocket.Chat-Open-API/main";
const DOCUMENTS = [
  "authentication",
  "messaging",
  "rooms",
  "user-management",
  "omnichannel",
  "integrations",
  "settings",
  "statistics",
  "notifications",
  "content-management",
  "marketplace-apps",
  "miscellaneous",
];
const USUAL_ADDRESS = "http://localhost:3000";
const VENDOR_ADDRESS = /^https?:\/\/([^/]+\.)?rocket\.chat(\/|$)/;
const LOGIN_HEADERS = /^x-(auth-token|user-id)$/i;

/** By the key of `Account` in login.ts that each fills. */
const VARIABLES: Record<string, Omit<ApiVariable, "optional">> = {
  token: {
    name: "AUTH_TOKEN",
    kind: "header",
    description:
      "A personal access token. Set it with its user's id, or else a user and a password.",
  },
  // No secret: replies are full of it, and it would be taken out of them.
  userId: {
    name: "USER_ID",
    kind: "plain",
    description: "The id of the token's user.",
  },
  user: {
    name: "USER",
    kind: "plain",
    description: "A user name or email, to log in without a token.",
  },
  password: {
    name: "PASSWORD",
    kind: "secret",
    description: "That user's password.",
  },
  timeoutMs: {
    name: "REQUEST_TIMEOUT_MS",
    kind: "plain",
    description:
      "How long to wait for a reply: 30000 unless set, and at most 60000.",
  },
};

/** Its documents name the vendor's demonstration server; a copy for another server still has its headers. */
function recognises(root: JsonObject): boolean {
  const servers = listOf(root.servers).map((one) => textOf(objectOf(one).url));
  if (servers.some((url) => VENDOR_ADDRESS.test(url))) return true;
  const paths = Object.keys(objectOf(root.paths));
  const hasItsPaths = paths.some((path) =>
    /^\/api\/v1\/(chat|channels|groups|rooms|users|im|dm)\./.test(path),
  );
  return hasItsPaths && /"x-auth-token"/i.test(JSON.stringify(root));
}

function credentials(operation: ApiOperation): Credentials {
  const { document, path } = operation;
  const nameOf = (name: string): string => variableFor(document.api, name);
  const isLogin = /^\/api\/v1\/(login|twoFactorChallenges)/.test(path);
  const isOpen =
    isLogin ||
    document.choices.auth === "none" ||
    (Array.isArray(operation.definition.security) &&
      !operation.definition.security[0]);
  const used = Object.entries(VARIABLES)
    .filter(([key]) => !isOpen || key === "timeoutMs")
    .map(([key, one]) => ({ ...one, key, name: nameOf(one.name) }));
  // Some that need a login do not list its headers, so the others send it when there is one.
  const needsLogin =
    !isOpen &&
    writtenParameters(operation).some(({ name }) =>
      LOGIN_HEADERS.test(textOf(name)),
    );
  const advice = `set ${nameOf("AUTH_TOKEN")} and ${nameOf("USER_ID")}, or ${nameOf("USER")} and ${nameOf("PASSWORD")}`;
  return {
    variables: used.map(({ key: _key, ...one }) => ({
      ...one,
      optional: true,
    })),
    covers: (place, name) => place === "header" && LOGIN_HEADERS.test(name),
    settings: [
      ...used.map(({ key, name }) => `${key}: process.env.${name},`),
      ...(needsLogin ? [`withoutLogin: "there is no login: ${advice}",`] : []),
    ],
    sender: "rocket-chat/login.ts",
    maxTimeoutMs: 60_000,
  };
}

/** A room's kind decides between `channels` and `groups`, and is no field of either. */
function adjustCall({
  operationId,
  mapping,
}: MappedCall): AdjustedCall | undefined {
  const { type, ...rest } = mapping;
  const kind = /(channels|groups)(?=[._-](create|invite|info)$)/;
  const isPrivate = type === "p" || type === "private";
  const isPublic = type === "c" || type === "public";
  if (!kind.test(operationId) || !(isPrivate || isPublic)) return undefined;
  const id = operationId.replace(kind, isPrivate ? "groups" : "channels");
  return {
    operationId: id,
    mapping: rest,
    note: `type ${type} means ${id}, and is not sent`,
  };
}

export const rocketChat: Preset = {
  name: "rocketchat",
  title: "Rocket.Chat",
  documents() {
    const base = process.env.ROCKETCHAT_OPENAPI_URL || DOCUMENTS_AT;
    return DOCUMENTS.map((name) => `${base.replace(/\/+$/, "")}/${name}.yaml`);
  },
  recognises,
  // Nobody's token belongs on the vendor's demonstration server.
  address: (documented = "") =>
    /^https?:/.test(documented) && !VENDOR_ADDRESS.test(documented)
      ? documented
      : USUAL_ADDRESS,
  shortId: (id) => id.replace(/[-_]api[-_]v1(?=[-_])/, ""),
  credentials,
  conventions: {
    jsonParameters: /^(query|sort|fields|selector)$/,
    // As in "/api/v1/login - with Google".
    pathRemark: / - .*/,
    bodiesAreRequired: true,
    unlistedFields: "query",
  },
  permissionsFor,
  adjustCall,
  continuesOnError: (id) =>
    /((channels|groups)[._-]create|rooms[._-](un)?muteUser)$/.test(id),
};
