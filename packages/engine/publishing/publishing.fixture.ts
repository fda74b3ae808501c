import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { embeddedRegistry } from "../../registry/on-demand.ts";
import { Workbench } from "../index.ts";
import {
  geneFiles,
  temporaryFolder,
  testProject,
  writeFiles,
} from "../project.fixture.ts";

export const LOUD = "export const express = (text) => text.toUpperCase();\n";

/** A gene with one case, which passes if it gives capitals. */
export function loudGene(source = LOUD, phenotype = {}, name = "loud") {
  return {
    ...geneFiles(name, source, {
      inputSchema: { type: "string" },
      ...phenotype,
    }),
    [`genes/${name}/testsuite.json`]: {
      testCases: [{ input: "a", expectedOutput: "A" }],
    },
  };
}

/** Two projects of one user, which share the embedded registry. */
export function twoProjects(files) {
  const author = testProject(files);
  const root = temporaryFolder();
  writeFiles(root, { "rotifer.json": {} });
  const { home } = author;
  const workbench = new Workbench({ caller: "cli", home, embeddedRegistry });
  onTestFinished(() => workbench.close());
  const call = (name, input = {}) =>
    workbench.call(name, input, { project: root });
  const reader = {
    root,
    call,
    write: (more) => writeFiles(root, more),
    run: (gene, input) => call("gene.run", { gene, input }),
  };
  return { author, reader };
}

export function useRegistry({ home }, endpoint, token?, more = {}) {
  writeFiles(home, { ".rotifer/cloud.json": { endpoint, ...more } });
  if (token === undefined) return;
  const tokens = { [endpoint]: { accessToken: token } };
  writeFiles(home, { ".rotifer/registry-tokens.json": tokens });
}

/** Every file and folder that the user keeps, with the files' contents. */
export function treeOf(root) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .map((entry) => [entry, join(entry.parentPath, entry.name)])
      .filter(([, path]) => !relative(root, path).startsWith(".rotifer"))
      .map(([entry, path]) => [
        relative(root, path),
        entry.isFile() && readFileSync(path, "base64"),
      ]),
  );
}
