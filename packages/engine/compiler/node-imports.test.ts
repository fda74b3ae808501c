import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

const FILE = "genes/g/index.ts";

const library = (name, code, manifest = {}) => ({
  [`node_modules/${name}/package.json`]: { name, ...manifest },
  [`node_modules/${name}/index.js`]: code,
});

const run = (source, files = {}) =>
  testProject({ ...geneFiles("g", source), ...files }).run("g");

test.each([
  [
    `import { exec as it } from "node:child_process";`,
    "module node:child_process",
    "programs",
  ],
  [`import it from "https";`, "module https", "fetch"],
  [
    `const it = require("worker_threads");`,
    "module worker_threads",
    "one thread",
  ],
  [`import { gzipSync as it } from "zlib";`, "module zlib", "fflate"],
  [
    `import { createCipheriv as it } from "crypto";`,
    "crypto.createCipheriv",
    "@noble/ciphers",
  ],
  [
    `import { parseArgs as it } from "util";`,
    "util.parseArgs",
    "docs/reference/libraries.md",
  ],
])("%s does not compile, and says what to use", async (line, what, advice) => {
  const project = testProject(
    geneFiles("g", `\n${line}\nexport const express = () => it;`),
  );
  expect(
    await project.failureOf("gene.run", { gene: "g", input: {} }),
  ).toMatchObject({
    reason: "build-failed",
    message: `the sandbox has no ${what}`,
    hint: expect.stringContaining(advice),
    location: { file: FILE, line: 2 },
  });
});

test.each([
  ["new Intl.Collator()", "locale data"],
  [`new WebSocket("wss://example.com")`, "fetch"],
  ["new XMLHttpRequest()", "fetch"],
  ["WebAssembly.validate(name)", "--wasm"],
  ["__dirname", "no place on disk"],
  ["require(String(name))", "fixed name"],
  ["crypto.createSign(name)", "@noble/curves"],
  ["process.exit(1)", "return a value"],
])("%s is explained at its line", async (use, advice) => {
  const { error } = await run(
    `import crypto from "crypto";\nexport function express(name) {\n  return ${use};\n}`,
  );
  expect(error).toMatchObject({
    hint: expect.stringContaining(advice),
    location: { file: FILE, line: 3 },
  });
});

test("a missing global is explained in module-level code too", async () => {
  const project = testProject(
    geneFiles(
      "g",
      "const order = new Intl.Collator();\nexport const express = () => order;",
    ),
  );
  expect(
    await project.failureOf("gene.run", { gene: "g", input: {} }),
  ).toMatchObject({
    hint: expect.stringContaining("no Intl"),
    location: { file: FILE, line: 1 },
  });
});

test("feature tests find that what is missing is missing", async () => {
  const { output } = await run(
    `import found from "careful";
     export const express = () => [typeof Intl, typeof WebAssembly, typeof WebSocket, "Intl" in globalThis, found];`,
    library(
      "careful",
      `try { require("worker_threads"); module.exports = true } catch { module.exports = false }`,
    ),
  );
  expect(output).toEqual(["undefined", "undefined", "undefined", false, false]);
});

test.each([
  `const { execSync } = require("child_process"), http = require("node:http");
   class Agent extends http.Agent {}
   exports.add = (a, b) => a + b;
   exports.shell = (command) => [execSync(command), Agent];`,
  `import { execSync } from "node:child_process";
   export const add = (a, b) => a + b;
   export const shell = (command) => [execSync(command)];`,
])("a library may import what is missing, until it uses it", async (code) => {
  const project = testProject({
    ...library("mixed", code),
    ...geneFiles(
      "g",
      `import { add, shell } from "mixed";
       export const express = ({ command }) =>
         command ? [shell(command)] : add(1, 2);`,
    ),
  });
  expect((await project.run("g")).output).toBe(3);
  expect((await project.run("g", { command: "ls" })).error).toMatchObject({
    message: expect.stringContaining(
      "the sandbox has no child_process.execSync",
    ),
    hint: expect.stringContaining("programs"),
    location: { file: FILE, line: 3 },
  });
});

test("a package of the same name wins only where it would in Node", async () => {
  const { output } = await run(
    `import builtIn from "events"; import installed from "events/";
     export const express = () => [typeof builtIn, installed];`,
    library("events", `module.exports = "installed"`),
  );
  expect(output).toEqual(["function", "installed"]);
});

test("a package's own choice for use outside Node is kept", async () => {
  const { output } = await run(
    `import names from "lean"; export const express = () => names;`,
    library("lean", `module.exports = typeof require("crypto").createHash`, {
      browser: { crypto: false },
    }),
  );
  expect(output).toBe("undefined");
});

test("a throw inside a module is placed at the gene's line", async () => {
  const { error } = await run(
    `import { join } from "path";\nexport function express() {\n  return [join(1)];\n}`,
  );
  expect(error.location).toMatchObject({ file: FILE, line: 3 });
  expect(error.trace).toEqual([error.location]);
});

test("an artifact holds no trace of where anything is installed", async () => {
  const source = `import { Readable } from "stream"; import assert from "assert";
    export const express = () => [typeof Readable, typeof assert];`;
  const [one, other] = await Promise.all(
    [1, 2].map(async () => {
      const project = testProject(geneFiles("g", source));
      await project.run("g");
      return readFileSync(join(project.root, "genes/g/gene.ir.wasm"));
    }),
  );
  expect(one.equals(other)).toBe(true);
  expect(one.toString("latin1")).not.toMatch(
    /\.\.\/node_modules|packages\/engine/,
  );
});
