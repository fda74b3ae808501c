/** Reads a document and the files that it refers to, as far as those are allowed. */
import { statSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { realPath } from "../../project/paths.ts";
import { readBytes } from "../../project/text-files.ts";
import { fail, messageOf, RotiferError } from "../../runtime/failure.ts";
import { MIB } from "../../runtime/limits.ts";
import { hasDotSegment, pathWithin } from "../../runtime/path-steps.ts";
import { download } from "./download.ts";
import { fileStamp } from "./file-stamp.ts";
import {
  isAddress,
  MOST_DOCUMENT_MIB,
  shownSource,
  type ReadDocument,
  type ReadJob,
} from "./job.ts";
import { checkVersion, parseText, type Parsed } from "./parse-text.ts";

const MOST_FILES = 2000;

/** The source that a `$ref` names, if the document may use it. */
function allowedTarget({ source, folders }: ReadJob, target: URL): string {
  const name = shownSource(source);
  if (isAddress(source)) {
    const { origin } = new URL(source);
    if (target.origin === origin && !target.username) return target.href;
    fail("not-allowed", `${name} has a $ref to ${target.href}`, {
      hint: `a downloaded document may refer only to others at ${origin}; bundle it into one file`,
    });
  }
  const isFile = target.protocol === "file:" && target.host === "";
  const path = isFile ? realPath(fileURLToPath(target)) : "";
  const isWithin = (folder: string): boolean =>
    !hasDotSegment(pathWithin(folder, path) ?? ".");
  if (/\.(json|ya?ml)$/i.test(path) && folders.some(isWithin)) return path;
  return fail("not-allowed", `${name} has a $ref to ${target.href}`, {
    hint: `it may refer only to JSON and YAML files in ${folders.join(" or ")}, and to no dot-file; copy that there, or bundle the document into one file`,
  });
}

export async function readDocument(job: ReadJob): Promise<ReadDocument> {
  const read: Omit<ReadDocument, "json"> = { files: [], warnings: [] };
  const title = shownSource(job.source);
  let files = 0;
  let size = 0;
  const count = (bytes: number): void => {
    if ((size += bytes) <= MOST_DOCUMENT_MIB * MIB) return;
    fail(
      "too-large",
      `${title} is larger than the ${MOST_DOCUMENT_MIB} MiB allowed`,
      { hint: "use a form of it that keeps its $refs, or only a part" },
    );
  };

  const load = async (source: string): Promise<Parsed> => {
    if (++files > MOST_FILES) {
      fail("too-large", `${title} has more than ${MOST_FILES} files`, {
        hint: "bundle it into one",
      });
    }
    const name = shownSource(source);
    const parse = (bytes: Buffer): Parsed => {
      const parsed = parseText(bytes, name);
      if (source === job.source) checkVersion(parsed.value, name);
      return parsed;
    };
    if (!isAddress(source)) {
      read.files.push({ path: source, stamp: fileStamp(source) });
      count(statSync(source, { throwIfNoEntry: false })?.size ?? 0);
      return parse(
        readBytes(source, name) ??
          fail("not-found", `there is no file ${name}`, {
            hint: "check the path; an address starts with https://",
          }),
      );
    }
    const got = await download(source, job, (bytes) => {
      count(bytes.length);
      return parse(bytes);
    });
    read.downloadedAt = Math.min(
      read.downloadedAt ?? Infinity,
      got.downloadedAt,
    );
    if (got.warning) read.warnings.push(got.warning);
    return got.value;
  };

  const { value, refersOutside } = await load(job.source);
  const whole = refersOutside ? await bundled(job, value, load) : value;
  return { ...read, json: JSON.stringify(whole) };
}

async function bundled(
  job: ReadJob,
  document: unknown,
  load: (source: string) => Promise<Parsed>,
): Promise<unknown> {
  const { bundle } = await import("@apidevtools/json-schema-ref-parser");
  const { source } = job;
  const base = isAddress(source) ? source : pathToFileURL(source).href;
  let refusal: RotiferError | undefined;
  // One at a time, so that a refusal or a limit stops the rest.
  let last: Promise<unknown> = Promise.resolve();
  const read = ({ url }: { url: string }): Promise<string> => {
    const next = last.then(async () => {
      const { value } = await load(allowedTarget(job, new URL(url, base)));
      return JSON.stringify(value ?? {});
    });
    last = next;
    next.catch((error: unknown) => {
      if (error instanceof RotiferError) refusal ??= error;
    });
    return next;
  };
  try {
    // checkVersion has seen that it is an object.
    return await bundle(base, document as object, {
      // The library itself opens no file and no connection.
      resolve: { file: false, http: false, ours: { canRead: true, read } },
      parse: {
        yaml: false,
        text: false,
        binary: false,
        json: { canParse: true },
      },
    });
  } catch (error) {
    if (refusal) throw refusal;
    return fail("bad-file", `in ${shownSource(source)}: ${messageOf(error)}`, {
      hint: "correct that $ref",
    });
  }
}
