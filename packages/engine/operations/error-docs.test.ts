import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REASONS } from "../runtime/reasons.ts";

const ROOT = join(import.meta.dirname, "../../..");

test("docs/errors.md has one section for each code, with its kind", () => {
  const page = readFileSync(join(ROOT, "docs/errors.md"), "utf8");
  const sections = [...page.matchAll(/^## (E\d+)\s+.*?\(`([a-z-]+)`\)/gm)];
  expect(sections.map(([, code, kind]) => `${code} ${kind}`)).toEqual(
    Object.values(REASONS)
      .map(({ code, kind }) => `${code} ${kind}`)
      .sort(),
  );
});
