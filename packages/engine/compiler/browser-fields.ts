import { dirname, join } from "node:path";
import { readManifest } from "./package-manifest.ts";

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
