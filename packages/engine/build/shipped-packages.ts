/** Prebuilds the packages that a gene can import with nothing installed. */
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  SHIPPED_PACKAGES,
  shippedPackageAsset,
} from "../compiler/shipped-packages.ts";
import { assetPath } from "../runtime/assets.ts";
import { build } from "./bundling.ts";

const SOURCES = fileURLToPath(new URL("shipped", import.meta.url));

export function shippedPackageTypes(): string {
  return readFileSync(join(SOURCES, "packages.d.ts"), "utf8");
}

export async function buildShippedPackages(): Promise<void> {
  const require = createRequire(import.meta.url);
  for (const name of SHIPPED_PACKAGES) {
    await build({
      entryPoints: [join(SOURCES, `${name}.ts`)],
      outfile: assetPath(shippedPackageAsset(name)),
      bundle: true,
      format: "esm",
      platform: "browser",
      target: "es2023",
      minify: true,
    });
    const installed = dirname(require.resolve(`${name}/package.json`));
    for (const notice of ["LICENSE", "THIRD-PARTY-NOTICES.md"])
      cpSync(join(installed, notice), assetPath(`packages/${name}.${notice}`));
  }
}
