/** Files that would go along whole, although nobody may have meant them to be seen. */
import { ASSISTANT_MARK } from "../assistants/confine-imports.ts";
import { isIgnoredIn } from "../importing/source-tree.ts";
import { CARGO_FILE, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import type { GeneSource } from "../registry/source-section.ts";
import type { Obstacle } from "./gates.ts";

/** cargo writes it, and a library's is often ignored. */
const LOCK_FILE = /(^|\/)Cargo\.lock$/;

export function privateFileGate(
  { project: { root }, caller }: Workspace,
  { name, dir, phenotypeSource }: Gene,
  { files }: GeneSource,
  skipped: boolean,
): Obstacle[] {
  const isOwn = (path: string): boolean => path.startsWith(`${dir}/`);
  // Or wrapping, publishing and installing would let it read any file of code.
  // A crate does not say who wrapped it.
  const isClosed =
    caller === "mcp" &&
    (files.has(`${dir}/${CARGO_FILE}`) ||
      [...files].some(
        ([path, bytes]) => isOwn(path) && bytes.includes(ASSISTANT_MARK),
      ));
  // If the whole gene is ignored, that says nothing of any one of its files.
  const isGeneIgnored = isIgnoredIn(root, phenotypeSource.file);
  return [...files.keys()].sort().flatMap((file): Obstacle[] => {
    const stop = (message: string, hint: string): Obstacle[] => [
      { gate: "secrets", message, hint, file, skipped },
    ];
    if (isClosed && !isOwn(file)) {
      return stop(
        `all of ${file} would go along, which is for the user to decide`,
        `the user can look with \`rotifer publish ${name} --dry-run\`, and publish it`,
      );
    }
    const isExempt = LOCK_FILE.test(file) || (isGeneIgnored && isOwn(file));
    return !isExempt && isIgnoredIn(root, file)
      ? stop(
          `${file} would go along, although Git ignores it`,
          "keep it out of the gene; if it may be seen, use --skip-security",
        )
      : [];
  });
}
