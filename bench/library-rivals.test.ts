import { expect, test } from "vitest";
import { addLibraryRivals } from "./library-rivals.ts";
import { inScratchProject } from "./scratch-project.ts";

const search = (domain, inputs) =>
  inScratchProject((project) => {
    addLibraryRivals(project);
    return project.call("arena.diff", { domain, inputs });
  });

test("two slug libraries, with no cases, part on one or two characters", async () => {
  const { disagreements } = await search("text.slug", 800);
  const [{ input, outputs, minimal }] = disagreements;
  expect(minimal).toBe(true);
  expect([...input.text].length).toBeLessThanOrEqual(2);
  const ours = (await import("slugify")).default;
  const theirs = (await import("@sindresorhus/slugify")).default;
  expect(outputs).toEqual({
    slugify: { slug: ours(input.text, { lower: true, strict: true }) },
    "sindresorhus-slugify": { slug: theirs(input.text) },
  });
  expect(outputs.slugify).not.toEqual(outputs["sindresorhus-slugify"]);
});

test("two version libraries, with no cases, part on what a version is", async () => {
  const { disagreements } = await search("version.compare", 800);
  expect(disagreements[0]).toMatchObject({
    input: { a: "0", b: "0" },
    outputs: {
      "compare-versions": { order: 0 },
      semver: { error: { kind: "refused" } },
    },
  });
});
