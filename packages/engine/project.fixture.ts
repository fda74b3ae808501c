/** Real projects in temporary folders, for tests. */
import {
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { embeddedRegistry } from "../registry/on-demand.ts";
import { Workbench } from "./index.ts";

/** A folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = realpathSync.native(
    mkdtempSync(join(tmpdir(), "rotifer-test-")),
  );
  onTestFinished(() =>
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  );
  return folder;
}

/** Text and bytes are written as they are, and anything else as JSON. */
export function writeFiles(root, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    const isRaw =
      typeof contents === "string" || contents instanceof Uint8Array;
    writeFileSync(
      join(root, path),
      isRaw ? contents : JSON.stringify(contents, null, 2),
    );
  }
}

/** The files of a gene whose schemas allow anything, unless `phenotype` says otherwise. */
export function geneFiles(name, source, phenotype = {}) {
  return {
    [`genes/${name}/index.ts`]: source,
    [`genes/${name}/phenotype.json`]: {
      domain: "test",
      version: "1.0.0",
      inputSchema: {},
      outputSchema: {},
      ...phenotype,
    },
  };
}

/** A project, with a workbench and a home folder of its own, until the test ends. */
export function testProject(files = {}, { caller = "cli" } = {}) {
  const folder = temporaryFolder();
  const root = join(folder, "project");
  const home = join(folder, "home");
  mkdirSync(home);
  writeFiles(root, { "rotifer.json": {}, ...files });
  const workbench = new Workbench({ caller, home, embeddedRegistry });
  onTestFinished(() => workbench.close());
  const call = (name, input = {}, options = {}) =>
    workbench.call(name, input, { project: root, ...options });
  return {
    root,
    home,
    call,
    write: (more) => writeFiles(root, more),
    addGene: (name, source, phenotype?) =>
      writeFiles(root, geneFiles(name, source, phenotype)),
    run: (gene, input = {}, options = {}) =>
      call("gene.run", { gene, input, ...options }),
    async grant(gene, options = {}) {
      const { fingerprint } = await call("grant.status", { gene });
      return call("grant.give", { gene, fingerprint, ...options });
    },
    /** The failure of an operation that must fail. */
    failureOf: (name, input = {}) =>
      call(name, input).then(
        () => Promise.reject(new Error(`${name} should have failed`)),
        (error) => error.failure,
      ),
  };
}
