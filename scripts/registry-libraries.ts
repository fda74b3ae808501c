/**
 * A program that is one script is read whole at each start. This moves the
 * libraries that only the registry and publishing use into a script beside it.
 */
import { build, type Plugin } from "esbuild";
import { dirname, join } from "node:path";
import { ROOT } from "./programs.js";

const REGISTRY = join(ROOT, "packages/registry");
const USERS = [REGISTRY, join(ROOT, "packages/engine/publishing")];
const LIBRARIES =
  /^(kysely|pg|hono|@hono\/node-server|stemmer|@secretlint)($|\/)/;
const FILE = "./registry-libraries.cjs";
const NAMESPACE = "registry-library";

export const registryLibraries: Plugin = {
  name: "registry-libraries",
  setup(program) {
    const used = new Set<string>();
    program.onResolve({ filter: LIBRARIES }, ({ path, importer }) => {
      if (!USERS.some((one) => importer.startsWith(one))) return undefined;
      used.add(path);
      return { namespace: NAMESPACE, path };
    });
    program.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
      contents: `module.exports = require("${FILE}")["${path}"]();`,
    }));
    program.onResolve({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
      path,
      external: true,
    }));
    program.onEnd(async () => {
      const { outfile = "", target } = program.initialOptions;
      const contents = [...used]
        .sort()
        .map((name) => `exports["${name}"] = () => require("${name}");`)
        .join("\n");
      await build({
        stdin: { contents, resolveDir: REGISTRY },
        outfile: join(dirname(outfile), FILE),
        bundle: true,
        platform: "node",
        target,
        minifyWhitespace: true,
        lineLimit: 200,
        logLevel: "warning",
      });
    });
  },
};
