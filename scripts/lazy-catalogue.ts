import type { Plugin } from "esbuild";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { catalogue } from "../packages/engine/operations/catalogue.ts";

const GROUP_IMPORT = /^import \{ (\w+Operations) \} from "(.+)";$/gm;

/**
 * Sets up an operation, with its schemas and all that its file imports, when
 * it is first asked for. Most commands use one or two.
 */
export const lazyCatalogue: Plugin = {
  name: "lazy-catalogue",
  setup(build) {
    build.onLoad(
      { filter: /operations[\\/]catalogue\.ts$/ },
      async ({ path }) => {
        const homes = new Map<string, string>();
        const source = readFileSync(path, "utf8");
        for (const [, group = "", file = ""] of source.matchAll(GROUP_IMPORT)) {
          const url = pathToFileURL(join(dirname(path), file));
          // The catalogue spreads each of these, so it is an object.
          const exported = (await import(url.href)) as Record<string, object>;
          for (const name of Object.keys(exported[group] ?? {}))
            homes.set(name, `require("${file}").${group}`);
        }
        const getters = Object.keys(catalogue).map((name) => {
          const home = homes.get(name);
          if (!home) throw new Error(`no …Operations import has ${name}`);
          return `get "${name}"() { return ${home}["${name}"]; },`;
        });
        return {
          contents: `export const catalogue = {${getters.join("\n")}};`,
        };
      },
    );
  },
};
