/** Real compilers, for the tests that need them. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder, writeFiles } from "../project.fixture.ts";

/** Debian's librust-*-dev packages, which stand in for crates.io. */
const CRATES = "/usr/share/cargo/registry";

const ask = (program, ...args) => {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
};

const PROBES = {
  clang: () =>
    spawnSync(
      "clang",
      ["--target=wasm32-wasi", "-xc", "-", "-o", "/dev/null"],
      {
        input: "int main(){}",
      },
    ).status === 0,
  rust: () =>
    existsSync(CRATES) &&
    ["wasm32-wasip1", "wasm32-wasi"].some((target) =>
      existsSync(`${ask("rustc", "--print", "sysroot")}/lib/rustlib/${target}`),
    ),
  go: () => ask("go", "tool", "dist", "list")?.includes("wasip1/wasm"),
  jco: () => ask("jco", "--version"),
  javy: () => ask("javy", "--version"),
  wasmtime: () => ask("python3", "-c", "import wasmtime.component; print(1)"),
};

/** For `skipIf`. A toolchain that ROTIFER_REQUIRE_TOOLCHAINS names is never skipped. */
export function lacks(...names) {
  const required = process.env.ROTIFER_REQUIRE_TOOLCHAINS?.split(",") ?? [];
  return names.some((name) => !required.includes(name) && !PROBES[name]());
}

export const OFFLINE_CRATES = {
  ".cargo/config.toml": `[source.crates-io]\nreplace-with = "debian"\n[source.debian]\ndirectory = "${CRATES}"\n`,
};

/** Runs the commands in a folder with these files, and gives the path of its out.wasm. */
export function buildWith(files, ...commands) {
  const cwd = temporaryFolder();
  writeFiles(cwd, files);
  for (const command of commands) {
    const [program, ...args] = command.split(" ");
    const { status, stderr, error } = spawnSync(program, args, { cwd });
    if (status !== 0) throw error ?? new Error(`${command}: ${stderr}`);
  }
  return join(cwd, "out.wasm");
}

export function phenotypeFile(name, phenotype = {}) {
  return {
    [`genes/${name}/phenotype.json`]: {
      domain: "test",
      version: "1.0.0",
      inputSchema: {},
      outputSchema: {},
      ...phenotype,
    },
  };
}
