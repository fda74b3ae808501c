/** Looks through all that would leave for secrets, and for this machine's paths. */
import { namesIn, secretValue, storedSecrets } from "../permissions/secrets.ts";
import { declarationOf } from "../project/declared-access.ts";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { storedCredentials } from "../registry/credentials.ts";
import { spellingsOf } from "../runtime/capabilities/redaction.ts";
import { findPatterns, type Match } from "./secret-patterns.ts";

/** A shorter value would be found by chance: in text, and sooner in a megabyte of JavaScript engine. */
const LEAST_LENGTH = { text: 8, artifact: 12 };

export interface Leak {
  /** "own" is one of the user's own secrets, and so no false alarm. */
  kind: "own" | "pattern" | "path";
  what: string;
  /** A file, or such as "the changelog". */
  place: string;
  line?: number;
}

type Found = Match & Pick<Leak, "kind">;

function ownSecrets(workspace: Workspace, gene: Gene): [string, string][] {
  const { user } = workspace;
  const { access } = declarationOf(workspace, gene);
  const plain = access.variables.filter(({ secret }) => !secret);
  const tokens = [...storedCredentials(user).values()]
    .flatMap(({ accessToken, refreshToken }) => [accessToken, refreshToken])
    .concat(process.env.ROTIFER_CLOUD_TOKEN)
    .map((token = ""): [string, string] => ["for a registry", token]);
  return [
    ...tokens,
    ...storedSecrets(user),
    ...namesIn(access).map((name): [string, string] => [
      name,
      secretValue(user, name) ?? "",
    ]),
  ].filter(([name]) => !plain.some((one) => one.name === name));
}

function* placesOf(text: string, part: string): Generator<number> {
  for (let at = -1; (at = text.indexOf(part, at + 1)) >= 0;) yield at;
}

/** Latin-1 gives each byte a character, so that one search serves for any encoding. */
function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function findOwn(
  text: string,
  secrets: [string, string][],
  least: number,
): Found[] {
  return secrets
    .filter(([, value]) => value.trim().length >= least)
    .flatMap(([name, value]) =>
      [...new Set([value, ...spellingsOf(value).map(asBytes)])]
        .filter(({ length }) => length >= least)
        .flatMap((spelling) => [...placesOf(text, spelling)])
        .map((index) => ({ index, kind: "own", what: `your secret ${name}` })),
    );
}

function findPaths(text: string, { project, user }: Workspace): Found[] {
  const spellings = [project.root, user.home]
    .filter((folder) => /\w/.test(folder.replace(/^\w:/, "")))
    .flatMap((folder) => [
      folder,
      folder.replaceAll("\\", "/"),
      folder.replaceAll("\\", "\\\\"),
    ]);
  return [...new Set(spellings.map(asBytes))].flatMap((folder) => {
    // A folder at the top, such as /app, is as likely to be part of a route or a URL.
    const isDistinct = /[\\/].*[\\/]/.test(folder);
    if (!isDistinct) return [];
    return [...placesOf(text, folder)]
      .filter((index) => !/[\w-]/.test(text[index + folder.length] ?? ""))
      .map((index) => ({
        index,
        kind: "path",
        what: "a path of this machine",
      }));
  });
}

/** The strings in a module. The engine keeps some with two bytes for each character. */
function stringsIn(artifact: Uint8Array): string {
  const bytes = Buffer.from(artifact).toString("latin1");
  const narrow = bytes.match(/[\t-\r -~\x80-\xff]{8,}/g) ?? [];
  const wide = bytes.match(/(?:[\t-\r -~]\0){8,4096}/g) ?? [];
  return [...narrow, ...wide.map((one) => one.replaceAll("\0", ""))].join("\n");
}

/**
 * `texts` are by what to call them. No leak holds any part of what was found.
 */
export async function findLeaks(
  workspace: Workspace,
  gene: Gene,
  texts: ReadonlyMap<string, Buffer>,
  artifact: Uint8Array,
): Promise<Leak[]> {
  const secrets = ownSecrets(workspace, gene);
  const search = async (text: string, least: number): Promise<Found[]> => [
    ...findOwn(text, secrets, least),
    ...(await findPatterns(text)).map((match): Found => ({
      ...match,
      kind: "pattern",
    })),
    ...findPaths(text, workspace),
  ];

  // As one text, since the library's cost grows with each call.
  const lines = [...texts].flatMap(([place, bytes]) =>
    bytes
      .toString("latin1")
      .split("\n")
      .map((text, index) => ({ place, line: index + 1, text })),
  );
  const found = await search(
    lines.map(({ text }) => text).join("\n"),
    LEAST_LENGTH.text,
  );
  const leaks = new Map<string, Leak>();
  let [at, end] = [-1, -1];
  for (const { index, kind, what } of found.toSorted(
    (one, other) => one.index - other.index,
  )) {
    while (end < index) end += (lines[++at]?.text.length ?? Infinity) + 1;
    const { place = "", line } = lines[at] ?? {};
    const key = `${at} ${kind === "pattern" ? kind : what}`;
    if (!leaks.has(key)) leaks.set(key, { kind, what, place, line });
  }

  // What its module-level code has put together, and what its packages hold.
  const known = new Set(found.map(({ what }) => what));
  for (const { kind, what } of await search(
    stringsIn(artifact),
    LEAST_LENGTH.artifact,
  )) {
    if (!known.has(what))
      leaks.set(what, { kind, what, place: "the compiled artifact" });
  }
  return [...leaks.values()];
}
