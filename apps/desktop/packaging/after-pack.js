/** Stops a pack that would install, and then fail at its first compile or run. */
import { Arch } from "electron-builder";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} folder
 * @param {string} wanted
 * @returns {void}
 */
function requireOnly(folder, wanted) {
  const found = existsSync(folder) ? readdirSync(folder) : [];
  if (found.length === 1 && found[0] === wanted) return;
  throw new Error(
    `${folder} should hold only ${wanted}, but holds ${found.join(", ") || "nothing"}. Pack on the system and processor that the app is for.`,
  );
}

/**
 * @param {import("electron-builder").AfterPackContext} context
 * @returns {void}
 */
export default function afterPack(context) {
  const { packager, appOutDir, electronPlatformName, arch } = context;
  const packages = join(
    packager.getResourcesDir(appOutDir),
    "app.asar.unpacked/node_modules",
  );
  const target = `${electronPlatformName}-${Arch[arch]}`;
  requireOnly(join(packages, "@esbuild"), target);
  requireOnly(join(packages, "better-sqlite3/prebuilds"), `${target}.node`);
}
