import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testProject } from "../project.fixture.ts";

const FUNCTION = "export function f() {}";
const scan = (files, input = {}) => testProject(files).call("code.scan", input);
const named = ({ functions }) =>
  functions.map(({ file, name }) => `${file}#${name}`);

test("every form of export is found, and nothing that only looks like one", async () => {
  const found = await scan({
    "a.ts": `\ufeff// export function commented() {}\r
export async function plain(a: string,\r\n  b = 1): Promise<void> {}\r
export const arrow = ((x) => x) satisfies unknown, number = 1;
export function twice(a: 1): 1; export function twice(a) { return a; }
const text = \`\nexport function quoted() {}\`;
function local() {} function hidden() {}
export { local as renamed };
export declare function ambient(): void;
export class Thing {}
export default local;`,
    "b.cjs": `exports.one = function () {}; module.exports["two"] = () => 2; exports.n = 3;`,
    "c.js": `const { one } = require("./b.cjs"); function short() {}
module.exports = { short, method() {}, value: 1, one };`,
    "d/index.ts": `export * from "../a.js"; export { default as main } from "../a"; export * from "./loop"; export { x } from "pkg";`,
    "d/loop.ts": `export * from "./index";`,
    "e.jsx": "module.exports = function page() { return <p />; };",
    "types.d.ts": FUNCTION,
  });
  expect(named(found).sort()).toEqual(
    [
      ...["plain", "arrow", "twice", "renamed", "default"].map(
        (n) => `a.ts#${n}`,
      ),
      ...["b.cjs#one", "b.cjs#two", "c.js#short", "c.js#method", "c.js#one"],
      ...["plain", "arrow", "twice", "renamed", "main"].flatMap((n) => [
        `d/index.ts#${n}`,
      ]),
      ...["plain", "arrow", "twice", "renamed", "main"].map(
        (n) => `d/loop.ts#${n}`,
      ),
      "e.jsx#default",
    ].sort(),
  );
  expect(found.functions[0]).toEqual({
    name: "plain",
    localName: null,
    file: "a.ts",
    line: 2,
    language: "typescript",
    async: true,
    parameters: ["a: string", "b = 1"],
    returns: "Promise<void>",
    declaredIn: null,
  });
  expect(found.functions.at(-1).localName).toBe("page");
});

test("Rust's free public functions are found, past comments, strings and lifetimes", async () => {
  const { functions } = await scan({
    "src/lib.rs": `/* /* pub fn nested() {} */ pub fn commented() {} */
const S: &str = r#"pub fn raw() { " "#; const C: char = '{';
pub async fn longest<'a, F: Fn(u8) -> u8>(
    a: &'a str, // first
    m: HashMap<String, (u8, u8)>,
) -> Result<&'a str, Error> where F: Copy { todo!() }
pub(crate) fn inner() {}
impl Thing { pub fn method(&self) {} }
mod private { pub fn unseen() {} }
pub mod text { pub unsafe extern "C" fn upper(a: [u8; 4]) {} }`,
    "Cargo.toml": "",
    "target/made.rs": "pub fn made() {}",
  });
  expect(functions).toMatchObject([
    {
      name: "longest",
      line: 3,
      async: true,
      language: "rust",
      parameters: ["a: &'a str", "m: HashMap<String, (u8, u8)>"],
      returns: "Result<&'a str, Error>",
    },
    {
      name: "text::upper",
      line: 10,
      parameters: ["a: [u8; 4]"],
      returns: null,
    },
  ]);
});

test("what Git ignores is skipped, by the nearest rule, and links are not followed", async () => {
  const sources = [
    ...["build/a.ts", "a.gen.ts", "top.ts", "mine.ts", "node_modules/p/a.js"],
    ...["src/top.ts", "src/a.gen.ts", "src/keep.gen.ts", "src/build/a.ts"],
    ...["src/[é] x/a.ts", "src/[é] x/local.ts", ".cache/a.ts", "../out/a.ts"],
  ];
  const project = testProject({
    ...Object.fromEntries(sources.map((path) => [path, FUNCTION])),
    ".gitignore": "\ufeffbuild/\r\n# note\r\n*.gen.ts\r\n/top.ts\r\n",
    ".git/info/exclude": "mine.ts",
    "src/.gitignore": "!keep.gen.ts\n!build/",
    "src/[é] x/.gitignore": "local.ts",
  });
  symlinkSync(
    join(project.root, "../out"),
    join(project.root, "link"),
    "junction",
  );
  const filesIn = async (path) => {
    const found = await project.call("code.scan", {
      path: join(project.root, path),
    });
    return found.functions.map(({ file }) => file);
  };
  const kept = ["[é] x/a.ts", "build/a.ts", "keep.gen.ts", "top.ts"];
  expect(await filesIn(".")).toEqual(kept.map((path) => `src/${path}`));
  expect(await filesIn("src")).toEqual(kept);
  expect(await filesIn("build")).toEqual(["a.ts"]);
  expect(await filesIn("top.ts")).toEqual(["top.ts"]);
});

test("a file that cannot be scanned is named, and stops no other", async () => {
  const found = await scan({
    "big.js": " ".repeat(3 << 20),
    "broken.ts": `${FUNCTION} }}} export const = ;`,
    "deep.js": "[".repeat(500_000),
    "wide.ts": Buffer.from(`\ufeff${FUNCTION}`, "utf16le"),
  });
  expect(named(found)).toEqual(["broken.ts#f"]);
  expect(found.skipped).toEqual([
    { file: "big.js", why: "it is larger than 2 MiB" },
    { file: "deep.js", why: "it is nested too deeply" },
    { file: "wide.ts", why: "it is not UTF-8 text" },
  ]);
});

test("skills are found in the project and where assistants keep them", async () => {
  const { skills, skipped } = await scan(
    {
      ".gitignore": ".claude\nold",
      ".claude/skills/tidy/SKILL.md":
        "---\ndescription: Use when: messy\n---\nGo.",
      "docs/plan/SKILL.md": "Plan.",
      "docs/bad/SKILL.md": "---\nname: bad",
      "old/SKILL.md": "Old.",
    },
    { skills: true },
  );
  expect(skills).toMatchObject([
    { name: "tidy", description: "Use when: messy" },
    { name: "plan", file: "docs/plan/SKILL.md" },
  ]);
  expect(skipped).toMatchObject([{ file: "docs/bad/SKILL.md" }]);
});
