import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../project.fixture.ts";
import { parseSkill, readSkill } from "./skill-file.ts";

const parse = (text) => parseSkill("tidy/SKILL.md", text);

test.each([
  "Tidy CSV. Use when: columns drift",
  "Use it for these:",
  "[beta] Tidies CSV",
  "[beta]",
  '"Tidy" is what it does',
  "`tidy` for CSV",
  "**Tidies** CSV",
  "@team's tidier",
])("the description %s is read whole", async (description) => {
  const skill = await parse(
    `---\nname: csv\ndescription: ${description}\nmetadata:\n  version: 2.0\n---\nGo.`,
  );
  expect(skill).toMatchObject({ name: "csv", description, version: "2.0" });
});

test.each(["description: Tidy CSV.\n  Use", "description:\n  Tidy CSV. Use"])(
  "a colon in a description of several lines stays text: %j",
  async (start) => {
    const skill = await parse(`---\n${start} when: columns drift\n---\nGo.`);
    expect(skill.description).toBe("Tidy CSV. Use when: columns drift");
  },
);

const FULL = `---
name: "café"
description: >-
  Tidies CSV,
  however wide.
version: 1.10 # not 1.1
metadata:
  tools: { needs: [awk, sed] }
---

    indented

---

Below the rule.
`;

test("folded text, nested metadata, the version and a rule in the body are kept", async () => {
  expect(await parse(FULL)).toMatchObject({
    name: "café",
    description: "Tidies CSV, however wide.",
    version: "1.10",
    frontMatter: { metadata: { tools: { needs: ["awk", "sed"] } } },
    body: "    indented\n\n---\n\nBelow the rule.",
  });
});

test("a byte-order mark, CRLF and a blank first line change nothing, and the file stays as it is", async () => {
  const folder = temporaryFolder();
  const saved = `\ufeff\n${FULL}`.replaceAll("\n", "\r\n");
  writeFiles(folder, { "mes idées/SKILL.md": saved });
  const path = join(folder, "mes idées/SKILL.md");
  expect(await readSkill(path)).toEqual(await parse(FULL));
  expect(readFileSync(path, "utf8")).toBe(saved);
});

test("front matter may be indented with tabs", async () => {
  const skill = await parse("---\nmetadata:\n\tversion: 1.10\n---\nGo.");
  expect(skill.version).toBe("1.10");
});

test("a skill with no name takes that of its folder", async () => {
  expect(await parse("# Tidy\n")).toMatchObject({
    name: "tidy",
    body: "# Tidy",
  });
});

test.each([
  ["---\nname: csv\nGo.", /never ends/, 1],
  ["---\n\njust words\n---\nGo.", /no key/, 3],
  [`---\nname: ${"x".repeat(70_000)}\n---`, /longer than/, 1],
])("bad front matter is refused at its line (%#)", async (text, why, line) => {
  const { failure } = await parse(text).catch((error) => error);
  expect(failure.message).toMatch(why);
  expect(failure.location.line).toBe(line);
});
