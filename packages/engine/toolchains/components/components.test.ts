import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { geneFiles, testProject } from "../../project.fixture.ts";
import { buildWith, lacks, phenotypeFile } from "../toolchains.fixture.ts";
import { EXPRESS_TYPE } from "./adapter.ts";

const SLOW = 240_000;

const world = (items) => ({
  "gene.wit": `package test:gene;\nworld gene { ${items} }`,
});
const EXPRESS = `export express: ${EXPRESS_TYPE};`;

const C_SOURCE = `
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
__attribute__((export_name("cabi_realloc")))
void *cabi_realloc(void *old, size_t old_size, size_t align, size_t size) { return realloc(old, size); }
static struct { int failed; const char *text; size_t length; } result;
__attribute__((export_name("express"))) void *express(char *text, size_t length) {
  for (volatile int spins = !memcmp(text, "0", 1); spins;);
  puts("shouting");
  for (size_t at = 0; at < length; at++) text[at] = toupper(text[at]);
  result.failed = text[0] != '"';
  result.text = result.failed ? "give me text" : text;
  result.length = result.failed ? 12 : length;
  return &result;
}`;

const GENE = `
let calls = 0;
export async function express({ text, megabytes = 0, wait }) {
  if (text === "throw") throw new Error("on purpose");
  if (text === "refuse") return { __rotifer_error: { message: "not that" } };
  console.log("called");
  if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
  const dirty = new Uint8Array(megabytes << 20).fill(1).length;
  const sound = Date.now() > 1e12 && crypto.randomUUID() !== crypto.randomUUID();
  return { text: text.toUpperCase(), calls: ++calls, dirty, sound };
}`;

/** Calls one instance with each input in turn, with 64 MiB of memory. */
const ON_WASMTIME = `
import json, sys, wasmtime
from wasmtime import component
engine = wasmtime.Engine()
store = wasmtime.Store(engine)
store.set_wasi(wasmtime.WasiConfig())
store.set_limits(memory_size=64 << 20)
linker = component.Linker(engine)
linker.add_wasip2()
instance = linker.instantiate(store, component.Component.from_file(engine, sys.argv[1]))
express = instance.get_func(store, "express")
results = []
for value in json.load(sys.stdin):
    result = express(store, json.dumps(value, ensure_ascii=False))
    express.post_return(store)
    results.append([result.tag, result.payload])
print(json.dumps(results))`;

async function exported() {
  const project = testProject({
    ...geneFiles("shout", GENE),
    ...phenotypeFile("again"),
  });
  await project.call("trust.give");
  const { component } = await project.call("gene.compile", {
    gene: "shout",
    target: "component",
  });
  return { ...project, component };
}

describe.skipIf(lacks("jco"))("components", { timeout: SLOW }, () => {
  it.skipIf(lacks("clang"))(
    "runs one made from C, stops it by fuel, and needs jco only to take it in",
    async () => {
      const wasm = buildWith(
        { "gene.c": C_SOURCE, ...world(EXPRESS) },
        "clang --target=wasm32-wasi -mexec-model=reactor -O2 gene.c -o core.wasm",
        "jco embed core.wasm --wit gene.wit -o core.wasm",
        "jco new core.wasm --wasi-reactor -o out.wasm",
      );
      const { call, run, failureOf, write } = testProject(phenotypeFile("c"));
      const refused = await failureOf("gene.compile", { gene: "c", wasm });
      expect(refused.reason).toBe("project-not-trusted");
      await call("trust.give");
      await call("gene.compile", { gene: "c", wasm });
      await call("trust.revoke");
      write(phenotypeFile("c", { version: "2.0.0" }));

      expect(await run("c", "é geese")).toMatchObject({
        output: "é GEESE",
        logs: ["shouting"],
      });
      expect((await run("c", 7)).error).toMatchObject({
        kind: "refused",
        message: "the gene refused this input: give me text",
      });
      expect(await run("c", 0, { limits: { fuel: 1e6 } })).toMatchObject({
        error: { kind: "out-of-fuel" },
        fuel: 1e6,
      });
    },
  );

  it("gives one WASI 0.2's random numbers, and refuses its other calls by name", async () => {
    const wit = `package test:gene;
      world gene { import wasi:random/random@0.2.3; import wasi:sockets/instance-network@0.2.3; ${EXPRESS} }
      package wasi:random@0.2.3 { interface random { get-random-bytes: func(len: u64) -> list<u8>; } }
      package wasi:sockets@0.2.3 { interface instance-network { instance-network: func(); } }`;
    const wat = `(module
      (import "wasi:random/random@0.2.3" "get-random-bytes" (func $random (param i64 i32)))
      (import "wasi:sockets/instance-network@0.2.3" "instance-network" (func $network))
      (memory (export "memory") 1)
      (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const 64))
      (func (export "express") (param i32 i32) (result i32)
        (if (i32.eq (local.get 1) (i32.const 1)) (then (call $network)))
        (call $random (i64.const 8) (i32.const 4))
        (i64.store (i32.const 64) (i64.or (i64.const 0x3030303030303030)
          (i64.or (i64.const 1) (i64.and (i64.load (i32.const 64)) (i64.const 0x0707070707070707)))))
        (i32.const 0)))`;
    const wasm = buildWith(
      { "gene.wit": wit, "core.wat": wat },
      "jco parse core.wat -o core.wasm",
      "jco embed core.wasm --wit gene.wit -o core.wasm",
      "jco new core.wasm -o out.wasm",
    );
    const { call, run } = testProject(phenotypeFile("dice"));
    await call("trust.give");
    await call("gene.compile", { gene: "dice", wasm });
    const draw = async (seed) => (await run("dice", {}, { seed })).output;
    expect(await draw(1)).toBeGreaterThan(1e7);
    expect(await draw(1)).toBe(await draw(1));
    expect(await draw(1)).not.toBe(await draw(2));
    expect((await run("dice", 1)).error.message).toContain(
      "instance-network of wasi:sockets/instance-network@0.2.3",
    );
  });

  it.each([
    [
      "export express: func(input: u32) -> string;",
      "",
      "exports express: func(input: u32) -> string",
    ],
    [EXPRESS, " --string-encoding utf16", "strings are UTF-16"],
  ])("refuses %s%s by name", async (items, flags, words) => {
    const wasm = buildWith(
      world(items),
      `jco embed --dummy --wit gene.wit -o core.wasm${flags}`,
      "jco new core.wasm -o out.wasm",
    );
    const { call, failureOf } = testProject(phenotypeFile("g"));
    await call("trust.give");
    const { message } = await failureOf("gene.compile", { gene: "g", wasm });
    expect(message).toContain(words);
  });

  it("takes back a gene that it exported", async () => {
    const { call, run, component } = await exported();
    await call("gene.compile", { gene: "again", wasm: component });
    const input = { text: "é", megabytes: 2 };
    expect((await run("again", input)).output).toEqual({
      text: "É",
      calls: 1,
      dirty: 2 << 20,
      sound: true,
    });
  });

  it.skipIf(lacks("wasmtime"))(
    "exports a gene that wasmtime runs, from fresh state and in the same memory each time",
    async () => {
      const { component } = await exported();
      const large = { text: "汉😀".repeat(3000), megabytes: 20, wait: 1 };
      const inputs = [
        { text: "throw" },
        { text: "refuse" },
        ...Array(6).fill(large),
      ];
      const [threw, refused, ...others] = JSON.parse(
        execFileSync("python3", ["-c", ON_WASMTIME, component], {
          input: JSON.stringify(inputs),
        }),
      );
      expect(threw).toEqual([
        "err",
        expect.stringMatching(/^Error: on purpose/),
      ]);
      expect(refused).toEqual([
        "err",
        '{"__rotifer_error":{"message":"not that"}}',
      ]);
      const output = {
        text: large.text,
        calls: 1,
        dirty: 20 << 20,
        sound: true,
      };
      expect(others).toEqual(Array(6).fill(["ok", JSON.stringify(output)]));
    },
  );
});

it("exports only a pure gene", async () => {
  const { failureOf } = testProject(geneFiles("g", GENE, { env: ["KEY"] }));
  const input = { gene: "g", target: "component" };
  expect((await failureOf("gene.compile", input)).message).toContain(
    "which a component cannot reach",
  );
});
