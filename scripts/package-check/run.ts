/**
 * `npm run check:package -- [--from tarball|folder|git] [--node <path>]… [--npm <npm-cli.js>]`
 *
 * Installs the package outside the checkout as a user would, and uses it: on
 * this Node and ROTIFER_TEST_NODE24, or on those named. The tarball is packed
 * from the working tree; the folder and the Git URL are of the last commit.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { ROOT } from "../programs.js";
import { checkContents, pack } from "./contents.ts";
import { Installation } from "./installation.ts";
import { checkOtherNode, USES } from "./uses.ts";

const { values } = parseArgs({
  options: {
    from: { type: "string", default: "tarball" },
    node: { type: "string", multiple: true },
    npm: { type: "string" },
  },
});
const { ROTIFER_TEST_NODE24: node24 } = process.env;
const nodes = values.node ?? [process.execPath, ...(node24 ? [node24] : [])];
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "rotifer-package-")));

/** Gives the last words of the install command, for a user in that folder. */
function chooseSource(from: string): (folder: string) => string[] {
  switch (from) {
    case "tarball": {
      const tarball = pack(scratch);
      console.log(checkContents(tarball));
      return () => [tarball.path];
    }
    case "folder":
      return (folder) => {
        execFileSync("git", ["clone", "--quiet", ROOT, join(folder, "clone")]);
        return ["./clone"];
      };
    case "git":
      return () => ["--allow-git=all", `git+${pathToFileURL(ROOT).href}`];
    default:
      throw new Error("--from takes tarball, folder or git");
  }
}

async function use(installed: Installation, source: string[]): Promise<void> {
  await installed.install(source);
  console.log(`${installed.name}: installs from the ${values.from}`);
  // As a user may: what is installed must need nothing in the clone.
  rmSync(join(installed.folder, "clone"), { recursive: true, force: true });
  for (const [name, check] of Object.entries(USES)) {
    await check(installed);
    console.log(`${installed.name}: ${name}`);
  }
}

try {
  const sourceIn = chooseSource(values.from);
  const installations = nodes.map(
    (node) => new Installation(scratch, node, values.npm),
  );
  // Side by side, since each may compile SQLite, on one core.
  const results = await Promise.allSettled(
    installations.map((one) => use(one, sourceIn(one.folder))),
  );
  const failures = results.filter((one) => one.status === "rejected");
  for (const { reason } of failures) console.error(reason);
  const [first] = installations;
  const other = installations.find(({ major }) => major !== first?.major);
  if (failures.length > 0) process.exitCode = 1;
  else if (first && other) {
    await checkOtherNode(first, other.node);
    console.log(`${first.name}: says what to do when Node is changed`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
