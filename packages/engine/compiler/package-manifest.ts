/** The little of a package.json that we need beside esbuild's own reading. */
import { dirname, join } from "node:path";
import { z } from "zod";
import { decodeText, readBytes } from "../project/text-files.ts";

const Manifest = z.object({
  name: z.string().optional().catch(undefined),
  version: z.string().optional().catch(undefined),
  browser: z.record(z.string(), z.unknown()).catch({}),
});

export function* foldersUpFrom(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* foldersUpFrom(dirname(folder));
}

/** Undefined if there is none, or it does not load, which esbuild reports. */
export function readManifest(
  folder: string,
): z.infer<typeof Manifest> | undefined {
  const path = join(folder, "package.json");
  try {
    const bytes = readBytes(path, path);
    return bytes && Manifest.parse(JSON.parse(decodeText(bytes, path)));
  } catch {
    return undefined;
  }
}

function stem(path: string): string {
  return path.replace(/([\\/]index)?(\.[cm]?js(on)?)?$/, "");
}

/**
 * What packages switch off outside Node, with `"browser": { "./a.js": false }`.
 * esbuild does not tell a plugin that a file is one of those.
 */
export class BrowserFields {
  readonly #byFolder = new Map<string, ReadonlySet<string>>();

  /** Names of packages and stems of files, by the nearest package.json. */
  #switchedOffIn(folder: string): ReadonlySet<string> {
    let found = this.#byFolder.get(folder);
    if (found) return found;
    const manifest = readManifest(folder);
    found =
      manifest || dirname(folder) === folder
        ? new Set(
            Object.entries(manifest?.browser ?? {}).flatMap(([key, value]) =>
              value === false ? [key, stem(join(folder, key))] : [],
            ),
          )
        : this.#switchedOffIn(dirname(folder));
    this.#byFolder.set(folder, found);
    return found;
  }

  switchesOffPackage(specifier: string, from: string): boolean {
    return this.#switchedOffIn(from).has(specifier);
  }

  switchesOffFile(path: string): boolean {
    return this.#switchedOffIn(dirname(path)).has(stem(path));
  }
}
