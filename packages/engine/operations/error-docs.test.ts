import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REASONS } from "../runtime/reasons.ts";

const ROOT = join(import.meta.dirname, "../../..");
const MADE_OR_INSTALLED = ["node_modules", "assets", "out"];

function sourceFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return MADE_OR_INSTALLED.includes(entry.name) ? [] : sourceFiles(path);
    return /(?<!\.test)\.tsx?$/.test(path) ? [path] : [];
  });
}

test("docs/errors.md has one section for each code, with its kind", () => {
  const page = readFileSync(join(ROOT, "docs/errors.md"), "utf8");
  const sections = [...page.matchAll(/^## (E\d+)\s+.*?\(`([a-z-]+)`\)/gm)];
  expect(sections.map(([, code, kind]) => `${code} ${kind}`)).toEqual(
    Object.values(REASONS)
      .map(({ code, kind }) => `${code} ${kind}`)
      .sort(),
  );
});

test("every page of docs/ that the source names exists", () => {
  const pages = ["apps", "packages"]
    .flatMap((folder) => sourceFiles(join(ROOT, folder)))
    .flatMap(
      (path) => readFileSync(path, "utf8").match(/\bdocs\/[\w/-]+\.md/g) ?? [],
    );
  expect(pages).toContain("docs/errors.md");
  expect(
    [...new Set(pages)].filter((page) => !existsSync(join(ROOT, page))),
  ).toEqual([]);
});
