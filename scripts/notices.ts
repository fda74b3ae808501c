/** Credits all that the build has bundled. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import type { InlineConfig, Plugin } from "vite";
import { bundledFiles } from "../packages/engine/build/bundling.ts";
import { licencesOf } from "../packages/engine/exporting/licences.ts";
import { ROOT } from "./programs.js";

const ENGINE = join(ROOT, "packages/engine");

const OPENING = `Rotifer Workbench bundles the software and fonts below, each under its own licence.
The packages that are installed beside it, in node_modules, carry their own.`;

/** Not bundled, but copied from: the engine, and the editor's declarations. */
const COPIED = ["quickjs-wasi", "typescript", "@types/node"];

/** What is compiled into quickjs-wasi, whose package has only its own licence. */
export const QUICKJS_NOTICES = readFileSync(
  join(ENGINE, "build/quickjs-notices.txt"),
  "utf8",
).replaceAll("\r", "");

/** What a package leaves out of its own files: its licence, or that of something it has copied. */
export function missingTexts(name: string): string[] {
  const file = join(ROOT, `scripts/licences/${name}.txt`);
  return existsSync(file) ? [readFileSync(file, "utf8").trim()] : [];
}

function recordModules(): Plugin {
  return {
    name: "record-modules",
    generateBundle(_options, bundle) {
      for (const id of this.getModuleIds())
        bundledFiles.add(id.replace(/^\0/, ""));
      // Fonts come in through style sheets, and are no modules.
      for (const output of Object.values(bundle))
        if (output.type === "asset")
          for (const file of output.originalFileNames)
            bundledFiles.add(resolve(this.environment.config.root, file));
    },
  };
}

/** Has Vite add to the account of what is bundled, for the page and its workers. */
export const recordedByVite: InlineConfig = {
  plugins: [recordModules()],
  worker: { plugins: () => [recordModules()] },
};

/** Call it after every step of the build, in the same process. */
export function writeNotices(folders: string[]): void {
  const require = createRequire(join(ENGINE, "package.json"));
  const copied = COPIED.map((name) => require.resolve(`${name}/package.json`));
  const packages = licencesOf([...bundledFiles, ...copied], missingTexts);
  for (const folder of folders)
    writeFileSync(
      join(folder, "THIRD-PARTY-NOTICES.txt"),
      [`${OPENING}\n`, QUICKJS_NOTICES, packages].join("\n"),
    );
}
