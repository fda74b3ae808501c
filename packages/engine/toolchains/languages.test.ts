import { describe, expect, it } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { buildWith, lacks, phenotypeFile } from "./toolchains.fixture.ts";

const SLOW = 240_000;

/** Each counts the letter e in a JSON string. */
const C_WITH_SIMD = `
#include <stdio.h>
#include <wasm_simd128.h>
static char text[1 << 16];
int main(void) {
  size_t length = fread(text, 1, sizeof text - 16, stdin);
  int count = 0;
  for (size_t at = 0; at < length; at += 16)
    count += __builtin_popcount(wasm_i8x16_bitmask(
      wasm_i8x16_eq(wasm_v128_load(text + at), wasm_i8x16_splat('e'))));
  printf("%d", count);
}`;
const C_DIRECT = `
#include <stdio.h>
#include <stdlib.h>
__attribute__((import_module("rotifer"), import_name("log"))) void host_log(int, const char *, int);
static int ready;
__attribute__((constructor)) static void prepare(void) { ready = getenv("X") ? 0 : 1; }
__attribute__((export_name("alloc"))) void *allocate(int length) { return malloc(length); }
__attribute__((export_name("express"))) char *express(char *text, int length) {
  static char out[16];
  int count = 0;
  for (int at = 0; at < length; at++) count += text[at] == 'e' ? ready : 0;
  host_log(2, "counted", 7);
  puts("printed");
  snprintf(out, sizeof out, "%d", count);
  return out;
}`;
const RUST = `
use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut counts = std::collections::HashMap::new();
    for letter in text.chars() { *counts.entry(letter).or_insert(0) += 1; }
    print!("{}", counts.get(&'e').unwrap_or(&0));
}`;
const GO = `package main
import ("encoding/json"; "fmt"; "os"; "strings"; "time")
func main() {
  var text string
  if err := json.NewDecoder(os.Stdin).Decode(&text); err != nil { panic(err) }
  counts := make(chan int)
  go func() { time.Sleep(time.Millisecond); counts <- strings.Count(text, "e") }()
  fmt.Println(<-counts)
}`;
const TYPESCRIPT = `export const express = (text) => [...text].filter((letter) => letter === "e").length;`;

const SUITE = {
  "arena/test.json": {
    testCases: [
      { input: "", expectedOutput: 0 },
      { input: "eleven geese, é", expectedOutput: 6 },
      { input: "beekeeper ".repeat(500), expectedOutput: 2500 },
    ],
  },
};
const CLANG = "clang --target=wasm32-wasi -O2 gene.c -o out.wasm";

describe("modules from real compilers", () => {
  it.skipIf(lacks("clang", "rust"))(
    "ranks C and Rust beside a TypeScript rival",
    async () => {
      const { call, run } = testProject({
        ...SUITE,
        ...geneFiles("typescript", TYPESCRIPT),
        ...phenotypeFile("c-simd"),
        ...phenotypeFile("c-direct"),
        ...phenotypeFile("rust"),
        "genes/rust/Cargo.toml": `[package]\nname = "count"\nversion = "0.1.0"\nedition = "2021"\n[profile.release]\nlto = true\n`,
        "genes/rust/src/main.rs": RUST,
      });
      const simd = await call("gene.compile", {
        gene: "c-simd",
        wasm: buildWith({ "gene.c": C_WITH_SIMD }, `${CLANG} -msimd128`),
      });
      expect(simd.verdict).toContain("uses SIMD");
      await call("gene.compile", {
        gene: "c-direct",
        wasm: buildWith(
          { "gene.c": C_DIRECT },
          `${CLANG} -mexec-model=reactor`,
        ),
      });
      await call("trust.give");

      const { rankings } = await call("arena.run", { domain: "test" });
      expect(
        rankings.map((row) => [row.geneName, row.rank, row.passed]),
      ).toEqual([
        ["c-simd", 1, 3],
        ["c-direct", 2, 3],
        ["rust", 3, 3],
        ["typescript", 4, 3],
      ]);
      expect((await run("c-direct", "e")).logs).toEqual([
        "warning: counted",
        "printed",
      ]);
      expect(await call("safety.scanGene", { gene: "rust" })).toMatchObject({
        safety: 1,
        importsOnly: true,
      });
    },
    SLOW,
  );

  it.skipIf(lacks("go"))(
    "runs Go, with its goroutines and timers, at the same fuel each time",
    async () => {
      const { call, run } = testProject(phenotypeFile("go"));
      const wasm = buildWith(
        { "main.go": GO },
        "env GOOS=wasip1 GOARCH=wasm go build -o out.wasm main.go",
      );
      await call("gene.compile", { gene: "go", wasm });
      const first = await run("go", "geese", { seed: 1 });
      expect(first).toMatchObject({ ok: true, output: 3 });
      expect((await run("go", "geese", { seed: 1 })).fuel).toBe(first.fuel);
      const panic = await run("go", 5);
      expect(panic.error.message).toBe("the gene exited with status 2");
      expect(panic.logs[0]).toContain("cannot unmarshal number");
    },
    SLOW,
  );

  it.skipIf(lacks("javy"))(
    "builds a TypeScript gene with Javy, and goes back to our engine",
    async () => {
      const { call, run } = testProject(geneFiles("count", TYPESCRIPT));
      const ours = await call("gene.compile", { gene: "count" });
      await call("trust.give");
      const javy = await call("gene.compile", {
        gene: "count",
        engine: "javy",
      });
      expect(javy.sha256).not.toBe(ours.sha256);
      expect((await run("count", "é geese ".repeat(999))).output).toBe(2997);
      expect(
        await call("gene.compile", { gene: "count", engine: "quickjs" }),
      ).toMatchObject({ sha256: ours.sha256 });
    },
    SLOW,
  );
});
