import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { foldersUpFrom } from "../project/paths.ts";
import { hasDotSegment, pathWithin } from "../runtime/path-steps.ts";
import { fail } from "../runtime/failure.ts";
import { readManifest } from "./package-manifest.ts";

/** A file that a gene may import. */
export interface Admitted {
  /** Its path as it would be in any checkout, wherever packages are kept. */
  name: string;
  /** Undefined for the project's own files. */
  packageName?: string;
}

const SUITE = /^arena\/[^/]+\.json$|(^|\/)testsuite\.json$/i;

/** A suite holds the answers to a gene's tests, so no gene may read one. */
export function isSuite({ name, packageName }: Admitted): boolean {
  return !packageName && SUITE.test(name);
}

export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

export function missingPackage(name: string): never {
  return fail("build-failed", `the package ${name} is not installed`, {
    hint: `run \`rotifer add ${name}\` or \`npm install ${name}\` in the project`,
    missingPackage: name,
  });
}

/**
 * Decides which files a build may read: the project's own, and those of
 * packages that Node would find from it. Dot-files are never among them.
 */
export class ImportGuard {
  readonly #root: string;
  /** Names of packages, by their real folders. */
  readonly #packages = new Map<string, string>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Looks for a package as Node does, and allows it. False if there is none. */
  findPackage(name: string, from: string): boolean {
    if (hasDotSegment(name)) return false;
    for (const folder of foldersUpFrom(from)) {
      const candidate = join(folder, "node_modules", name);
      if (!existsSync(candidate)) continue;
      const real = realpathSync.native(candidate);
      if (this.#packages.has(real)) return true;
      // A link counts only if it leads to a package, and not to one, such as
      // the home folder, that merely has the project somewhere inside it.
      const isLink = real !== candidate;
      const declared = readManifest(real)?.name;
      const holdsProject = pathWithin(real, this.#root) !== undefined;
      if (!isLink || (declared !== undefined && !holdsProject)) {
        this.#packages.set(real, declared ?? name);
      }
      return true;
    }
    return false;
  }

  #inPackage(path: string): Admitted | undefined {
    for (const folder of foldersUpFrom(dirname(path))) {
      const packageName = this.#packages.get(folder);
      const inner = pathWithin(folder, path);
      if (!packageName || !inner || hasDotSegment(inner)) continue;
      // A workspace's own package is its author's code, and is judged as such.
      const own = this.#inProject(path);
      return (
        own ?? { name: `node_modules/${packageName}/${inner}`, packageName }
      );
    }
    return undefined;
  }

  #inProject(path: string): Admitted | undefined {
    const name = pathWithin(this.#root, path);
    if (!name || hasDotSegment(name)) return undefined;
    return name.split("/").includes("node_modules") ? undefined : { name };
  }

  /** A package.json can redirect an import to a package that no import names. */
  #findPackageOf(path: string): void {
    const [, ...inner] = path.split(`${sep}node_modules${sep}`);
    const last = inner.at(-1);
    if (last === undefined) return;
    const name = packageNameOf(last.replaceAll(sep, "/"));
    for (const from of [this.#root, ...this.#packages.keys()]) {
      this.findPackage(name, from);
    }
  }

  /** `path` is a real path. Fails if the build may not read it. */
  admit(path: string): Admitted {
    const known = this.#inPackage(path) ?? this.#inProject(path);
    if (known) return known;
    this.#findPackageOf(path);
    const isInside = pathWithin(this.#root, path) !== undefined;
    const where = isInside
      ? "a dot-file, or in a dot-folder"
      : "outside the project";
    return (
      this.#inPackage(path) ??
      fail("import-denied", `a gene cannot import a file that is ${where}`, {
        hint: "move the code into the project, or install it as an npm package",
      })
    );
  }
}
