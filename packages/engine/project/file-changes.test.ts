import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testProject } from "../project.fixture.ts";
import { Store } from "../store/store.ts";
import { sha256 } from "../runtime/sha256.ts";
import { changeFiles } from "./file-changes.ts";
import { loadProject } from "./project.ts";
import { currentUser } from "./user.ts";

function twoFiles() {
  const project = testProject({ a: "old", b: "old" });
  const user = currentUser(project.home);
  const store = new Store(project.root, user);
  onTestFinished(() => store.close());
  const texts = () =>
    ["a", "b"].map((name) => readFileSync(join(project.root, name), "utf8"));
  /** As a process leaves it that died before its first rename. */
  const leaveList = ({
    seal = (list) => store.seal(project.root, list),
    needed = "",
  } = {}) => {
    const list = JSON.stringify(
      ["a", "b"].map((to) => ({
        from: `.rotifer/changes/${to}`,
        to,
        expects: [to, sha256("old")],
        isNeeded: to === needed,
      })),
    );
    project.write({
      ".rotifer/changes/a": "new",
      ".rotifer/changes/b": "new",
      ".rotifer/changes/list": `${seal(list)}\n${list}`,
    });
  };
  const place = { project: loadProject(project.root, user), store };
  return { ...project, texts, leaveList, place };
}

test("if one file cannot be written, none changes", () => {
  const { place, texts } = twoFiles();
  const saves = ["a", "b/inside"].map((save) => ({ save, contents: "new" }));
  expect(() => changeFiles(place, saves)).toThrow();
  expect(texts()).toEqual(["old", "old"]);
});

test("changes that were cut off are finished, but for a file that was edited since", async () => {
  const { root, call, write, texts, leaveList } = twoFiles();
  leaveList();
  write({ b: "edited" });
  await call("project.info");
  expect(texts()).toEqual(["new", "edited"]);
  expect(existsSync(join(root, ".rotifer/changes"))).toBe(false);
});

test("changes that need an earlier one are dropped if its file was edited since", async () => {
  const { call, write, texts, leaveList } = twoFiles();
  leaveList({ needed: "a" });
  write({ a: "edited" });
  await call("project.info");
  expect(texts()).toEqual(["edited", "old"]);
});

test("a needed move that finds its place taken fails, and changes nothing", () => {
  const { place, texts } = twoFiles();
  const changes = [{ move: "a", to: "b", isNeeded: true }, { remove: "a" }];
  expect(() => changeFiles(place, changes)).toThrow("b has changed on disk");
  expect(texts()).toEqual(["old", "old"]);
});

test("a list of changes that came with a clone is not carried out", async () => {
  const { call, texts, leaveList } = twoFiles();
  leaveList({ seal: () => "another's seal" });
  await call("project.info");
  expect(texts()).toEqual(["old", "old"]);
});
