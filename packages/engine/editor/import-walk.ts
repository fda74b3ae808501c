/** Follows imports as TypeScript does, reading only what the bundler may read. */
import { realpathSync, statSync, type Stats } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import {
  ImportGuard,
  isSuite,
  packageNameOf,
} from "../compiler/import-guard.ts";
import { stamp, type Stamp } from "../compiler/stamps.ts";
import { readBytes } from "../project/text-files.ts";
import { MIB } from "../runtime/limits.ts";
import type { ImportedTypes, TypedFile } from "./imported-types.ts";

const MOST_FILES = 3000;
const MOST_BYTES = 16 * MIB;

/** With the bundler's conditions, so that the types are those of what runs. */
const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  customConditions: ["worker", "browser"],
  allowJs: true,
  resolveJsonModule: true,
};

const HAS_TYPES = /\.([cm]?ts|tsx|json)$/;
const IS_CODE = /\.[cm]?[jt]sx?$/;

/** These declare all of Node, of which the sandbox has only a part. */
const NODE_TYPES = "@types/node";

export interface References {
  specifiers: string[];
  /** From `/// <reference path>`. Those to `types` and `lib` would add globals. */
  paths: string[];
}

export function referencesOf(text: string): References {
  const { importedFiles, referencedFiles } = ts.preProcessFile(
    text,
    true,
    true,
  );
  return {
    specifiers: [...new Set(importedFiles.map(({ fileName }) => fileName))],
    paths: referencedFiles.map(({ fileName }) => fileName),
  };
}

/** `@scope/name` has its declarations in `@types/scope__name`. */
function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@(.*)\//, "$1__")}`;
}

export class ImportWalk {
  readonly #root: string;
  readonly #edited: ReadonlyMap<string, References>;
  readonly #guard: ImportGuard;
  readonly #cache: ts.ModuleResolutionCache;
  readonly #stamps = new Map<string, Stamp>();
  /** By real path, in the order of discovery: nearest first. */
  readonly #files = new Map<string, TypedFile>();
  readonly #names = new Set<string>();
  #bytes = 0;
  #isPartial = false;

  readonly #host: ts.ModuleResolutionHost = {
    fileExists: (path) => this.#look(path)?.isFile() ?? false,
    directoryExists: (path) => this.#look(path)?.isDirectory() ?? false,
    realpath: (path) => realpathSync.native(path),
    readFile: (path) => {
      const manifest = this.#admit(path);
      return manifest && this.#read(manifest.real);
    },
  };

  constructor(root: string, edited: ReadonlyMap<string, References>) {
    this.#root = root;
    this.#edited = edited;
    this.#guard = new ImportGuard(root);
    this.#cache = ts.createModuleResolutionCache(root, (name) => name, OPTIONS);
  }

  /** Of every path that was looked at, whether or not it was there. */
  get stamps(): Stamp[] {
    return [...this.#stamps.values()];
  }

  from(paths: readonly string[]): Omit<ImportedTypes, "version"> {
    for (const path of paths) this.#add(join(this.#root, path));
    // A Map's iterator also visits what is added on the way.
    for (const [real, file] of this.#files) {
      if (!IS_CODE.test(real)) continue;
      const references = this.#edited.get(file.path) ?? referencesOf(file.text);
      for (const path of references.paths)
        this.#add(resolve(dirname(real), path));
      for (const specifier of references.specifiers) {
        const target = this.#resolve(specifier, real);
        const added = target && this.#add(target);
        if (added) file.imports.push([specifier, added.path]);
      }
    }
    return { files: [...this.#files.values()], isPartial: this.#isPartial };
  }

  #look(path: string): Stats | undefined {
    try {
      if (!this.#stamps.has(path))
        this.#stamps.set(path, stamp("status", path));
      return statSync(path, { throwIfNoEntry: false });
    } catch {
      // What is being typed may be no path at all.
      return undefined;
    }
  }

  #admit(
    path: string,
  ): { real: string; name: string; packageName?: string } | undefined {
    try {
      const real = realpathSync.native(path);
      return { real, ...this.#guard.admit(real) };
    } catch {
      // Saving reports a denied import at its line.
      return undefined;
    }
  }

  #read(real: string): string | undefined {
    try {
      return new TextDecoder().decode(readBytes(real, real));
    } catch {
      return undefined;
    }
  }

  #resolve(specifier: string, importer: string): string | undefined {
    if (!/^[./#]/.test(specifier)) {
      const name = packageNameOf(specifier);
      for (const candidate of [name, typesPackageOf(name)])
        this.#guard.findPackage(candidate, dirname(importer));
    }
    return ts.resolveModuleName(
      specifier,
      importer,
      OPTIONS,
      this.#host,
      this.#cache,
    ).resolvedModule?.resolvedFileName;
  }

  #add(path: string): TypedFile | undefined {
    const stats = this.#look(path);
    const admitted = stats?.isFile() && this.#admit(path);
    if (!stats || !admitted || isSuite(admitted)) return undefined;
    const { real, name, packageName } = admitted;
    if (this.#files.has(real)) return this.#files.get(real);
    const isWanted =
      HAS_TYPES.test(real) || (!packageName && IS_CODE.test(real));
    if (!isWanted || packageName === NODE_TYPES) return undefined;
    if (
      this.#files.size >= MOST_FILES ||
      this.#bytes + stats.size > MOST_BYTES
    ) {
      this.#isPartial = true;
      return undefined;
    }
    const text = this.#read(real);
    if (text === undefined) return undefined;
    const file = { path: this.#freeName(name), text, imports: [] };
    this.#bytes += stats.size;
    this.#files.set(real, file);
    return file;
  }

  /** Two versions of one package have files of the same name. */
  #freeName(name: string): string {
    if (this.#names.has(name)) return this.#freeName(`node_modules/${name}`);
    this.#names.add(name);
    return name;
  }
}
