/** esbuild for all that ships, keeping account of what goes in, for the licences. */
import esbuild, { type BuildOptions, type BuildResult } from "esbuild";
import { resolve } from "node:path";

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
