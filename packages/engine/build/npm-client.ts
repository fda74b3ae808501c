import { fileURLToPath } from "node:url";
import { assetPath } from "../runtime/assets.ts";
import { build } from "./bundling.ts";

const NO_SCRIPTS = `module.exports = () => { throw new Error("install scripts are never run"); };`;

export async function buildNpmClient(): Promise<void> {
  await build({
    entryPoints: [
      fileURLToPath(new URL("../npm/npm-client.ts", import.meta.url)),
    ],
    outfile: assetPath("npm-client.cjs"),
    bundle: true,
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    define: { "import.meta.dirname": "__dirname" },
    // npm only asks where it is, and does without.
    external: ["node-gyp"],
    plugins: [
      {
        name: "no-scripts",
        setup: (bundle) =>
          bundle.onLoad({ filter: /@npmcli[\\/]run-script[\\/]/ }, () => ({
            contents: NO_SCRIPTS,
          })),
      },
    ],
  });
}
