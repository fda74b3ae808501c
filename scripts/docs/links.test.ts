import Slugger from "github-slugger";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../programs.js";
import { PAGES, tokensOf } from "./pages.fixture.ts";

const MADE_OR_INSTALLED = ["node_modules", "assets", "out"];

const ANCHORS = new Map(
  PAGES.map((page) => {
    const slugger = new Slugger();
    const headings = tokensOf(page, "heading");
    return [page, headings.map(({ text }) => slugger.slug(text))];
  }),
);

/** A target is a path from the top of the project, perhaps with an anchor. */
function exists(target) {
  const [path, anchor] = target.split("#");
  if (anchor) return ANCHORS.get(path)?.includes(anchor) ?? false;
  return existsSync(join(ROOT, path));
}

function targetsOf(page) {
  return tokensOf(page, "link", "image")
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href))
    .map((href) =>
      href.startsWith("#")
        ? page + href
        : posix.join(posix.dirname(page), href),
    );
}

function sourceFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return MADE_OR_INSTALLED.includes(entry.name) ? [] : sourceFiles(path);
    return /(?<!\.test)\.(tsx?|js)$/.test(path) ? [path] : [];
  });
}

test("every link leads to a file, and to a heading that it has", () => {
  const broken = PAGES.flatMap((page) =>
    targetsOf(page)
      .filter((target) => !exists(target))
      .map((target) => `${page} -> ${target}`),
  );
  expect(broken).toEqual([]);
});

test("the index leads to every page, and some page shows every image", () => {
  const listed = ["docs/README.md", ...targetsOf("docs/README.md")];
  const manual = PAGES.filter((page) => page.startsWith("docs/"));
  expect(manual.filter((page) => !listed.includes(page))).toEqual([]);

  const shown = PAGES.flatMap(targetsOf);
  const images = readdirSync(join(ROOT, "docs/images"));
  expect(
    images.filter((image) => !shown.includes(`docs/images/${image}`)),
  ).toEqual([]);
});

test("every page and heading that the product's messages name exists", () => {
  const named = ["apps", "packages", "scripts"]
    .flatMap((folder) => sourceFiles(join(ROOT, folder)))
    .flatMap(
      (path) =>
        readFileSync(path, "utf8").match(/\bdocs\/[\w/-]+\.md(#[\w-]+)?/g) ??
        [],
    );
  expect(named).toContain("docs/errors.md");
  expect(named.filter((target) => !exists(target))).toEqual([]);
});
