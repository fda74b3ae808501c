/** Resolves imports of Node's modules to the sandbox's own, prebuilt ones. */
import type { OnResolveArgs, OnResolveResult, Plugin } from "esbuild";
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { z } from "zod";
import { foldersUpFrom } from "../project/paths.ts";
import { assetPath } from "../runtime/assets.ts";
import { failure, RotiferError, type Failure } from "../runtime/failure.ts";
import {
  MODULE_EXPORTS_ASSET,
  moduleAsset,
  NODE_MODULES,
} from "../runtime/guest/node-modules.ts";
import { adviceFor } from "../runtime/missing-features.ts";
import { readManifest } from "./package-manifest.ts";
import type { SourceReader } from "./source-reader.ts";

/**
 * esbuild names a file `namespace:path`. These names are the same in every
 * installation, and errors treat them as a package's.
 */
const Namespace = {
  module: "node_modules/node",
  /** Lists a module's exports, so that importing any other fails to compile. */
  facade: "node_modules/node-exports",
} as const;

const ModuleExports = z.record(z.string(), z.array(z.string()));

function isOffered(name: string): boolean {
  return Object.hasOwn(NODE_MODULES, name);
}

function moduleSource(name: string): string {
  return isOffered(name) || name === "absent"
    ? readFileSync(assetPath(moduleAsset(name)), "utf8")
    : `module.exports = require("node:absent").absent(${JSON.stringify(name)})`;
}

function facadeSource(name: string): string {
  const text = readFileSync(assetPath(MODULE_EXPORTS_ASSET), "utf8");
  const names = ModuleExports.parse(JSON.parse(text))[name] ?? [];
  return `const whole = require("node:${name}"); export default whole; export const { ${names.join()} } = whole;`;
}

/** Whether the importing package says what to use for the module outside Node. */
function isMappedAway({ path, resolveDir }: OnResolveArgs): boolean {
  for (const folder of foldersUpFrom(resolveDir)) {
    const manifest = readManifest(folder);
    if (manifest) return Object.hasOwn(manifest.browser, path);
  }
  return false;
}

/** Whether the importer tries the module, and so expects a throw without it. */
function isTried({ path, importer, kind }: OnResolveArgs): boolean {
  if (kind === "import-statement") return false;
  const attempts = readFileSync(importer, "utf8").match(/\btry\s*\{[^}]*/g);
  const quoted = [`"${path}"`, `'${path}'`];
  return (attempts ?? []).some((code) => quoted.some((q) => code.includes(q)));
}

function resolve(
  args: OnResolveArgs,
  reader: SourceReader,
): OnResolveResult | undefined {
  // As in Node, a package of the same name does not hide one of these.
  if (!args.path.startsWith("node:") && !isBuiltin(args.path)) return undefined;
  const name = args.path.replace(/^node:/, "");
  const module = { path: name, namespace: Namespace.module };
  if (args.namespace !== "file") return module;

  const own = reader.files.get(args.importer)?.packageName === undefined;
  if (!own && isMappedAway(args)) return undefined;
  if (isOffered(name)) {
    const isChecked = own && args.kind === "import-statement";
    return isChecked ? { path: name, namespace: Namespace.facade } : module;
  }
  if (isTried(args)) return { path: args.path, external: true };
  if (!own) return module;
  const text = `the sandbox has no module ${args.path}`;
  const found = failure("build-failed", text, { hint: adviceFor(name) });
  return { errors: [{ text, detail: new RotiferError(found) }] };
}

export function nodeImports(reader: SourceReader): Plugin {
  return {
    name: "node-imports",
    setup(build) {
      build.onResolve({ filter: /^[a-z_]/ }, (args) => resolve(args, reader));
      build.onLoad(
        { filter: /./, namespace: Namespace.module },
        ({ path }) => ({ contents: moduleSource(path) }),
      );
      build.onLoad(
        { filter: /./, namespace: Namespace.facade },
        ({ path }) => ({ contents: facadeSource(path) }),
      );
    },
  };
}

/** The failure for esbuild's message, if that is about an export that we lack. */
export function missingNodeExport(text: string): Failure | undefined {
  const pattern = new RegExp(`"${Namespace.facade}:(.+)" for import "(.+)"`);
  const [, module, name] = pattern.exec(text) ?? [];
  if (!module) return undefined;
  return failure("build-failed", `the sandbox has no ${module}.${name}`, {
    hint: adviceFor(module),
  });
}
