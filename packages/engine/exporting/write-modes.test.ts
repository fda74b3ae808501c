import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../project.fixture.ts";
import { sha256 } from "../runtime/sha256.ts";
import { carryOut, MANIFEST_FILE, planWrites } from "./write-modes.ts";

function folder(files = {}) {
  const root = temporaryFolder();
  writeFiles(root, files);
  const read = (path) => readFileSync(join(root, path), "utf8");
  return {
    root,
    read,
    manifest: () => JSON.parse(read(MANIFEST_FILE)),
    write(texts, mode = "additive") {
      const bytes = Object.entries(texts).map(([path, text]) => [
        path,
        Buffer.from(text),
      ]);
      const plan = planWrites(root, new Map(bytes), mode);
      carryOut(root, plan);
      return Object.fromEntries(
        Object.entries(plan.report).filter(([, paths]) => paths.length > 0),
      );
    },
  };
}

test("additive refreshes what it wrote, and keeps what was edited, foreign or orphaned", () => {
  const { root, read, write, manifest } = folder({ foreign: "theirs" });
  write({ same: "1", edited: "1", "old/gone": "1", deleted: "1" });
  writeFiles(root, { edited: "mine" });
  rmSync(join(root, "deleted"));
  const next = { same: "2", edited: "2", foreign: "2", deleted: "2", New: "2" };
  expect(write(next)).toEqual({
    added: ["New", "deleted"],
    refreshed: ["same"],
    conflicts: ["edited", "foreign"],
    orphaned: ["old/gone"],
  });
  expect(["same", "edited", "foreign", "old/gone"].map(read)).toEqual([
    "2",
    "mine",
    "theirs",
    "1",
  ]);
  expect(manifest()).toEqual({
    manifestVersion: 1,
    files: [
      { path: "New", fingerprint: sha256("2") },
      { path: "deleted", fingerprint: sha256("2") },
      { path: "edited", fingerprint: sha256("1") },
      { path: "same", fingerprint: sha256("2") },
    ],
  });
  expect(write(next).conflicts).toEqual(["edited", "foreign"]);

  expect(write(next, "overwrite").replaced).toEqual(["edited", "foreign"]);
  expect(["edited", "foreign", "old/gone"].map(read)).toEqual(["2", "2", "1"]);
});

test("CRLF and a byte-order mark are no edit, in the manifest either, but in a module they are", () => {
  const { root, read, write } = folder();
  write({ "a.md": "é\n1\n", "a.wasm": "\n" });
  const saved = (path) => `\ufeff${read(path).replaceAll("\n", "\r\n")}`;
  writeFiles(root, {
    "a.md": saved("a.md"),
    "a.wasm": "\r\n",
    [MANIFEST_FILE]: saved(MANIFEST_FILE),
  });
  expect(write({ "a.md": "2\n", "a.wasm": "2" })).toEqual({
    refreshed: ["a.md"],
    conflicts: ["a.wasm"],
  });
});

test.each(['{"manifestVersion": 2, "files": []}', "<<<<<<< ours"])(
  "with a manifest such as %s, an earlier export is preserved, and that text is kept",
  (text) => {
    const { root, read, write } = folder({
      "server.js": "1",
      "server.json": "1",
      [MANIFEST_FILE]: text,
    });
    expect(write({ "server.js": "1", "server.json": "2", more: "2" })).toEqual({
      added: ["more"],
      preserved: ["server.js", "server.json"],
    });
    expect(read("server.json")).toBe("1");
    expect(read(readdirSync(root).find((name) => name.endsWith(".old")))).toBe(
      text,
    );
  },
);

test("an export that was interrupted before its manifest is finished by the next", () => {
  const { root, write } = folder();
  write({ a: "1", b: "1" });
  writeFiles(root, { a: "2" });
  expect(write({ a: "2", b: "2" })).toEqual({ refreshed: ["a", "b"] });
});

const listing = (path) => ({
  [MANIFEST_FILE]: { manifestVersion: 1, files: [{ path, fingerprint: "0" }] },
});

test.each([
  [
    "a linked folder",
    (root, away) => symlinkSync(away, join(root, "z"), "junction"),
    /"z" is a link/,
  ],
  [
    "a link to nothing",
    (root, away) => symlinkSync(join(away, "new"), join(root, MANIFEST_FILE)),
    /is a link/,
  ],
  [
    "a folder in a file's place",
    (root) => mkdirSync(join(root, "z/z"), { recursive: true }),
    /z\/z is not a file/,
  ],
  [
    "a file in a folder's place",
    (root) => writeFiles(root, { z: "" }),
    /z is not a folder/,
  ],
  [
    "a manifest's ..",
    (root) => writeFiles(root, listing("a/../../b")),
    /leaves/,
  ],
  [
    "a manifest's full path",
    (root) => writeFiles(root, listing("C:\\b")),
    /leaves/,
  ],
])(
  "%s stops even overwrite before anything is written",
  (_name, prepare, message) => {
    const { root, write } = folder();
    const away = temporaryFolder();
    prepare(root, away);
    const before = readdirSync(root);
    expect(() => write({ a: "1", "z/z": "1" }, "overwrite")).toThrow(message);
    expect([readdirSync(root), readdirSync(away)]).toEqual([before, []]);
  },
);
