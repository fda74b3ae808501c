import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { assetPath } from "../runtime/assets.ts";
import { buildProgram } from "./bundling.ts";

function sourcePath(path: string): string {
  return fileURLToPath(new URL(`../openapi/${path}`, import.meta.url));
}

/** The thread that reads documents, and the source that each imported gene gets a copy of. */
export async function buildOpenApiAssets(): Promise<void> {
  for (const path of ["gene", "rocket-chat/login.ts"])
    cpSync(sourcePath(path), assetPath(`openapi/${path}`), { recursive: true });
  await buildProgram({
    entryPoints: { "openapi-worker": sourcePath("reading/worker.ts") },
    minifyWhitespace: true,
  });
}
