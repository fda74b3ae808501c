/** Keeps out of a program's start what its libraries load and it may not use. */
import type { Plugin } from "esbuild";

export const leanBundle: Plugin = {
  name: "lean-bundle",
  setup(build) {
    // V8 builds the Unicode tables of a literal as it parses, even if it never runs.
    build.initialOptions.supported = {
      ...build.initialOptions.supported,
      "regexp-unicode-property-escapes": false,
      "regexp-set-notation": false,
    };

    // `z.locales` would bring zod's messages in some fifty languages.
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));

    // The SDK has two validators, and sets up the large one unless it is given another.
    build.onLoad(
      { filter: /sdk[\\/]dist[\\/]esm[\\/]validation[\\/]ajv-provider\.js$/ },
      () => ({
        contents:
          'export { CfWorkerJsonSchemaValidator as AjvJsonSchemaValidator } from "./cfworker-provider.js";',
      }),
    );

    // Its tables are only needed to lay out a terminal. What is required loads when first called.
    build.onResolve(
      { filter: /^string-width$/ },
      ({ kind, path, resolveDir }) =>
        kind === "import-statement"
          ? { namespace: "on-demand", path, pluginData: resolveDir }
          : undefined,
    );
    build.onLoad(
      { filter: /./, namespace: "on-demand" },
      ({ path, pluginData }) => ({
        resolveDir: String(pluginData),
        contents: `export default (...args) => require("${path}").default(...args);`,
      }),
    );
  },
};
