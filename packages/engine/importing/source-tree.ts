/** Lists a folder as Git would, with no need for Git. Links are not followed. */
import ignore, { type Ignore } from "ignore";
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { foldersUpFrom } from "../project/paths.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import { isProject } from "../project/project.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";

/** Git sets core.ignoreCase where the file system does not tell cases apart. */
const OPTIONS = {
  ignorecase: process.platform !== "linux",
  // A file may be named "...".
  allowRelativePaths: true,
};

/** The rules of one file, and the folder to which they are relative. */
interface Layer {
  folder: string;
  rules: Ignore;
}

/** The deepest file's rules come first, as they win. */
function withRules(layers: Layer[], folder: string, name: string): Layer[] {
  const path = join(folder, name);
  if (!existsSync(path) || !lstatSync(path).isFile()) return layers;
  const text = new TextDecoder().decode(readFileSync(path));
  return [{ folder, rules: ignore(OPTIONS).add(text) }, ...layers];
}

function isIgnored(layers: Layer[], path: string, suffix: "" | "/"): boolean {
  for (const { folder, rules } of layers) {
    const { ignored, unignored } = rules.test(
      pathWithin(folder, path) + suffix,
    );
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** A folder that is entered although a file ignores it must not hide all that it holds. */
function enter(layers: Layer[], folder: string): Layer[] {
  const opened = layers.map((layer) => {
    const inner = pathWithin(layer.folder, folder);
    if (!inner || !layer.rules.ignores(`${inner}/`)) return layer;
    const exception = `!/${inner.replace(/[\\*?[]/g, "\\$&")}/`;
    return { ...layer, rules: ignore(OPTIONS).add(layer.rules).add(exception) };
  });
  return withRules(opened, folder, ".gitignore");
}

/** Rules come from as far up as the repository, or without one the project. */
function layersAt(start: string): Layer[] {
  const above = [...foldersUpFrom(start)];
  const top =
    above.find((folder) => existsSync(join(folder, ".git"))) ??
    above.find(isProject) ??
    start;
  return above
    .slice(0, above.indexOf(top) + 1)
    .reduceRight(enter, withRules([], top, ".git/info/exclude"));
}

/** Whether Git ignores a file, or a folder on the way to it from `root`. `path` has slashes. */
export function isIgnoredIn(root: string, path: string): boolean {
  let [layers, place] = [layersAt(root), root];
  for (const step of path.split("/").slice(0, -1)) {
    place = join(place, step);
    if (isIgnored(layers, place, "/")) return true;
    layers = enter(layers, place);
  }
  return isIgnored(layers, join(root, path), "");
}

export interface Listing {
  /** Full paths. */
  files: string[];
  unreadable: string[];
}

/** Packages, genes, dot-folders and Cargo's output are left out, ignored or not. `start` never is. */
export async function listUnignored(
  start: string,
  isWanted: (name: string) => boolean,
  signal: AbortSignal | undefined,
): Promise<Listing> {
  const listing: Listing = { files: [], unreadable: [] };
  const isForeign = (name: string, path: string): boolean =>
    name === "node_modules" ||
    existsSync(join(path, PHENOTYPE_FILE)) ||
    (name === "target" && existsSync(join(dirname(path), "Cargo.toml")));

  async function visit(folder: string, layers: Layer[]): Promise<void> {
    await setImmediate(undefined, { signal });
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const { name } = entry;
      const path = join(folder, name);
      if (name.startsWith(".")) continue;
      if (entry.isFile() && isWanted(name) && !isIgnored(layers, path, ""))
        listing.files.push(path);
      if (!entry.isDirectory() || isForeign(name, path)) continue;
      if (isIgnored(layers, path, "/")) continue;
      try {
        await visit(path, enter(layers, path));
      } catch (error) {
        expectedFailure(error);
        listing.unreadable.push(path);
      }
    }
  }

  await visit(start, layersAt(start));
  listing.files.sort();
  return listing;
}
