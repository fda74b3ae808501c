import wizer from "@bytecodealliance/wizer";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, testProject } from "../../project.fixture.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import { WASI_MODULE } from "../wasm/interface.ts";
import { countNaively } from "../wasm/wat.fixture.ts";
import { CallIo } from "./call-io.ts";
import { GuestMemory } from "./guest-memory.ts";
import { createWasi } from "./wasi.ts";

const SOURCE = `
  const stopWords = new Set(["the", "a"]);
  export async function express({ text }: { text: string }) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    const words = text.toLowerCase().match(/\\p{L}+/gu)!.filter((word) => !stopWords.has(word));
    return { words: words.sort(), bytes: new TextEncoder().encode(text).length, root: Math.sqrt(2) };
  }`;
const INPUT = { text: "The rotifer and a Rädertierchen 輪虫" };

const NODE_WASI = `
  const wasi = new (require("node:wasi").WASI)({ version: "preview1" });
  const module = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
  process.exitCode = wasi.start(new WebAssembly.Instance(module, wasi.getImportObject()));`;

async function compileAndRun() {
  const project = testProject();
  project.addGene("words", SOURCE);
  const run = await project.run("words", INPUT, { seed: 1 });
  expect(run.output.words).toEqual(["and", "rotifer", "rädertierchen", "輪虫"]);
  return { run, path: join(project.root, "genes/words/gene.ir.wasm") };
}

function outputOf(program, args) {
  const { stdout, stderr, status } = spawnSync(program, args, {
    input: JSON.stringify(INPUT),
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("an artifact gives the same output under node:wasi", async () => {
  const { run, path } = await compileAndRun();
  expect(outputOf(process.execPath, ["-e", NODE_WASI, path])).toEqual(
    run.output,
  );
});

test("an artifact gives the same output under wasmtime, as wizer embeds it", async () => {
  const { run, path } = await compileAndRun();
  const options = [
    "--allow-wasi",
    "--wasm-bulk-memory=true",
    "--inherit-stdio=true",
    "--init-func=_start",
  ];
  expect(
    outputOf(wizer, [
      ...options,
      "-o",
      join(temporaryFolder(), "after.wasm"),
      path,
    ]),
  ).toEqual(run.output);
});

test("a whole gene's fuel equals a count of every operator that it runs", async () => {
  const { run, path } = await compileAndRun();
  const io = new CallIo({
    input: JSON.stringify(INPUT),
    seed: "1",
    clock: Date.UTC(2025, 0, 1),
    waits: false,
    limits: DEFAULT_LIMITS,
  });
  const memory = new GuestMemory(() => exports.memory.buffer);
  const module = new WebAssembly.Module(countNaively(readFileSync(path)));
  const { exports } = new WebAssembly.Instance(module, {
    [WASI_MODULE]: createWasi(memory, () => io),
  });
  exports._start();
  expect(JSON.parse(io.output)).toEqual(run.output);
  expect(Number(exports.count.value)).toBe(run.fuel);
});
