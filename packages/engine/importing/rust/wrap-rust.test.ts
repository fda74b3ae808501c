import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { geneFiles, testProject } from "../../project.fixture.ts";
import { directModule } from "../../runtime/sandbox/foreign/direct.fixture.ts";
import {
  lacks,
  OFFLINE_CRATES,
  phenotypeFile,
} from "../../toolchains/toolchains.fixture.ts";

afterEach(() => vi.unstubAllEnvs());

const MANIFEST = `[package]\nname = "my-text"\nversion = "0.1.0"\nedition = "2021"\n`;
const DERIVE = "#[derive(Serialize, Deserialize)]";

const preview = (source) =>
  testProject({ "lib.rs": source }).call("gene.previewWrap", {
    name: "g",
    from: "lib.rs#f",
  });

describe("the schemas of a Rust function", () => {
  const text = { type: "string" };
  it.each([
    ["&'a str", text],
    ["std::borrow::Cow<'_, str>", text],
    ["impl AsRef<str>", text],
    ["i8", { type: "integer", minimum: -128, maximum: 127 }],
    ["u64", { type: "integer", minimum: 0 }],
    [
      "&[Option<String>]",
      { type: "array", items: { anyOf: [text, { type: "null" }] } },
    ],
    [
      "[bool; 2]",
      { type: "array", items: { type: "boolean" }, minItems: 2, maxItems: 2 },
    ],
    [
      "(String, f64)",
      {
        type: "array",
        items: [text, { type: "number" }],
        minItems: 2,
        maxItems: 2,
      },
    ],
    [
      "&HashMap<String, Mode>",
      {
        type: "object",
        additionalProperties: { ...text, enum: ["Fast", "Exact"] },
      },
    ],
    [
      "Tree",
      {
        type: "object",
        properties: { type: text, kids: { type: "array", items: {} } },
        required: ["type", "kids"],
      },
    ],
    ["Renamed", {}],
  ])("%s", async (type, schema) => {
    const { inputSchema } = await preview(`
      ${DERIVE} pub enum Mode { Fast, /* slow */ Exact, }
      ${DERIVE} pub struct Tree { pub r#type: String, pub(crate) kids: Vec<Tree> }
      ${DERIVE} #[serde(rename_all = "camelCase")] pub struct Renamed { first_name: String }
      pub fn f<'a>(mut value: ${type}, other: Option<u8>) {}`);
    expect(inputSchema.properties.value).toEqual(schema);
    expect(inputSchema.required).toEqual(["value"]);
  });

  it.each([
    ["pub fn f(out: &mut String) {}", "the parameter `out: &mut String`"],
    ["pub fn f<T>(all: Vec<T>) {}", "the parameter `all: Vec<T>`"],
    [
      "pub fn f() -> impl Iterator<Item = u8> {}",
      "the result `impl Iterator<Item = u8>`",
    ],
    ["pub async fn f() {}", "f is async"],
    ["fn f() {}", "exports no function named f"],
  ])("%s is refused by name", async (source, words) => {
    await expect(preview(source)).rejects.toThrow(words);
  });

  it("are the same from a file with a byte-order mark and CRLF", async () => {
    const source =
      "/// Shouts.\n#[inline]\npub fn f(\n  text: &str, // any\n) -> String {}\n";
    const clean = await preview(source);
    expect(clean.files["phenotype.json"]).toContain('"Shouts."');
    expect(await preview(`\ufeff${source.replaceAll("\n", "\r\n")}`)).toEqual(
      clean,
    );
  });
});

describe("cargo and an assistant", () => {
  const CRATE = { ...phenotypeFile("g"), "genes/g/Cargo.toml": MANIFEST };

  it("may write no file that cargo reads", async () => {
    const { failureOf } = testProject({ ...CRATE, ...geneFiles("ts", "") });
    for (const [name, path] of [
      ["ts", "build.rs"],
      ["ts", "Cargo.toml"],
      ["g", "generate.js"],
    ]) {
      const edit = { name, files: { [path]: "" } };
      expect((await failureOf("gene.write", edit)).reason).toBe("bad-argument");
    }
  });

  it("may have it run on nothing that was installed", async () => {
    const { call, failureOf } = testProject({
      ...CRATE,
      "genes/g/.clawhub-origin.json": {},
      "genes/g/src/lib.rs": "pub fn f() {}",
    });
    await call("trust.give");
    expect((await failureOf("gene.compile", { gene: "g" })).reason).toBe(
      "untrusted",
    );
    const wrap = { name: "other", from: "genes/g/src/lib.rs#f" };
    expect((await failureOf("gene.wrap", wrap)).message).toContain(
      "not the project's own",
    );
  });
});

it.each(["gene.wasm", "gene.ir.wasm"])(
  "runs a %s that was built elsewhere, and leaves its crate alone",
  async (name) => {
    const { run } = testProject({
      ...phenotypeFile("g"),
      "genes/g/Cargo.toml": MANIFEST,
      [`genes/g/${name}`]: directModule("(local.get $in)"),
    });
    expect((await run("g", 5)).output).toBe(5);
  },
);

it("keeps a wrap that cannot be built yet, and says what is lacking", async () => {
  vi.stubEnv("PATH", "");
  vi.stubEnv("CARGO_HOME", undefined);
  const { root, call } = testProject({ "lib.rs": "pub fn f() {}" });
  const { notes } = await call("gene.wrap", { name: "f" });
  expect(notes.join()).toContain("cargo, which is not installed");
  expect(existsSync(join(root, "genes/f/Cargo.toml"))).toBe(true);
});

describe.skipIf(lacks("rust"))("with cargo", { timeout: 400_000 }, () => {
  it("wraps a library's function beside a rival, and follows its source", async () => {
    const source = (separator) => `#[derive(Debug)]
pub enum Problem { Empty }
pub fn slugify(title: &str, skip: Option<&str>, limit: Option<u8>) -> Result<String, Problem> {
    if title.is_empty() { return Err(Problem::Empty); }
    let _ = limit.unwrap_or(1) - 1;
    let words: Vec<_> = title.split(' ').filter(|word| Some(*word) != skip).collect();
    Ok(words.join(${separator}).to_lowercase())
}`;
    const file = "my códe/src/text/slug.rs";
    const object = (key) => ({
      type: "object",
      properties: { [key]: { type: "string" } },
      required: [key],
    });
    const { root, call, run, write, failureOf } = testProject({
      ...OFFLINE_CRATES,
      "Cargo.toml": `[workspace]\nmembers = ["my códe"]\n`,
      "my códe/Cargo.toml": MANIFEST,
      "my códe/src/lib.rs": "pub mod text;",
      "my códe/src/text/mod.rs": "mod slug;\npub use slug::{slugify, Problem};",
      [file]: source('"-"'),
      ...geneFiles("rival", "export const express = () => ({ slug: '' });", {
        inputSchema: object("text"),
        outputSchema: object("slug"),
      }),
    });
    await call("trust.give");
    const wrapped = await call("gene.wrap", {
      name: "slugify",
      domain: "test",
      input: { text: "É the B", skip: "the" },
    });
    expect(wrapped.firstCase?.expectedOutput, wrapped.notes.join()).toEqual({
      slug: "é-b",
    });
    expect(wrapped.files["src/main.rs"]).toContain("wrapped::text::slugify(");
    expect((await run("slugify", { text: "" })).error.message).toBe(
      "the gene refused this input: Empty",
    );
    const { error } = await run("slugify", { text: "a", limit: 0 });
    expect(error.message).toMatch(/a panic: .*overflow/s);
    expect(error.message).toMatch(/src.text.slug\.rs:5/);
    expect(
      readFileSync(join(root, "genes/slugify/gene.ir.wasm")).includes(root),
    ).toBe(false);

    const compile = { gene: "slugify", lang: "rust" };
    await call("trust.revoke");
    expect((await call("gene.compile", compile)).compileMs).toBeNull();
    write({ [file]: source("missing") });
    expect((await failureOf("gene.compile", compile)).reason).toBe(
      "project-not-trusted",
    );
    await call("trust.give");
    expect(await failureOf("gene.compile", compile)).toMatchObject({
      message: expect.stringContaining("cannot find value `missing`"),
      location: { file, line: 7, column: 19 },
    });
    write({ [file]: source('"_"') });
    expect((await run("slugify", { text: "a b" })).output).toEqual({
      slug: "a_b",
    });
  });

  it("wraps a function of a lone file, with serde's types and borrowed lists", async () => {
    const { call } = testProject({
      ...OFFLINE_CRATES,
      "stats.rs": `use serde::{Deserialize, Serialize};
        ${DERIVE} pub struct Range { low: f64 }
        ${DERIVE} pub struct Stats { above: usize, label: String }
        pub fn stats(values: &[f64], range: &Range, tags: &[&str], pair: [u8; 2], end: impl Into<String>) -> Stats {
          let above = values.iter().filter(|one| **one > range.low).count();
          Stats { above, label: format!("{}{}{}", tags.join("+"), pair[1], end.into()) }
        }`,
    });
    await call("trust.give");
    const input = {
      values: [1, 2.5],
      range: { low: 2 },
      tags: ["a", "b"],
      pair: [1, 2],
      end: "!",
    };
    const { firstCase, notes } = await call("gene.wrap", {
      name: "stats",
      input,
    });
    expect(firstCase?.expectedOutput, notes.join()).toEqual({
      above: 1,
      label: "a+b2!",
    });
  });

  it("builds again when an older file is put back, and names a bad manifest", async () => {
    const main = (value) => ({
      "genes/g/src/main.rs": `fn main() { print!("${value}") }`,
    });
    const { root, call, run, write, failureOf } = testProject({
      ...phenotypeFile("g"),
      ...main(1),
      "genes/g/Cargo.toml": MANIFEST,
    });
    await call("trust.give");
    expect((await run("g")).output).toBe(1);
    write(main(2));
    utimesSync(join(root, "genes/g/src/main.rs"), 1, 1);
    expect((await run("g")).output).toBe(2);
    write({ "genes/g/Cargo.toml": "[package" });
    expect((await failureOf("gene.compile", { gene: "g" })).message).toContain(
      "Cargo.toml",
    );
  });
});
