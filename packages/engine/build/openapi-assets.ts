import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { assetPath } from "../runtime/assets.ts";
import { build } from "./bundling.ts";

function sourcePath(path: string): string {
  return fileURLToPath(new URL(`../openapi/${path}`, import.meta.url));
}

/** The thread that reads documents, and the source that each imported gene gets a copy of. */
export async function buildOpenApiAssets(banner: string): Promise<void> {
  for (const path of ["gene", "rocket-chat/login.ts"])
    cpSync(sourcePath(path), assetPath(`openapi/${path}`), { recursive: true });
  await build({
    entryPoints: { "openapi-worker": sourcePath("reading/worker.ts") },
    outdir: assetPath(""),
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    minifyWhitespace: true,
    banner: { js: banner },
  });
}
