/** Builds what the engine loads at run time, into packages/engine/assets/. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { assetPath, type AssetManifest } from "../runtime/assets.ts";
import { GLOBAL_SCRIPTS } from "../runtime/guest/global-scripts.ts";
import { sha256 } from "../runtime/sha256.ts";
import { Section } from "../runtime/wasm/format.ts";
import { addMeter } from "../runtime/wasm/meter.ts";
import {
  codeHash,
  joinSections,
  splitSections,
} from "../runtime/wasm/sections.ts";
import { build, buildProgram } from "./bundling.ts";
import { buildScript, cacheWholeScript } from "./cached-scripts.ts";
import { editorTypes } from "./editor-types.ts";
import { buildGuestModules } from "./guest-modules.ts";
import { buildGuestScript } from "./guest-scripts.ts";
import { linkEngine, linkInputsHash } from "./link-engine.ts";
import { buildNpmClient } from "./npm-client.ts";
import { buildOpenApiAssets } from "./openapi-assets.ts";
import { requiredTypeScript } from "./required-typescript.ts";
import { buildShippedPackages } from "./shipped-packages.ts";
import { tune } from "./tuning/tune.ts";

const ENGINE = fileURLToPath(new URL("..", import.meta.url));

function buildEngine(): string {
  const cached = join(
    ENGINE,
    "../../node_modules/.cache/rotifer",
    linkInputsHash(),
  );
  if (!existsSync(cached)) {
    mkdirSync(join(cached, ".."), { recursive: true });
    writeFileSync(cached, linkEngine());
  }
  const engine = new Uint8Array(readFileSync(cached));
  writeFileSync(assetPath("engine.wasm"), engine);

  const metered = splitSections(engine);
  addMeter(metered, tune(metered), { isOurEngine: true });
  // The host copies each gene's image in itself.
  metered.known.delete(Section.data);
  writeFileSync(assetPath("engine.metered.wasm"), joinSections(metered));
  return codeHash(splitSections(engine));
}

function hashFolder(folder: string, pattern: RegExp): string {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => pattern.test(file) && !/\.(test|fixture)\./.test(file))
    .sort();
  return sha256(...files.map((file) => readFileSync(join(folder, file))));
}

export async function buildAssets(): Promise<void> {
  rmSync(assetPath(""), { recursive: true, force: true });
  mkdirSync(assetPath("guest"), { recursive: true });
  const engineHash = buildEngine();
  const [moduleExports] = await Promise.all([
    buildGuestModules(),
    buildShippedPackages(),
    buildNpmClient(),
    buildGuestScript("prelude", "prelude.ts"),
    ...Object.keys(GLOBAL_SCRIPTS).map((name) =>
      buildGuestScript(name, `globals/${name}.ts`),
    ),
    buildProgram({
      entryPoints: { "type-worker": join(ENGINE, "inference/type-worker.ts") },
      plugins: [requiredTypeScript],
    }),
    buildScript({
      entryPoints: [join(ENGINE, "runtime/sandbox/worker.ts")],
      outfile: assetPath("worker.js"),
    }).then(() => cacheWholeScript(assetPath("worker.js"))),
    build({
      entryPoints: [join(ENGINE, "runtime/sandbox/start-worker.ts")],
      outfile: assetPath("start-worker.cjs"),
      bundle: true,
      platform: "node",
      target: "node20",
    }),
    buildProgram({
      entryPoints: {
        unsandboxed: join(ENGINE, "running/unsandboxed/child.ts"),
      },
    }),
    buildOpenApiAssets(),
  ]);
  cpSync(join(ENGINE, "../../genes"), assetPath("genes"), { recursive: true });
  cpSync(
    join(ENGINE, "../../docs/reference/workflows.md"),
    assetPath("workflows.md"),
  );
  writeFileSync(
    assetPath("editor-types.json"),
    JSON.stringify(editorTypes(moduleExports)),
  );
  const toolchainHash = sha256(
    hashFolder(assetPath(""), /\.(js|wasm)$/),
    hashFolder(join(ENGINE, "compiler"), /\.ts$/),
    hashFolder(join(ENGINE, "testing"), /\.ts$/),
  );
  const manifest: AssetManifest = { engineHash, toolchainHash };
  writeFileSync(assetPath("manifest.json"), JSON.stringify(manifest));
  writeFileSync(assetPath("package.json"), JSON.stringify({ type: "module" }));
}
