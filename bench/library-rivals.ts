/** Real libraries that do one job, as rivals with no cases. */
import type { ScratchProject } from "./scratch-project.ts";

function textsIn(...names: string[]): object {
  return {
    type: "object",
    properties: Object.fromEntries(
      names.map((name) => [name, { type: "string" }]),
    ),
    required: names,
  };
}

/** Both libraries throw on what they take for no version. */
const comparing = (setUp: string): string => `${setUp}
export function express({ a, b }) {
  try { return { order: compare(a, b) }; }
  catch (error) { return { __rotifer_error: { message: error.message } }; }
}`;

export const LIBRARY_DOMAINS = {
  "text.slug": {
    inputSchema: textsIn("text"),
    rivals: {
      slugify: `import slugify from "slugify";
export const express = ({ text }) => ({ slug: slugify(text, { lower: true, strict: true }) });`,
      "sindresorhus-slugify": `import slugify from "@sindresorhus/slugify";
export const express = ({ text }) => ({ slug: slugify(text) });`,
    },
  },
  "version.compare": {
    inputSchema: textsIn("a", "b"),
    rivals: {
      semver: comparing(`import compare from "semver/functions/compare.js";`),
      "compare-versions": comparing(
        `import { compareVersions as compare } from "compare-versions";`,
      ),
    },
  },
};

export function addLibraryRivals(project: ScratchProject): void {
  for (const [domain, { inputSchema, rivals }] of Object.entries(
    LIBRARY_DOMAINS,
  ))
    for (const [name, source] of Object.entries(rivals))
      project.addGene(name, source, { domain, inputSchema });
}
