/**
 * Builds the command into dist/, and the desktop app into apps/desktop/out/.
 * With names of steps as arguments, does only those.
 */
import type { BuildOptions, Plugin } from "esbuild";
import { chmodSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildAssets } from "../packages/engine/build/assets.ts";
import { build, REQUIRE_BANNER } from "../packages/engine/build/bundling.ts";
import { buildScript } from "../packages/engine/build/cached-scripts.ts";
import { lazyCatalogue } from "./lazy-catalogue.ts";
import { leanBundle } from "./lean-bundle.ts";
import { recordedByVite, writeNotices } from "./notices.ts";
import { ROOT } from "./programs.js";
import { readyListings } from "./ready-listings.ts";
import { sideScripts } from "./side-scripts.ts";
import { buildStandalone } from "./standalone.ts";
import { warmUp } from "./warm-up.ts";

const DIST = join(ROOT, "dist");
const DESKTOP = join(ROOT, "apps/desktop");
const OUT = join(DESKTOP, "out");

const NODE_BUNDLE = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // What is imported on demand, such as the compiler, is loaded on demand.
  splitting: true,
  // The "main" of jsonc-parser cannot be bundled.
  mainFields: ["module", "main"],
  external: ["better-sqlite3", "esbuild", "typescript", "electron"],
  banner: { js: REQUIRE_BANNER },
  plugins: [leanBundle],
  // Less to parse at each start. Names are kept, for the traces in bug reports.
  minifyWhitespace: true,
  lineLimit: 200,
  logLevel: "warning",
} satisfies BuildOptions;

function replaceFolder(from: string, to: string): void {
  rmSync(to, { recursive: true, force: true });
  cpSync(from, to, { recursive: true });
}

async function bundle(
  entryPoints: Record<string, string>,
  outdir: string,
  options: BuildOptions = {},
): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    ...NODE_BUNDLE,
    absWorkingDir: ROOT,
    entryPoints,
    outdir,
    ...options,
  });
}

const STEPS: Record<string, () => Promise<void>> = {
  async engine() {
    await buildAssets();
    await buildStandalone(NODE_BUNDLE);
    for (const folder of [DIST, OUT])
      replaceFolder(
        join(ROOT, "packages/engine/assets"),
        join(folder, "assets"),
      );
  },

  async cli() {
    const bins = {
      rotifer: "apps/cli/rotifer.ts",
      "rotifer-mcp": "apps/cli/rotifer-mcp.ts",
    };
    const outdir = join(DIST, "cli");
    const loader = join(ROOT, "apps/cli/cached-program.ts");
    const throughLoader: Plugin = {
      name: "through-loader",
      setup: (build) =>
        build.onResolve({ filter: /^\.\/program\.ts$/ }, () => ({
          path: loader,
        })),
    };
    await bundle({ ...bins, loader }, outdir, {
      plugins: [throughLoader],
      format: "cjs",
      splitting: false,
      banner: {},
    });
    writeFileSync(join(outdir, "package.json"), '{"type":"commonjs"}');
    await buildScript({
      ...NODE_BUNDLE,
      absWorkingDir: ROOT,
      entryPoints: ["apps/cli/start.ts"],
      outfile: join(outdir, "program.cjs"),
      plugins: [leanBundle, lazyCatalogue, readyListings, ...sideScripts],
    });
    warmUp(join(outdir, "loader.js"));
    for (const name of Object.keys(bins))
      chmodSync(join(DIST, `cli/${name}.js`), 0o755);
  },

  async api() {
    await bundle({ index: "packages/mcp-bridge/api.ts" }, join(DIST, "api"));
  },

  async desktop() {
    await bundle(
      {
        index: "apps/desktop/main/index.ts",
        mcp: "apps/cli/rotifer-mcp.ts",
        rotifer: "apps/desktop/main/command.ts",
      },
      join(OUT, "main"),
    );
    // A sandboxed preload script must be one CommonJS file.
    await bundle(
      { index: "apps/desktop/preload/index.ts" },
      join(OUT, "preload"),
      {
        format: "cjs",
        splitting: false,
        banner: {},
        outExtension: { ".js": ".cjs" },
      },
    );
  },

  async renderer() {
    const vite = await import("vite");
    await vite.build({
      ...recordedByVite,
      configFile: join(DESKTOP, "vite.config.ts"),
      logLevel: "warn",
    });
    replaceFolder(join(OUT, "renderer"), join(DIST, "renderer"));
  },
};

const wanted = process.argv.slice(2);
for (const [name, step] of Object.entries(STEPS)) {
  if (wanted.length === 0 || wanted.includes(name)) await step();
}
if (wanted.length === 0) writeNotices([DIST, OUT]);
