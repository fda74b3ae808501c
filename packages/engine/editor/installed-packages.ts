import { readdirSync } from "node:fs";
import { join } from "node:path";
import { foldersUpFrom } from "../project/paths.ts";

const MOST_PACKAGES = 5000;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.startsWith("."));
  } catch {
    // Most folders have no node_modules.
    return [];
  }
}

/** The packages that Node would find from a folder, nearest first. */
export function installedPackages(from: string): string[] {
  const names = [...foldersUpFrom(from)].flatMap((folder) => {
    const modules = join(folder, "node_modules");
    return namesIn(modules)
      .filter((name) => name !== "@types")
      .flatMap((name) =>
        name.startsWith("@")
          ? namesIn(join(modules, name)).map((inner) => `${name}/${inner}`)
          : name,
      );
  });
  return [...new Set(names)].slice(0, MOST_PACKAGES);
}
