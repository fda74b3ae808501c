/** Builds Node's modules for genes, as CommonJS files that need no packages. */
import type { Plugin } from "esbuild";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../runtime/assets.ts";
import {
  MODULE_EXPORTS_ASSET,
  moduleAsset,
  NODE_MODULES,
} from "../runtime/guest/node-modules.ts";
import { build } from "./bundling.ts";
import { GUEST, GUEST_OPTIONS, portableCode } from "./guest-scripts.ts";

const MODULES = join(GUEST, "modules");

/** Polyfills ask for these packages to get what the sandbox has already. */
const STAND_INS: Readonly<Record<string, string>> = {
  "util/": "assert-support.ts",
  "abort-controller": "stream-support.ts",
};
const BUILT_INS: Readonly<Record<string, string>> = {
  "object-is": "Object.is",
  "object-is/polyfill": "() => Object.is",
  "object.assign/polyfill": "() => Object.assign",
  "is-nan": "Number.isNaN",
  "call-bind/callBound": "() => (pattern, text) => pattern.test(text)",
};

const shareModules: Plugin = {
  name: "share-modules",
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path }) => {
      const standIn = STAND_INS[path];
      if (standIn) return { path: join(MODULES, standIn) };
      if (path in BUILT_INS) return { path, namespace: "built-in" };
      const name = path.replace(/^node:|\/$/g, "").replace("safe-", "");
      if (name in NODE_MODULES) return { path: `node:${name}`, external: true };
      return undefined;
    });
    build.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `module.exports = ${BUILT_INS[path]}`,
    }));
  },
};

async function exportsOf(file: string): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: [join(MODULES, file)],
    format: "esm",
    write: false,
  });
  return Object.values(metafile.outputs).flatMap(({ exports }) => exports);
}

/** Gives the names that the module exports. */
async function buildModule(name: string, file: string): Promise<string[]> {
  const exported = await exportsOf(file);
  const names = exported.filter((one) => one !== "default");
  const built = await build({
    ...GUEST_OPTIONS,
    stdin: {
      contents: `
        import * as source from "./${file}";
        const whole = ${exported.includes("default") ? "source.default" : "{}"};
        ${names.map((one) => `if (!("${one}" in whole)) whole.${one} = source.${one};`).join("")}
        module.exports = whole;`,
      resolveDir: MODULES,
    },
    format: "cjs",
    plugins: [shareModules],
    // A polyfill's warnings would cost every gene that imports it a console.
    pure: ["console.warn"],
    define: { "process.env.NODE_DEBUG": "undefined" },
  });
  writeFileSync(assetPath(moduleAsset(name)), portableCode(built));
  return names;
}

/** Gives the names that each module exports. */
export async function buildGuestModules(): Promise<Record<string, string[]>> {
  mkdirSync(assetPath("modules"));
  await buildModule("absent", "absent.ts");
  const exports = Object.fromEntries(
    await Promise.all(
      Object.entries(NODE_MODULES).map(
        async ([name, file]) => [name, await buildModule(name, file)] as const,
      ),
    ),
  );
  writeFileSync(assetPath(MODULE_EXPORTS_ASSET), JSON.stringify(exports));
  return exports;
}
