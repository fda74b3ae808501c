/** Short runs of the soak, with no target on time. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { killAndTakeName } from "./freed-names.ts";
import { withFileLimit } from "./full-disk.ts";
import { kills } from "./kills.ts";
import { namesAmount, provoke, STATED_LIMITS } from "./limits/provoke.ts";
import { memory } from "./memory.ts";
import { operation, Site } from "./site.ts";

const onPosix = test.skipIf(process.platform === "win32");

onPosix(
  "a kill in the middle of a rename or an Arena run does no harm",
  async () => {
    const findings = [];
    for await (const finding of kills(1, 2, ["rename", "arena"]))
      findings.push(finding);
    expect(findings).toMatchObject([{ misses: [] }, { misses: [] }]);
  },
);

onPosix(
  "no kill during a delete leaves the offer or the grant to the next gene of that name",
  async () => {
    expect((await killAndTakeName("gene", "delete", true)).misses).toEqual([]);
  },
);

onPosix(
  "a write that the disk cuts short leaves the file as it was, and says why",
  async () => {
    const site = new Site();
    onTestFinished(() => site.close());
    site.write("rotifer.json", {});
    const note = { path: "note.txt", text: "old", baseVersion: null };
    const { version } = JSON.parse(
      await site.mustRun(operation("file.write", note)),
    );
    const save = { ...note, text: "x".repeat(100_000), baseVersion: version };
    const { stdout } = await withFileLimit(
      site,
      operation("file.write", save),
      64,
    );
    expect(JSON.parse(stdout).error).toMatchObject({
      reason: "cannot-write",
      message: expect.stringContaining("note.txt"),
    });
    expect(readFileSync(join(site.root, "note.txt"), "utf8")).toBe("old");
    expect(site.leftovers()).toEqual([]);
  },
);

test.each([
  "ceiling of memory",
  "size of a file",
  "depth of a file",
  "nodes of an agent",
  "steps of a run",
  "columns of an import",
  "steps of a workflow",
  "redirects",
  "calls under way",
  "entries of a skill's package",
  "size of a pushed suite",
  "a registry's artifact",
])("the refusal past the limit on %s names the amount", async (name) => {
  const { text } = await provoke(STATED_LIMITS[name]);
  expect(namesAmount(text, STATED_LIMITS[name]), text).toBe(true);
});

test("every call to a server is answered as it should be, and recorded", async () => {
  const findings = [];
  for await (const finding of memory(100)) findings.push(finding);
  expect(findings[0].figures).toContain("110 runs recorded");
});
