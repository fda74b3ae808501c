/** A TypeScript program that sees the sandbox's globals, and only the files that the bundler would admit. */
import { LRUCache } from "lru-cache";
import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import ts from "typescript";
import {
  ImportGuard,
  isSuite,
  packageNameOf,
  type Admitted,
} from "../compiler/import-guard.ts";
import { stamp, type Stamp } from "../compiler/stamps.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import { decodeText, readBytes } from "../project/text-files.ts";
import { assetPath } from "../runtime/assets.ts";
import { expectedFailure, type SourceLocation } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { sha256 } from "../runtime/sha256.ts";

/** As in the bundler, no tsconfig.json has a say. */
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
  allowJs: true,
  resolveJsonModule: true,
  noEmit: true,
  noLib: true,
  strict: true,
  types: [],
};

const BUILT_IN = "/<sandbox>/";

/** Parsed and bound once, and shared by every program. */
const parsed = new LRUCache<string, ts.SourceFile>({
  maxSize: 16 * MIB,
  sizeCalculation: ({ text }) => text.length + 1,
});

let builtIn: Map<string, ts.SourceFile> | undefined;

function builtInFiles(): Map<string, ts.SourceFile> {
  // Our own build wrote the file, so its shape is known.
  const read = (): { path: string; text: string }[] =>
    JSON.parse(readFileSync(assetPath("editor-types.json"), "utf8")) as never;
  return (builtIn ??= new Map(
    read().map(({ path, text }) => [
      BUILT_IN + path,
      ts.createSourceFile(BUILT_IN + path, text, {
        languageVersion: ts.ScriptTarget.ESNext,
        jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
      }),
    ]),
  ));
}

export function isBuiltIn(node: ts.Node): boolean {
  return node.getSourceFile().fileName.startsWith(BUILT_IN);
}

const NO_FILES: ts.CompilerHost = {
  getSourceFile: () => undefined,
  fileExists: () => false,
  readFile: () => undefined,
  writeFile() {},
  getDefaultLibFileName: () => "",
  getCurrentDirectory: () => "/",
  getCanonicalFileName: (name) => name,
  useCaseSensitiveFileNames: () => true,
  getNewLine: () => "\n",
};

export class TypedProgram {
  readonly checker: ts.TypeChecker;
  readonly entry: ts.SourceFile | undefined;
  readonly #root: string;
  readonly #unsaved: Map<string, string>;
  readonly #guard: ImportGuard;
  readonly #stamps = new Map<string, Stamp>();
  /** By the name that TypeScript has for each. */
  readonly #files = new Map<string, Admitted>();

  constructor(root: string, entry: string, unsaved: Record<string, string>) {
    this.#root = root;
    this.#unsaved = new Map(Object.entries(unsaved));
    this.#guard = new ImportGuard(root);
    const program = ts.createProgram(
      [...builtInFiles().keys(), entry],
      OPTIONS,
      this.#host(),
    );
    this.checker = program.getTypeChecker();
    this.entry = program.getSourceFile(entry);
  }

  get stamps(): Stamp[] {
    return [...this.#stamps.values()];
  }

  get ownFiles(): string[] {
    return [...this.#files.values()].flatMap(({ name, packageName }) =>
      packageName ? [] : name,
    );
  }

  isOwn(node: ts.Node): boolean {
    const file = this.#files.get(node.getSourceFile().fileName);
    return file !== undefined && file.packageName === undefined;
  }

  /** Undefined for what the language itself declares. */
  locate(node: ts.Node): SourceLocation | undefined {
    const source = node.getSourceFile();
    const file = this.#files.get(source.fileName)?.name;
    if (file === undefined) return undefined;
    const at = source.getLineAndCharacterOfPosition(node.getStart());
    return { file, line: at.line + 1, column: at.character + 1 };
  }

  /** A file that is missing now changes the types when it appears. */
  #noting(exists: (path: string) => boolean): (name: string) => boolean {
    return (name) => {
      const path = resolve(name);
      const isUnsaved = [...this.#unsaved.keys()].some(
        (file) => pathWithin(path, file) !== undefined,
      );
      if (isUnsaved || exists(path)) return true;
      this.#stamps.set(path, stamp("status", path));
      return false;
    };
  }

  #read(name: string): string | undefined {
    const unsaved = this.#unsaved.get(resolve(name));
    try {
      const path = unsaved ? resolve(name) : realpathSync.native(name);
      const file = this.#guard.admit(path);
      // A schema made from the phenotype that holds it would never settle.
      if (isSuite(file) || basename(path) === PHENOTYPE_FILE) return undefined;
      this.#files.set(name, file);
      if (unsaved) return unsaved;
      const status = stamp("status", path);
      const bytes = readBytes(path, file.name) ?? Buffer.of();
      if (file.packageName) this.#stamps.set(path, status);
      else this.#stamps.set(path, ["contents", path, sha256(bytes)]);
      return decodeText(bytes, file.name).replaceAll("\r\n", "\n");
    } catch (error) {
      // To the checker, a refused file and a missing one are the same.
      expectedFailure(error);
      return undefined;
    }
  }

  #parse(name: string): ts.SourceFile | undefined {
    const text = this.#read(name);
    if (text === undefined) return undefined;
    let file = parsed.get(name);
    if (file?.text !== text) {
      file = ts.createSourceFile(name, text, ts.ScriptTarget.ESNext, true);
      parsed.set(name, file);
    }
    return file;
  }

  #allowPackage(specifier: string, importer: string): void {
    if (/^[./#]/.test(specifier)) return;
    const name = packageNameOf(specifier);
    const types = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
    for (const one of [name, types])
      this.#guard.findPackage(one, dirname(resolve(importer)));
  }

  #host(): ts.CompilerHost {
    const cache = ts.createModuleResolutionCache(this.#root, (name) => name);
    const host: ts.CompilerHost = {
      ...NO_FILES,
      getCurrentDirectory: () => this.#root,
      getSourceFile: (name) => builtInFiles().get(name) ?? this.#parse(name),
      fileExists: this.#noting((path) => ts.sys.fileExists(path)),
      directoryExists: this.#noting((path) => ts.sys.directoryExists(path)),
      realpath: (name) => ts.sys.realpath?.(name) ?? name,
      // Only ever a package.json, which steers imports and is never quoted.
      readFile: (name) => {
        this.#stamps.set(resolve(name), stamp("status", resolve(name)));
        return ts.sys.readFile(name);
      },
      resolveModuleNameLiterals: (literals, importer) =>
        literals.map(({ text }) => {
          this.#allowPackage(text, importer);
          return ts.resolveModuleName(text, importer, OPTIONS, host, cache);
        }),
      // These bring in globals, such as Node's, and the sandbox has its own.
      resolveTypeReferenceDirectiveReferences: (references) =>
        references.map(() => ({ resolvedTypeReferenceDirective: undefined })),
    };
    return host;
  }
}

/** Asks a program that has no other file what it would look for. */
export function importsOf(job: { path: string; text: string }): string[] {
  const file = ts.createSourceFile(job.path, job.text, ts.ScriptTarget.ESNext);
  const found = file.referencedFiles.map(({ fileName }) =>
    resolve(dirname(job.path), fileName),
  );
  ts.createProgram([job.path], OPTIONS, {
    ...NO_FILES,
    getSourceFile: (name) => (resolve(name) === job.path ? file : undefined),
    resolveModuleNameLiterals: (literals) =>
      literals.map(({ text }) => {
        found.push(text);
        return { resolvedModule: undefined };
      }),
  });
  return found;
}
