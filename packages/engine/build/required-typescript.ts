import type { Plugin } from "esbuild";

/** To import a CommonJS package, Node first scans its text for exports. For TypeScript, that triples the time to load it. */
export const requiredTypeScript: Plugin = {
  name: "required-typescript",
  setup(build) {
    build.onResolve({ filter: /^typescript$/ }, ({ kind, path }) =>
      kind === "import-statement"
        ? { namespace: "required", path }
        : { external: true },
    );
    build.onLoad({ filter: /./, namespace: "required" }, () => ({
      contents: 'export default require("typescript");',
    }));
  },
};
