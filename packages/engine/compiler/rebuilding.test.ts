import {
  existsSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { SandboxPool } from "../runtime/sandbox/pool.ts";

const returning = (value) => `export const express = () => ${value};`;

describe("rebuilding", () => {
  test("happens when anything imported changes, and only then", async () => {
    const source = `import a from "./a"; import b from "../../lib/b.ts"; import c from "c";`;
    const { root, run, write } = testProject({
      ...geneFiles("g", source + returning("[a, b, c]")),
      "genes/g/a.js": "export default 1;",
      "lib/b.ts": "export default 1;",
      "../node_modules/c/index.js": "module.exports = 1;",
    });
    await run("g");
    write({
      "genes/g/README.md": "",
      "genes/g/testsuite.json": {},
      ...geneFiles("other", ""),
    });
    utimesSync(join(root, "lib/b.ts"), 5, 5);
    expect(await run("g")).toMatchObject({ compileMs: null });

    for (const [files, output] of [
      [{ "lib/b.ts": "export default 2;" }, [1, 2, 1]],
      [{ "genes/g/a.ts": "export default 3;" }, [3, 2, 1]],
      [{ "../node_modules/c/index.js": "module.exports = 44;" }, [3, 2, 44]],
      [{ "node_modules/c/index.js": "module.exports = 5;" }, [3, 2, 5]],
      [{ "genes/g/index.ts": returning(6) }, 6],
    ]) {
      write(files);
      expect(await run("g")).toMatchObject({ output });
    }
  });

  test("happens when a link is pointed elsewhere, or a new file wins an import", async () => {
    const { root, run, write } = testProject({
      ...geneFiles(
        "g",
        `import a from "../../links/a.ts"; import b from "../../lib/b"; ${returning("[a, b]")}`,
      ),
      "links/README.md": "",
      "real/one.ts": "export default 1;",
      "real/two.ts": "export default 2;",
      "lib/b/index.ts": "export default 1;",
    });
    const link = join(root, "links/a.ts");
    symlinkSync("../real/one.ts", link);
    expect(await run("g")).toMatchObject({ output: [1, 1] });
    rmSync(link);
    symlinkSync("../real/two.ts", link);
    expect(await run("g")).toMatchObject({ output: [2, 1] });
    write({ "lib/b.ts": "export default 3;" });
    expect(await run("g")).toMatchObject({ output: [2, 3] });
  });

  test("never falls back on the artifact of a source that is gone", async () => {
    const { root, run, failureOf } = testProject(geneFiles("g", returning(1)));
    await run("g");
    rmSync(join(root, "genes/g/index.ts"));
    for (const attempt of ["first", "second"]) {
      expect(
        await failureOf("gene.compile", { gene: "g" }),
        attempt,
      ).toMatchObject({ reason: "no-source" });
    }
  });

  test("replaces an artifact that this user did not build from the source", async () => {
    const { root, run, write } = testProject({
      ...geneFiles("honest", returning(1)),
      ...geneFiles("other", returning(2)),
    });
    await run("other");
    const planted = readFileSync(join(root, "genes/other/gene.ir.wasm"));
    for (const when of ["before the first build", "after it"]) {
      write({ "genes/honest/gene.ir.wasm": planted });
      expect(await run("honest"), when).toMatchObject({ output: 1 });
    }
  });

  test.each([".env", "../outside"])(
    "never writes through an artifact that is a link to %s",
    async (path) => {
      const { root, run } = testProject({
        ...geneFiles("g", returning(1)),
        [path]: "precious",
      });
      symlinkSync(join(root, path), join(root, "genes/g/gene.ir.wasm"));
      expect(await run("g")).toMatchObject({ output: 1 });
      expect(readFileSync(join(root, path), "utf8")).toBe("precious");
    },
  );
});

describe("a module given with --wasm", () => {
  async function withModule() {
    const project = testProject({
      ...geneFiles("g", returning(1)),
      ...geneFiles("donor", returning(2)),
    });
    const { path } = await project.call("gene.compile", { gene: "donor" });
    await project.call("gene.compile", { gene: "g", wasm: path });
    return { ...project, bytes: readFileSync(path) };
  }

  test("stands in for the source until that is edited", async () => {
    const { run, addGene } = await withModule();
    expect(await run("g")).toMatchObject({ output: 2 });
    addGene("g", returning(3));
    expect(await run("g")).toMatchObject({ output: 3 });
  });

  test("still stands in when the gene is renamed", async () => {
    const { run, call } = await withModule();
    await call("gene.rename", { gene: "g", name: "renamed" });
    expect(await run("renamed")).toMatchObject({ output: 2 });
  });

  test("that is cut short is refused by name, and nothing is lost", async () => {
    const { root, run, failureOf, bytes } = await withModule();
    const wasm = join(root, "cut.wasm");
    for (const length of [0, 5, 8, 100, bytes.length >> 1, bytes.length - 1]) {
      writeFileSync(wasm, bytes.subarray(0, length));
      expect(
        await failureOf("gene.compile", { gene: "g", wasm }),
      ).toMatchObject({
        reason: "bad-wasm",
        message: expect.stringContaining("cut.wasm"),
      });
    }
    expect(readFileSync(join(root, "genes/g/gene.wasm")).equals(bytes)).toBe(
      true,
    );
    expect(await run("g")).toMatchObject({ output: 2, compileMs: null });
  });
});

test("a gene that is deleted while it compiles stays deleted", async () => {
  const project = testProject(
    geneFiles("g", "export const express = () => 1;"),
  );
  // The first job comes once the source has been read.
  const submit = SandboxPool.prototype.submit;
  const spy = vi.spyOn(SandboxPool.prototype, "submit");
  onTestFinished(() => spy.mockRestore());
  spy.mockImplementation(function (...args) {
    rmSync(join(project.root, "genes/g"), { recursive: true, force: true });
    return submit.apply(this, args);
  });
  const { message } = await project.failureOf("gene.compile", { gene: "g" });
  expect(message).toContain("removed while");
  expect(existsSync(join(project.root, "genes/g"))).toBe(false);
});
