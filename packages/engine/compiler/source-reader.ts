import type {
  Loader,
  OnLoadArgs,
  OnLoadResult,
  OnResolveArgs,
  OnResolveResult,
  PartialMessage,
  Plugin,
} from "esbuild";
import { realpathSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { foldersUpFrom } from "../project/paths.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { decodeText, readBytes } from "../project/text-files.ts";
import { fail, RotiferError, toFailure } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import { BrowserFields } from "./browser-fields.ts";
import {
  ImportGuard,
  missingPackage,
  isSuite,
  packageNameOf,
  type Admitted,
} from "./import-guard.ts";
import { stamp, type Stamp } from "./stamps.ts";

export const LOADERS: Readonly<Record<string, Loader>> = {
  ".ts": "ts",
  ".mts": "ts",
  ".cts": "ts",
  ".tsx": "tsx",
  ".js": "js",
  ".mjs": "js",
  ".cjs": "js",
  ".jsx": "jsx",
  ".json": "json",
};

/** The last such comment counts. Without it, esbuild reads the file's own. */
export const LAST_LINE = "//# sourceMappingURL=none:";

const SWITCHED_OFF = "switched-off";
const EMPTY: OnLoadResult = { loader: "empty", contents: "" };

/** esbuild places a returned error at the import, and a thrown one in our code. */
function reporting<T>(work: () => T): T | { errors: PartialMessage[] } {
  try {
    return work();
  } catch (error) {
    const detail = new RotiferError(toFailure(error));
    return { errors: [{ text: detail.message, detail }] };
  }
}

function denyUrl(): never {
  return fail("import-denied", "a gene cannot import from a URL", {
    hint: "install the code as an npm package",
  });
}

export interface BundledFile extends Admitted {
  /** Its real path. */
  path: string;
}

/** Reads files for esbuild, as far as the guard allows, and notes what it read. */
export class SourceReader {
  /** By real path. */
  readonly files = new Map<string, Admitted>();
  readonly #stamps = new Map<string, Stamp>();
  readonly #guard: ImportGuard;
  readonly #browserFields = new BrowserFields();
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
    this.#guard = new ImportGuard(root);
  }

  get stamps(): Stamp[] {
    return [...this.#stamps.values()].sort();
  }

  get bundledFiles(): BundledFile[] {
    return [...this.files]
      .map(([path, file]) => ({ ...file, path }))
      .sort((one, other) => (one.path < other.path ? -1 : 1));
  }

  /** esbuild reads each package.json by itself, and its messages quote them. */
  mayQuote(path: string): boolean {
    try {
      this.#guard.admit(realpathSync.native(path));
      return true;
    } catch {
      return false;
    }
  }

  note(method: Stamp[0], path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stamp(method, path));
  }

  /** Notes the files that decide how imports from a folder resolve. */
  #noteSurroundings(path: string, { packageName }: Admitted): void {
    if (!packageName) this.note("listing", dirname(path));
    for (const folder of foldersUpFrom(dirname(path))) {
      if (packageName && folder.endsWith("node_modules")) break;
      this.note("status", join(folder, "package.json"));
    }
  }

  /** A file or a link in the folder that an import names can change its target. */
  #noteRelativeImport({
    path,
    resolveDir,
    importer,
  }: OnResolveArgs): undefined {
    if (!this.#isOwn(importer)) return;
    const folder = dirname(join(resolveDir, path));
    if (pathWithin(this.#root, folder) !== undefined)
      this.note("listing", folder);
  }

  #checkBareImport({
    path,
    resolveDir,
    importer,
    kind,
  }: OnResolveArgs): OnResolveResult | undefined {
    if (/^(https?:|data:|\/\/)/.test(path)) denyUrl();
    if (this.#browserFields.switchesOffPackage(path, resolveDir)) {
      return { path, namespace: SWITCHED_OFF };
    }
    const name = packageNameOf(path);
    for (const folder of foldersUpFrom(resolveDir)) {
      this.note("status", join(folder, "node_modules", name));
    }
    if (this.#guard.findPackage(name, resolveDir)) return;
    // A package may map the import away, or try it and catch the failure.
    if (kind === "require-call") return;
    if (!this.#isOwn(importer)) return;
    missingPackage(name);
  }

  #isOwn(path: string): boolean {
    return this.files.get(path)?.packageName === undefined;
  }

  #load({ path, namespace }: OnLoadArgs): OnLoadResult | undefined {
    if (namespace === SWITCHED_OFF) return EMPTY;
    if (namespace === "dataurl") denyUrl();
    if (namespace !== "file") return undefined;
    const file = this.#guard.admit(path);
    if (isSuite(file)) {
      fail(
        "import-denied",
        `a gene cannot import ${file.name}, which holds the answers to its tests`,
        {
          hint: "work the answer out from the input",
        },
      );
    }
    if (file.packageName && this.#browserFields.switchesOffFile(path)) {
      this.files.set(path, file);
      return EMPTY;
    }
    const loader =
      LOADERS[extname(path)] ??
      fail(
        "import-denied",
        `a gene can import only code and JSON, not ${file.name}`,
        {
          hint: "put the data into a .json or .ts file",
        },
      );
    this.files.set(path, file);
    this.#noteSurroundings(path, file);
    if (file.packageName) this.note("status", path);

    const bytes = readBytes(path, file.name) ?? Buffer.of();
    if (!file.packageName)
      this.#stamps.set(path, ["contents", path, sha256(bytes)]);
    const text = file.packageName
      ? bytes.toString()
      : decodeText(bytes, file.name);
    return {
      loader,
      contents: loader === "json" ? text : `${text}\n${LAST_LINE}`,
    };
  }

  /** Reads a file of the project that is built from without esbuild. */
  readText(name: string): string {
    const path = realpathSync.native(join(this.#root, name));
    this.#guard.admit(path);
    this.files.set(path, { name });
    const bytes = readBytes(path, name) ?? Buffer.of();
    // By its name, so that a link which is pointed elsewhere counts as an edit.
    this.#stamps.set(path, ["contents", join(this.#root, name), sha256(bytes)]);
    return decodeText(bytes, name);
  }

  plugin(): Plugin {
    return {
      name: "rotifer",
      setup: (build) => {
        build.onResolve({ filter: /^\./ }, (args) =>
          this.#noteRelativeImport(args),
        );
        build.onResolve({ filter: /^([^./#]|\/\/)/ }, (args) =>
          reporting(() => this.#checkBareImport(args)),
        );
        build.onLoad({ filter: /./ }, (args) =>
          reporting(() => this.#load(args)),
        );
      },
    };
  }
}
