/** Lays the source of a published gene out in one folder, in which it builds. */
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { checkPaths, type GeneSource } from "./source-section.ts";

const IMPORTED_DIR = "imported";

/** A relative path after `from`, `import` or `require`, or in Rust and Cargo.toml after `path =`. */
const RELATIVE_PATH =
  /(\b(?:from|import|require|include_(?:str|bytes)!|path[ \t]{0,8}=)\s{0,80}(?:\(\s{0,80})?)(["'])(\.\.?(?:\/[^"'\n]{0,400})?)\2/g;
const NAMES_PATHS = /\.([cm]?[jt]sx?|rs|toml)$/;

/**
 * No author may supply these: the modules, a file that would make the folder a
 * project, and what the user's own tools would run or obey outside the sandbox.
 */
const NEVER_WRITTEN = [
  /^gene(\.ir)?\.wasm$/i,
  /(^|\/)(rotifer\.json|package\.(json5?|ya?ml))$/i,
  // What Vitest, Jest, `node --test` and pytest collect.
  /(^|\/)(__tests__|test)\/.*\.[cm]?[jt]sx?$/i,
  /(^|\/)(test(-[^/]*)?|[^/]*([._-]test|\.spec))\.[cm]?[jt]sx?$/i,
  /\.py$/i,
  // An editor loads the nearest one as soon as a file is opened.
  /(^|\/)(prettier|eslint|stylelint|xo|vite|vitest|jest|babel|postcss|tailwind|svelte|playwright|lint-staged)\.(config|workspace)\./i,
  /(^|\/)(agents|claude|gemini)(\.\w+)?\.md$/i,
];

/** What an import may call a file: with another ending, with none, or by its folder. */
export function stemOf(path: string): string {
  return path.replace(/\/$/, "").replace(/(\.d)?\.([cm]?[jt]sx?|json)$/, "");
}

/** The paths, from the top of the project, that a file names. */
export function pathsNamedIn(path: string, bytes: Buffer): string[] {
  if (!NAMES_PATHS.test(path)) return [];
  return [...bytes.toString().matchAll(RELATIVE_PATH)].map(
    ([, , , named = ""]) => posix.join(posix.dirname(path), named),
  );
}

/** The gene's own files keep their places. What it imported from elsewhere in its project goes under `imported/`. */
export function placesOf({ dir, files }: GeneSource): (path: string) => string {
  const paths = [...files.keys()];
  const isTaken = (name: string): boolean =>
    paths.some((path) =>
      `${path}/`.toLowerCase().startsWith(`${dir}/${name}/`.toLowerCase()),
    );
  let imported = IMPORTED_DIR;
  for (let count = 2; isTaken(imported); count++)
    imported = `${IMPORTED_DIR}-${count}`;
  return (path) =>
    `${path}/`.startsWith(`${dir}/`)
      ? posix.join(".", path.slice(dir.length))
      : posix.join(imported, path);
}

/**
 * By their paths in the gene's folder. Imports are rewritten to follow what has moved.
 * Installed folders are compared with this, so other paths or bytes would stop them as edited.
 */
export function layOut(source: GeneSource): Map<string, Buffer> {
  const { files } = source;
  const paths = [...files.keys()];
  const placeOf = placesOf(source);
  const targets = new Set(
    paths.flatMap((path) => [stemOf(path), posix.dirname(path)]),
  );

  const repoint = (path: string, text: string): string =>
    text.replace(
      RELATIVE_PATH,
      (whole, lead: string, quote: string, named: string) => {
        const target = posix.join(posix.dirname(path), named);
        const [from, to] = [posix.dirname(placeOf(path)), placeOf(target)];
        if (!targets.has(stemOf(target)) || posix.join(from, named) === to)
          return whole;
        const way = posix.relative(`/${from}`, `/${to}`);
        return `${lead}${quote}${/^\.\.(\/|$)/.test(way) ? way : `./${way}`}${quote}`;
      },
    );

  const laidOut = new Map<string, Buffer>();
  for (const [path, bytes] of files) {
    if (NEVER_WRITTEN.some((kind) => kind.test(placeOf(path)))) continue;
    laidOut.set(
      placeOf(path),
      NAMES_PATHS.test(path) && isUtf8(bytes)
        ? Buffer.from(repoint(path, bytes.toString()))
        : bytes,
    );
  }
  checkPaths([...laidOut.keys()]);
  return laidOut;
}
