/** Joins a gene's own files into one module. Its packages stay where they are, for Node to load. */
import type { Plugin } from "esbuild";
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { isBuildFailure, toBuildFailure } from "../../compiler/bundle.ts";
import { RotiferError } from "../../runtime/failure.ts";
import { BUNDLE_FILE } from "../../runtime/guest/contract.ts";
import { withEsbuild } from "../../compiler/esbuild.ts";

const RESOLVING = Symbol("resolving");

const leavePackages: Plugin = {
  name: "leave-packages",
  setup(build) {
    build.onResolve({ filter: /./ }, async (args) => {
      const { path, kind, resolveDir, importer } = args;
      if (args.pluginData === RESOLVING || isBuiltin(path)) return undefined;
      const options = { kind, resolveDir, importer, pluginData: RESOLVING };
      const found = (await build.resolve(path, options)).path;
      const isForNode =
        found.includes(`${sep}node_modules${sep}`) || found.endsWith(".node");
      if (!isForNode || found.endsWith(".json")) return undefined;
      const isRequired = kind.startsWith("require");
      return {
        path: isRequired ? found : pathToFileURL(found).href,
        external: true,
      };
    });
  },
};

/** A file that asks where it is hears of its own place, and not the bundle's. */
const keepPlaces: Plugin = {
  name: "keep-places",
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      const [file, folder] = [
        JSON.stringify(path),
        JSON.stringify(dirname(path)),
      ];
      const placed = await build.esbuild
        .transform(source, {
          loader: path.endsWith("ts") ? "ts" : "js",
          sourcefile: path,
          sourcemap: "inline",
          define: {
            "import.meta.url": JSON.stringify(pathToFileURL(path).href),
            "import.meta.filename": file,
            "import.meta.dirname": folder,
            __filename: file,
            __dirname: folder,
          },
        })
        // The build then reads the file itself, and reports the error in its place.
        .catch(() => undefined);
      return placed && { contents: placed.code };
    });
  },
};

export async function bundleForNode(
  root: string,
  entry: string,
): Promise<{ code: string; sourceMap: string }> {
  const path = join(root, entry);
  const { outputFiles } = await withEsbuild((esbuild) =>
    esbuild.build({
      entryPoints: [path],
      absWorkingDir: root,
      outfile: BUNDLE_FILE,
      write: false,
      bundle: true,
      format: "esm",
      platform: "node",
      target: `node${process.versions.node}`,
      // Node does not know the "module" condition.
      conditions: [],
      sourcemap: "external",
      sourcesContent: false,
      logLevel: "silent",
      tsconfigRaw: {},
      banner: {
        js: `import { createRequire as __rotiferRequire } from "node:module"; const require = __rotiferRequire(${JSON.stringify(path)});`,
      },
      plugins: [leavePackages, keepPlaces],
    }),
  ).catch((error: unknown) => {
    const [first] = isBuildFailure(error) ? error.errors : [];
    if (!first) throw error;
    throw new RotiferError(
      toBuildFailure(
        first,
        (file) => file,
        () => true,
      ),
    );
  });
  const [map, code] = outputFiles;
  return { code: code?.text ?? "", sourceMap: map?.text ?? "" };
}
