/**
 * A program that is one script is read whole at each start. This moves large
 * libraries that few commands use into scripts beside it.
 */
import type { Plugin } from "esbuild";
import { dirname, join } from "node:path";
import { build } from "../packages/engine/build/bundling.ts";
import { ROOT } from "./programs.js";

const ENGINE = join(ROOT, "packages/engine");

function sideScript(name: string, libraries: RegExp, users: string[]): Plugin {
  const file = `./${name}.cjs`;
  return {
    name,
    setup(program) {
      const used = new Set<string>();
      program.onResolve({ filter: libraries }, ({ path, importer }) => {
        if (!users.some((one) => importer.startsWith(one))) return undefined;
        used.add(path);
        return { namespace: name, path };
      });
      program.onLoad({ filter: /./, namespace: name }, ({ path }) => ({
        contents: `module.exports = require("${file}")["${path}"]();`,
      }));
      program.onResolve({ filter: /./, namespace: name }, ({ path }) => ({
        path,
        external: true,
      }));
      program.onEnd(async () => {
        const { outfile = "", target } = program.initialOptions;
        const contents = [...used]
          .sort()
          .map((path) => `exports["${path}"] = () => require("${path}");`)
          .join("\n");
        await build({
          stdin: { contents, resolveDir: users[0] },
          outfile: join(dirname(outfile), file),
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
}

/** Only for libraries that no start imports: the first use loads a whole script. */
export const sideScripts = [
  sideScript(
    "registry-libraries",
    /^(kysely|pg|hono|@hono\/node-server|stemmer|@secretlint)($|\/)/,
    [join(ROOT, "packages/registry"), join(ENGINE, "publishing")],
  ),
  sideScript(
    "parsers",
    /^(yaml|acorn|acorn-walk|eslint-scope|csv-parse|@exodus\/bytes|smol-toml)($|\/)/,
    [ENGINE],
  ),
  sideScript("http-client", /^undici$/, [ENGINE]),
];
