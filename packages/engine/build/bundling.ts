/** esbuild for all that ships, keeping account of what goes in, for the licences. */
import esbuild, { type BuildOptions, type BuildResult } from "esbuild";
import { resolve } from "node:path";
import { assetPath } from "../runtime/assets.ts";

/** The files that this process has put into a bundle so far. */
export const bundledFiles = new Set<string>();

export async function build(
  options: BuildOptions,
): Promise<BuildResult<{ metafile: true }>> {
  const result = await esbuild.build({ ...options, metafile: true });
  for (const input of Object.keys(result.metafile.inputs))
    bundledFiles.add(resolve(options.absWorkingDir ?? "", input));
  return result;
}

/** Lets CommonJS dependencies `require` Node's modules from an ES bundle. */
export const REQUIRE_BANNER = `import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);`;

/** An ES module among the assets, for a thread or a process of its own. */
export async function buildProgram(options: BuildOptions): Promise<void> {
  await build({
    outdir: assetPath(""),
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // The "main" of jsonc-parser cannot be bundled.
    mainFields: ["module", "main"],
    banner: { js: REQUIRE_BANNER },
    ...options,
  });
}
