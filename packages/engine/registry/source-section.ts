/**
 * What goes along inside a published artifact, in one custom section, so that
 * its hash covers it and any registry carries it: the source, the versions of
 * the packages, and the cases. It is deflated JSON. Nothing proves that the
 * artifact's code was built from this source.
 */
import { isUtf8 } from "node:buffer";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { z } from "zod";
import { shorten } from "../presentation/preview.ts";
import { describeIssue } from "../project/json-files.ts";
import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { joinSections, splitSections } from "../runtime/wasm/sections.ts";

export const SOURCE_SECTION = "workbench.source";

const FORMAT = 1;
const MOST_SOURCE_MIB = 32;
const MOST_SOURCE_FILES = 2000;
const MOST_PATH_LENGTH = 400;

/** Dot-files, and whatever some system would refuse or read as another name. */
const BAD_STEP =
  /^$|^\.|[. ]$|[\p{Cc}\p{Cf}\p{Cs}\\:*?"<>|]|~\d|^(con|prn|aux|nul|com\d|lpt\d|node_modules)(\.|$)/iu;

export interface GeneSource {
  /** The gene's folder in its author's project, such as `genes/slug`. */
  dir: string;
  /** By their paths in that project. Its cases are `<dir>/testsuite.json`. */
  files: Map<string, Buffer>;
  /** The npm packages that were bundled. */
  packages: { name: string; version: string; isDirect: boolean }[];
  /** Whether its schemas were inferred from files that did not come along. */
  lacksTypes?: boolean | undefined;
}

const Packed = z.object({
  format: z.literal(FORMAT),
  dir: z.string(),
  files: z.array(
    z.object({
      path: z.string(),
      encoding: z.enum(["utf8", "base64"]),
      contents: z.string(),
    }),
  ),
  packages: z
    .array(
      z.object({
        // Both end up in a command that the user is told to run.
        name: z.string().regex(/^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/i),
        version: z.string().regex(/^(\d+\.\d+\.\d+[\w.+-]*)?$/),
        isDirect: z.boolean(),
      }),
    )
    .max(MOST_SOURCE_FILES),
  lacksTypes: z.boolean().optional(),
});

function badSource(problem: string): never {
  return fail("bad-source", `the gene's source ${problem}`, {
    hint: "its author must put that right before publishing; nothing was written",
  });
}

/** Fails unless all of these can be files in one folder, on every system. */
export function checkPaths(paths: readonly string[]): void {
  if (paths.length > MOST_SOURCE_FILES)
    badSource(`has more than the ${MOST_SOURCE_FILES} files allowed`);
  const fold = (path: string): string => path.normalize("NFC").toLowerCase();
  const files = new Set<string>();
  const folders = new Set<string>();
  for (const path of paths) {
    const quoted = JSON.stringify(shorten(path, 100));
    if (
      path.length > MOST_PATH_LENGTH ||
      path.split("/").some((step) => BAD_STEP.test(step))
    )
      badSource(`has the path ${quoted}, which is not safe on every system`);
    const key = fold(path);
    const above = [...key.matchAll(/\//g)].map(({ index }) =>
      key.slice(0, index),
    );
    if (
      files.has(key) ||
      folders.has(key) ||
      above.some((one) => files.has(one))
    )
      badSource(`has the path ${quoted}, which clashes with another`);
    files.add(key);
    for (const folder of above) folders.add(folder);
  }
}

function unpack(value: unknown): GeneSource {
  const parsed = Packed.safeParse(value, { reportInput: true });
  if (!parsed.success) {
    const later = z.object({ format: z.number().gt(FORMAT) }).safeParse(value);
    if (later.success) {
      fail("bad-source", "the gene was published by a later workbench", {
        hint: "update Rotifer Workbench",
      });
    }
    badSource(`cannot be read: ${describeIssue(parsed.error).text}`);
  }
  const { dir, files, ...rest } = parsed.data;
  checkPaths([dir]);
  checkPaths(files.map(({ path }) => path));
  return {
    ...rest,
    dir,
    files: new Map(
      files.map(({ path, encoding, contents }) => [
        path,
        Buffer.from(contents, encoding),
      ]),
    ),
  };
}

/** The artifact with this source in it, in place of any that it had. */
export function attachSource(
  artifact: Uint8Array,
  { dir, files, packages, lacksTypes }: GeneSource,
): Uint8Array<ArrayBuffer> {
  const packed: z.input<typeof Packed> = {
    format: FORMAT,
    dir,
    files: [...files]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([path, bytes]) => {
        const encoding = isUtf8(bytes) ? "utf8" : "base64";
        return { path, encoding, contents: bytes.toString(encoding) };
      }),
    packages,
    lacksTypes,
  };
  // What nobody could install is not published.
  unpack(packed);
  const json = Buffer.from(JSON.stringify(packed));
  if (json.length > MOST_SOURCE_MIB * MIB)
    badSource(`is larger than the ${MOST_SOURCE_MIB} MiB allowed`);
  const sections = splitSections(artifact);
  sections.custom.set(SOURCE_SECTION, deflateRawSync(json));
  return joinSections(sections);
}

/** Undefined for an artifact that carries none. Every path that it gives is safe to write. */
export function readSource(artifact: Uint8Array): GeneSource | undefined {
  const payload = splitSections(artifact).custom.get(SOURCE_SECTION);
  if (!payload) return undefined;
  let value: unknown;
  try {
    const maxOutputLength = MOST_SOURCE_MIB * MIB;
    value = JSON.parse(inflateRawSync(payload, { maxOutputLength }).toString());
  } catch (error) {
    badSource(
      error instanceof RangeError
        ? `is larger than the ${MOST_SOURCE_MIB} MiB allowed`
        : "is damaged",
    );
  }
  return unpack(value);
}
