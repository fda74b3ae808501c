import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject, writeFiles } from "../project.fixture.ts";

const ENTRY = "genes/g/index.ts";

test("a file is renamed, deleted and restored with its edits, and never over another", async () => {
  const { call, failureOf, root, write } = testProject({
    ...geneFiles("g", ""),
    "genes/g/a.ts": "a",
  });
  const drafted = async () =>
    (await call("draft.list")).drafts.map(({ path }) => path);
  const path = "genes/g/parts/b.ts";
  await call("draft.save", {
    path: "genes/g/a.ts",
    text: "b",
    baseVersion: null,
  });
  for (const [to, reason] of [
    [ENTRY, "already-exists"],
    [".git/a", "outside-project"],
    ["../a", "outside-project"],
  ])
    expect(
      await failureOf("file.rename", { path: "genes/g/a.ts", to }),
    ).toMatchObject({ reason });
  expect(await failureOf("file.delete", { path: "genes/g" })).toMatchObject({
    reason: "not-found",
  });
  await call("file.rename", { path: "genes/g/a.ts", to: path });
  expect(await drafted()).toEqual([path]);

  const { trashId } = await call("file.delete", { path });
  expect([existsSync(join(root, path)), await drafted()]).toEqual([false, []]);
  write({ [path]: "new" });
  expect(await failureOf("file.restore", { trashId, path })).toMatchObject({
    reason: "already-exists",
  });
  rmSync(join(root, path));
  await call("file.restore", { trashId, path });
  expect([readFileSync(join(root, path), "utf8"), await drafted()]).toEqual([
    "a",
    [path],
  ]);
});

test("a gene that is deleted under unsaved edits can be put back whole, until they are dropped", async () => {
  const bytes = Buffer.of(0, 255);
  const { call, root } = testProject({
    ...geneFiles("g", "saved"),
    "genes/g/data/a.bin": bytes,
  });
  const dir = "genes/g";
  const draft = { path: ENTRY, text: "edited", baseVersion: null };
  await call("draft.save", draft);
  rmSync(join(root, dir, "data/a.bin"));
  expect(await call("draft.recoverFolder", { dir })).toEqual({ paths: [] });

  rmSync(join(root, dir), { recursive: true });
  await call("draft.save", draft);
  mkdirSync(join(root, dir));
  writeFiles(root, { [ENTRY]: "newer" });
  expect(await call("draft.recoverFolder", { dir })).toEqual({
    paths: ["genes/g/data/a.bin", "genes/g/phenotype.json"],
  });
  expect(readFileSync(join(root, dir, "data/a.bin"))).toEqual(bytes);
  expect(readFileSync(join(root, ENTRY), "utf8")).toBe("newer");

  await call("draft.discard", { path: ENTRY });
  rmSync(join(root, dir), { recursive: true });
  expect(await call("draft.recoverFolder", { dir })).toEqual({ paths: [] });
});
