/** Reads a stranger's zip into memory. Nothing of it touches the disk here. */
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import type { Entry } from "yauzl";
import { fail, RotiferError } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";

export const MOST_PACKAGE_MIB = 50;
const MOST_ENTRIES = 2000;
const MOST_PATH_CHARACTERS = 200;

const FILE_TYPE_BITS = 0o170000;
const PLAIN_TYPES = [0, 0o100000, 0o040000];

/** What some system cannot have as a name, or would take for another. */
const UNPORTABLE =
  /^$|[\p{Cc}<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

function refuse(name: string, why: string): never {
  return fail("bad-file", `the archive of ${name} is not usable: ${why}`, {
    hint: "nothing was written; tell the skill's author, or wrap its SKILL.md with --from-skill",
  });
}

function tooLarge(name: string, what: string): never {
  return fail(
    "too-large",
    `the archive of ${name} holds more than the ${what} allowed`,
    {
      hint: "nothing was written; wrap its SKILL.md with --from-skill",
    },
  );
}

/** yauzl has already refused absolute paths and `..`. */
function checkEntry(name: string, entry: Entry): void {
  const path = entry.fileName.replace(/\/$/, "").replace(/^\.\//, "");
  const shown = JSON.stringify(path.slice(0, MOST_PATH_CHARACTERS));
  const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS;
  if (!PLAIN_TYPES.includes(type))
    refuse(name, `${shown} is a link or a device`);
  if (entry.isEncrypted()) refuse(name, `${shown} is encrypted`);
  if (
    path.length > MOST_PATH_CHARACTERS ||
    path.split("/").some((step) => UNPORTABLE.test(step))
  )
    refuse(name, `${shown} is not a path that every system can have`);
}

/** Fails if two of the paths would be one on a system that ignores case, or a file is also a folder. */
export function checkDistinct(name: string, paths: string[]): void {
  const folded = paths.map((path) => path.normalize().toLowerCase());
  const seen = new Set<string>();
  for (const path of folded.sort()) {
    const steps = path.split("/");
    if (steps.some((_, end) => seen.has(steps.slice(0, end + 1).join("/"))))
      refuse(name, `${JSON.stringify(path)} clashes with another of its files`);
    seen.add(path);
  }
}

/** The files of a zip, by path. `name` is what to call it in a message. */
export async function unpack(
  name: string,
  archive: Buffer,
): Promise<Map<string, Buffer>> {
  const { default: yauzl } = await import("yauzl");
  try {
    const zip = await yauzl.fromBufferPromise(archive);
    if (zip.entryCount > MOST_ENTRIES) tooLarge(name, `${MOST_ENTRIES} files`);
    const files: [string, Buffer][] = [];
    let size = 0;
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith("/")) continue;
      checkEntry(name, entry);
      // yauzl stops an entry that grows past the size that it declares.
      size += entry.uncompressedSize;
      if (size > MOST_PACKAGE_MIB * MIB)
        tooLarge(name, `${MOST_PACKAGE_MIB} MiB`);
      const bytes = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(bytes) !== entry.crc32)
        refuse(name, `${JSON.stringify(entry.fileName)} is damaged`);
      files.push([entry.fileName.replace(/^\.\//, ""), bytes]);
    }
    checkDistinct(
      name,
      files.map(([path]) => path),
    );
    return new Map(files);
  } catch (error) {
    if (error instanceof RotiferError || !(error instanceof Error)) throw error;
    return refuse(name, error.message);
  }
}
