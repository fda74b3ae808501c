/** Bundles the runtime that every exported server carries, among the engine's assets. */
import type { BuildOptions } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "../packages/engine/build/bundling.ts";
import { guestSources } from "../packages/engine/build/guest-scripts.ts";
import { SHIPPED_PACKAGES } from "../packages/engine/compiler/shipped-packages.ts";
import { licencesOf } from "../packages/engine/exporting/licences.ts";
import { RUNTIME_LIST } from "../packages/engine/exporting/server-files.ts";
import { assetPath } from "../packages/engine/runtime/assets.ts";
import { missingTexts, QUICKJS_NOTICES } from "./notices.ts";
import { ROOT } from "./programs.js";

/** With the scripts in guest/, what the sandbox loads. Expressions need the unmetered engine too. */
const SANDBOX_ASSETS = [
  "start-worker.cjs",
  "worker.js",
  "engine.wasm",
  "engine.metered.wasm",
  "manifest.json",
];

const OPENING = `This runtime is part of Rotifer Workbench, under the licence that comes first.
After it come the packages that the runtime bundles, and those that the workbench
may have compiled into a gene. A gene's own packages are listed in its folder.`;

function writeLicences(inputs: string[]): void {
  const require = createRequire(join(ROOT, "packages/engine/package.json"));
  const whole = ["quickjs-wasi", ...SHIPPED_PACKAGES].map((name) =>
    require.resolve(`${name}/package.json`),
  );
  const own = readFileSync(join(ROOT, "LICENSE"), "utf8").replaceAll("\r", "");
  const files = [
    ...inputs.map((input) => join(ROOT, input)),
    ...guestSources,
    ...whole,
  ];
  writeFileSync(
    assetPath("standalone/LICENSES.txt"),
    [OPENING, own, QUICKJS_NOTICES, licencesOf(files, missingTexts)].join(
      "\n\n",
    ),
  );
}

/** Call it after the engine's assets are built, in the same process. */
export async function buildStandalone(base: BuildOptions): Promise<void> {
  const options = { ...base, absWorkingDir: ROOT };
  const [server, worker] = await Promise.all([
    build({
      ...options,
      entryPoints: ["main", "tests"].map(
        (name) => `packages/mcp-bridge/standalone/${name}.ts`,
      ),
      outdir: assetPath("standalone/server"),
      minifySyntax: true,
    }),
    // Only to learn which packages the worker holds.
    build({
      ...options,
      entryPoints: ["packages/engine/runtime/sandbox/worker.ts"],
      outdir: assetPath(""),
      write: false,
    }),
  ]);
  const needed = Object.values(server.metafile.inputs)
    .flatMap(({ imports }) => imports)
    .find(({ path }) => base.external?.includes(path));
  if (needed)
    throw new Error(`An exported server must not need ${needed.path}`);
  writeLicences(
    Object.keys({ ...server.metafile.inputs, ...worker.metafile.inputs }),
  );

  const inFolder = (folder: string): string[] =>
    readdirSync(assetPath(folder)).sort();
  const assets = [
    ...SANDBOX_ASSETS,
    ...inFolder("guest").map((name) => `guest/${name}`),
  ];
  const files = [
    ["package.json", "package.json"],
    ["LICENSES.txt", "standalone/LICENSES.txt"],
    ...assets.map((asset) => [`assets/${asset}`, asset]),
    ...inFolder("standalone/server").map((name) => [
      `server/${name}`,
      `standalone/server/${name}`,
    ]),
  ];
  writeFileSync(
    assetPath(RUNTIME_LIST),
    JSON.stringify(Object.fromEntries(files)),
  );
}
