/** Runs the same source in the sandbox and in plain Node. */
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect } from "vitest";
import { geneFiles, testProject } from "./project.fixture.ts";

const PACKAGES = fileURLToPath(new URL("../../node_modules", import.meta.url));

/** A gene can call `attempt(() => …)` to make an error part of its answer. */
const ATTEMPT = `
  function attempt(work) {
    const describe = (error) => ({ threw: error.name, code: error.code });
    try {
      const result = work();
      return result instanceof Promise ? result.catch(describe) : result;
    } catch (error) {
      return describe(error);
    }
  }`;

const RUN_IN_NODE = `
  import { readFileSync, writeFileSync } from "node:fs";
  import { express } from "./genes/gene/index.mjs";
  const output = await express(JSON.parse(readFileSync("input.json", "utf8")));
  writeFileSync("output.json", JSON.stringify(output));`;

/** A project that can import this repository's packages. */
function projectWithPackages(files = {}) {
  const project = testProject(files);
  symlinkSync(PACKAGES, join(project.root, "../node_modules"), "junction");
  return project;
}

/** `source` is a JavaScript module that exports `express`. */
export async function runInBoth(source, input = {}, files = {}) {
  const project = projectWithPackages({
    "genes/gene/phenotype.json": geneFiles("gene", "")[
      "genes/gene/phenotype.json"
    ],
    "genes/gene/index.mjs": source + ATTEMPT,
    "input.json": JSON.stringify(input),
    "main.mjs": RUN_IN_NODE,
    ...files,
  });
  const [run, { stdout }] = await Promise.all([
    project.run("gene", input),
    promisify(execFile)(process.execPath, ["main.mjs"], {
      cwd: project.root,
      env: {
        ...process.env,
        TZ: "UTC",
        LC_ALL: "en_US.UTF-8",
        FORCE_COLOR: "0",
      },
    }),
  ]);
  expect(run.error).toBeUndefined();
  const output = readFileSync(join(project.root, "output.json"), "utf8");
  return {
    sandbox: { output: run.output, log: run.logs.join("\n") },
    node: { output: JSON.parse(output), log: stdout.replace(/\n$/, "") },
  };
}

export async function expectSameAsNode(source, input = {}, files = {}) {
  const { sandbox, node } = await runInBoth(source, input, files);
  expect(sandbox).toEqual(node);
}
