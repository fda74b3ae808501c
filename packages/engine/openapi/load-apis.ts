/** From the names of documents to their operations. */
import { LRUCache } from "lru-cache";
import { basename, dirname, join, resolve } from "node:path";
import { realPath } from "../project/paths.ts";
import { expandHome, type User } from "../project/user.ts";
import { fail, RotiferError, type Failure } from "../runtime/failure.ts";
import { objectOf, type JsonObject } from "../runtime/json.ts";
import { MIB } from "../runtime/limits.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import type { Caller } from "../store/runs.ts";
import { addedApis } from "./added-apis.ts";
import { apiNameOf } from "./api-name.ts";
import type { ApiCatalogue, ApiChoices, ApiDocument } from "./api.ts";
import { oneLine } from "./document-values.ts";
import { listOperations } from "./list-operations.ts";
import { DEFAULT_PRESET, presetNamed, PRESETS } from "./presets.ts";
import { fileStamp } from "./reading/file-stamp.ts";
import {
  CACHE_MS,
  isAddress,
  shownSource,
  type ReadDocument,
  type ReadJob,
} from "./reading/job.ts";
import { readInThread } from "./reading/thread.ts";

/** How long an old copy serves before its server is tried again. */
const RETRY_MS = 60_000;

/** Who reads. A `Workspace` is one, and so is an operation's `Context`. */
export interface Reader {
  user: User;
  /** "mcp" may name only the addresses that a person has added, and the presets'. */
  caller: Caller;
  signal: AbortSignal | undefined;
  /** Relative paths start here, and a document in it may refer to its other files. */
  project?: { root: string };
}

export interface LoadOptions extends ApiChoices {
  /** Download even what was downloaded within a day. */
  refresh?: boolean;
  /** Leave out the choices that were saved with the document. */
  afresh?: boolean;
}

interface Kept extends Omit<ReadDocument, "json"> {
  root: JsonObject;
  goodUntil: number;
}

const kept = new LRUCache<string, Kept>({ maxSize: 64 * MIB });

/** Whether this names a file, and neither a preset nor an address. */
export function isApiFile(named: string): boolean {
  return !presetNamed(named) && !/^[a-z][a-z\d+.-]+:\/\/|\0/i.test(named);
}

/** A preset's name, an address as URLs spell it, or a real path. */
export function sourceOf(
  { user, project, caller }: Reader,
  named: string,
): string {
  // A path from a tool has been confined as it stands.
  const text = caller === "mcp" ? named : named.trim();
  if (presetNamed(text)) return text;
  if (isApiFile(text))
    return realPath(resolve(project?.root ?? "", expandHome(user, text)));
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !isAddress(text) || url.username || url.password) {
    fail(
      "bad-argument",
      "a document is a file, or an http(s) address with no password in it",
      { hint: "if it needs a login, save it and name the file" },
    );
  }
  url.hash = "";
  return url.href;
}

function checkAllowed({ caller, user }: Reader, source: string): void {
  if (caller !== "mcp" || !isAddress(source)) return;
  if (PRESETS.some((preset) => preset.documents().includes(source))) return;
  if (addedApis(user).some((added) => added.source === source)) return;
  fail("not-allowed", `no person has added ${shownSource(source)}`, {
    hint: "ask the user to run `rotifer api add` with that address, or to add it in the window",
  });
}

function jobFor({ user, project }: Reader, source: string): ReadJob {
  const isInProject = project && pathWithin(project.root, source) !== undefined;
  return {
    source,
    folders: isAddress(source)
      ? []
      : [...new Set([dirname(source), ...(isInProject ? [project.root] : [])])],
    cacheDir: join(user.stateDir, "api-cache"),
    refresh: false,
  };
}

function isGood({ goodUntil, files }: Kept): boolean {
  return (
    Date.now() < goodUntil &&
    files.every(({ path, stamp }) => fileStamp(path) === stamp)
  );
}

/** Gives each source's document, or why there is none. */
async function readAll(
  reader: Reader,
  sources: string[],
  refresh: boolean,
): Promise<Map<string, Kept | Failure>> {
  const results = new Map<string, Kept | Failure>();
  const jobs = sources
    .map((source) => jobFor(reader, source))
    .filter((job) => {
      const known = refresh ? undefined : kept.get(JSON.stringify(job));
      if (known && isGood(known)) results.set(job.source, known);
      return !results.has(job.source);
    });
  const replies = await readInThread(
    jobs.map((job) => ({ ...job, refresh })),
    reader.signal,
  );
  jobs.forEach((job, place) => {
    const reply = replies[place];
    if (!reply) return;
    if ("error" in reply) return void results.set(job.source, reply.error);
    const { json, ...read } = reply.value;
    const goodUntil = read.warnings[0]
      ? Date.now() + RETRY_MS
      : (read.downloadedAt ?? Infinity) + CACHE_MS;
    const known = { ...read, goodUntil, root: objectOf(JSON.parse(json)) };
    kept.set(JSON.stringify(job), known, { size: json.length });
    results.set(job.source, known);
  });
  return results;
}

/** Those given now, over those that the person saved with the document or its preset. */
function choicesFor(
  user: User,
  sources: (string | undefined)[],
  given: LoadOptions,
): ApiChoices {
  const added = given.afresh ? [] : addedApis(user);
  const [saved] = sources.flatMap((source) =>
    added.filter((one) => one.source === source),
  );
  return {
    name: given.name ?? saved?.name,
    server: given.server ?? saved?.server,
    variables: given.variables ?? saved?.variables,
    auth: given.auth ?? saved?.auth,
  };
}

/**
 * Each name is a file, an address or a preset's name; with none, the default
 * preset. A tool must first confine the paths of files to its server's folders.
 */
export async function loadApis(
  reader: Reader,
  names: readonly string[] = [],
  options: LoadOptions = {},
): Promise<ApiCatalogue> {
  const sources = (names.length > 0 ? names : [DEFAULT_PRESET.name]).map(
    (name) => sourceOf(reader, name),
  );
  for (const source of sources) checkAllowed(reader, source);
  const partsOf = (source: string): string[] =>
    presetNamed(source)?.documents() ?? [source];
  const results = await readAll(
    reader,
    [...new Set(sources.flatMap(partsOf))],
    options.refresh ?? false,
  );

  const documents = new Map<string, ApiDocument>();
  const warnings: string[] = [];
  for (const named of sources) {
    const failures: Failure[] = [];
    for (const source of partsOf(named)) {
      const result = results.get(source);
      if (!result || !("root" in result)) {
        failures.push(...(result ? [result] : []));
        continue;
      }
      const { root } = result;
      const preset =
        PRESETS.find((one) => one.documents().includes(source)) ??
        PRESETS.find((one) => one.recognises(root));
      const choices = choicesFor(reader.user, [named, preset?.name], options);
      warnings.push(...result.warnings);
      documents.set(source, {
        source,
        root,
        preset,
        choices,
        api: choices.name ?? preset?.name ?? apiNameOf(root),
        title:
          oneLine(objectOf(root.info).title).slice(0, 100) ||
          basename(shownSource(source)),
      });
    }
    // A preset is of use even if one of its documents has gone.
    if (failures[0] && failures.length === partsOf(named).length)
      throw new RotiferError(failures[0]);
    warnings.push(...failures.map(({ message }) => `left out: ${message}`));
  }
  const all = [...documents.values()];
  const operations = listOperations(all, (text) => warnings.push(text));
  return { documents: all, operations, warnings };
}
