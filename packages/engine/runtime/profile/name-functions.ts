/** From the functions on QuickJS's stack to those that the user knows. */
import { BUNDLE_FILE } from "../guest/contract.ts";
import { functionFinder, isPackageFile } from "../sandbox/source-positions.ts";
import type { ProfiledFunction } from "./profile.ts";
import type { GuestFunction } from "./quickjs-stack.ts";

export const ANONYMOUS = "(anonymous)";

export const OUTSIDE_ANY_CALL: ProfiledFunction = {
  name: "(input, output and host calls)",
  kind: "sandbox",
};

/** The bundle's first line opens the function that holds all of its code. */
const MODULE_LINE = 1;

function isWrittenCode({ kind }: ProfiledFunction): boolean {
  return kind === "own" || kind === "package";
}

export function stackNamer(
  sourceMap: string | undefined,
): (stack: readonly GuestFunction[]) => ProfiledFunction[] {
  const find = functionFinder(sourceMap);
  const named = new Map<GuestFunction, ProfiledFunction>();

  function describe({ name: given, script }: GuestFunction): ProfiledFunction {
    const name = given || ANONYMOUS;
    if (script?.file !== BUNDLE_FILE) return { name, kind: "built-in" };
    if (script.line === MODULE_LINE)
      return { name: "(module-level code)", kind: "own" };
    const found = find(name, script.line, script.column);
    if (!found) return { name, kind: "built-in" };
    const kind = isPackageFile(found.location.file) ? "package" : "own";
    return { ...found, kind };
  }

  return (stack) => {
    const shown: ProfiledFunction[] = [];
    for (const guest of stack) {
      const called = named.get(guest) ?? describe(guest);
      named.set(guest, called);
      // What called the gene, and how a built-in works inside, is not the user's.
      const caller = shown.at(-1);
      if (isWrittenCode(called) || (caller && isWrittenCode(caller)))
        shown.push(called);
    }
    return shown.length > 0 ? shown : [OUTSIDE_ANY_CALL];
  };
}
