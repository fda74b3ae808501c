import type { BuildOptions, BuildResult, Plugin } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { assetPath } from "../runtime/assets.ts";
import { GLOBAL_SCRIPTS } from "../runtime/guest/global-scripts.ts";
import { build } from "./bundling.ts";

export const GUEST = fileURLToPath(
  new URL("../runtime/guest", import.meta.url),
);

/** For all code that runs inside the sandbox. */
export const GUEST_OPTIONS = {
  absWorkingDir: GUEST,
  bundle: true,
  write: false,
  // Not "browser": a package's build for that leans on the browser's own APIs.
  platform: "neutral",
  mainFields: ["module", "main"],
  target: "es2023",
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  logLevel: "warning",
} satisfies BuildOptions;

/** The files that have gone into guest code, for the licences of their packages. */
export const guestSources = new Set<string>();

/** The bundled code, without the paths at which packages happen to be installed. */
export function portableCode({ outputFiles, metafile }: BuildResult): string {
  for (const input of Object.keys(metafile?.inputs ?? {}))
    guestSources.add(resolve(GUEST, input));
  const code = outputFiles?.[0]?.text ?? "";
  return code.replace(/\{"[^"]*node_modules\/[^"]*"\(/g, "{load(");
}

/** Where node-inspect-extracted, at its pinned version, expects V8. */
function fitInspector(code: string): string {
  const withoutAtomics = code.replace('"Atomics",', "");
  // QuickJS's stacks do not start with the error's name and message.
  const withHeadings = withoutAtomics.replace(
    "try{n=e.stack}",
    "try{n=e.stack;if(/^ +at /.test(n))n=`${M(e)}\\n${n.trimEnd()}`}",
  );
  // A gene that logs need not have URL.
  return `var URL = globalThis.URL ?? class {};${withHeadings}`;
}

const fitToSandbox: Plugin = {
  name: "fit-to-sandbox",
  setup(build) {
    build.onResolve({ filter: /^tr46$/ }, ({ importer }) =>
      importer.startsWith(GUEST)
        ? undefined
        : { path: join(GUEST, "globals", "host-names.ts") },
    );

    build.onLoad({ filter: /extracted.dist.inspect\.js$/ }, ({ path }) => ({
      contents: fitInspector(readFileSync(path, "utf8")),
    }));

    // As text, a table takes a tenth of the room that its bytecode would.
    build.onLoad({ filter: /\.json$/ }, ({ path }) => {
      const table: unknown = JSON.parse(readFileSync(path, "utf8"));
      const text = JSON.stringify(JSON.stringify(table));
      return { contents: `module.exports = JSON.parse(${text})` };
    });
  },
};

/** A script whose value is the default export of `entry`. */
async function bundleScript(entry: string, lateText?: string): Promise<string> {
  const built = await build({
    ...GUEST_OPTIONS,
    entryPoints: [join(GUEST, entry)],
    format: "iife",
    globalName: "script",
    plugins: [fitToSandbox],
  });
  // QuickJS keeps the source of each function, so the text stays outside all.
  const late = lateText === undefined ? "" : JSON.stringify(lateText);
  return `(function(${late && "LATE_PART"}){"use strict";\n${portableCode(built)}return script.default})(${late})`;
}

export async function buildGuestScript(
  name: string,
  entry: string,
): Promise<void> {
  const latePart = GLOBAL_SCRIPTS[name]?.latePart;
  const lateText = latePart && (await bundleScript(`globals/${latePart}`));
  const script = await bundleScript(entry, lateText);
  writeFileSync(assetPath(`guest/${name}.js`), script);
}
