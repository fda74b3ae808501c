import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { assemble } from "../runtime/wasm/wat.fixture.ts";

const ECHO = "export const express = (input) => input;";
const objectWith = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
});
const suiteOf = (testCases, config = {}) => ({
  "genes/g/testsuite.json": {
    testCases,
    config: { fuzzIterations: 1, ...config },
  },
});
const geneOf = (source, phenotype = {}) =>
  geneFiles("g", source, { fidelity: "Native", ...phenotype });
const { "genes/g/index.ts": _source, ...PHENOTYPE } = geneOf("");

/** A module that prints 1, with no maximum to its memory. */
const MODULE = await assemble(`(module
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "\\08\\00\\00\\00\\01\\00\\00\\001")
  (func (export "_start") (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 16)))))`);

async function check(files, compliance = true) {
  const report = await testProject(files).call("gene.test", {
    gene: "g",
    compliance,
  });
  const having = (wanted) =>
    report.checks.filter(({ status }) => status === wanted).map(({ id }) => id);
  return {
    ...report,
    failing: having("failed"),
    warned: having("warning"),
    passing: having("passed"),
  };
}

test("a sound gene passes every check, and C1 to C6", async () => {
  const { success, passing } = await check({
    ...geneOf(ECHO),
    ...suiteOf([{ input: 1, expectedOutput: 1 }]),
  });
  expect(passing.join(" ")).toBe(
    "fields schemas source input execution output verifier suite C1 C2 C3 C4 C5 C6",
  );
  expect(success).toBe(true);
});

test("no suite, a null output and a pattern that no made-up input meets only warn", async () => {
  expect(
    await check(geneOf("export const express = () => null;"), false),
  ).toMatchObject({ success: true, warned: ["output", "suite"] });
  const inputSchema = objectWith({
    zip: { type: "string", pattern: "^\\d{5}$" },
  });
  expect(await check(geneOf(ECHO, { inputSchema }), false)).toMatchObject({
    success: true,
    warned: ["input", "suite"],
  });
});

test("a module that only other tools would turn down fails no plain test", async () => {
  expect(
    await check({ ...PHENOTYPE, "genes/g/gene.ir.wasm": MODULE }, false),
  ).toMatchObject({ success: true, warned: ["verifier", "suite"] });
});

test.each([
  ["bad-file", geneOf(ECHO, { version: undefined })],
  ["bad-schema", geneOf(ECHO, { outputSchema: { $ref: "#/nowhere" } })],
  ["no-source", PHENOTYPE],
  ["load-failed", geneOf("export const other = 1;")],
])("%s stops both test and compile --check", async (reason, files) => {
  const project = testProject(files);
  for (const name of ["gene.test", "gene.check"])
    expect((await project.failureOf(name, { gene: "g" })).reason).toBe(reason);
});

test.each([
  [
    "input C1 C2",
    geneOf(ECHO, {
      inputSchema: objectWith({
        n: { type: "integer", minimum: 5, maximum: 1 },
      }),
    }),
  ],
  [
    "execution C1",
    geneOf("export function express() { throw new Error('no'); }"),
  ],
  [
    "output",
    {
      ...geneOf("export const express = (x) => x === 1 ? 1 : 'a';", {
        outputSchema: { type: "string" },
      }),
      ...suiteOf([{ input: 1, expectedOutput: 1 }]),
    },
  ],
  ["verifier C6", { ...PHENOTYPE, "genes/g/gene.ir.wasm": MODULE }],
  ["suite", { ...geneOf(ECHO), ...suiteOf([{ input: 1, expectedOutput: 2 }]) }],
  [
    "suite C2",
    {
      ...geneOf("export function express(x) { while (x === 2); return x; }"),
      ...suiteOf([{ input: 1 }, { input: 2 }], { fuel: 1e6 }),
    },
  ],
  ["C3", geneOf(ECHO, { fileSystem: { read: [".."] } })],
  [
    "execution C1 C3",
    geneOf(
      "export const express = () => fetch('https://undeclared.invalid/');",
    ),
  ],
  ["C4", geneOf(ECHO, { fidelity: undefined })],
  [
    "C1 C5",
    geneOf("export const express = () => process.env.KEY;", { env: ["KEY"] }),
  ],
  ["C6", { ...PHENOTYPE, "genes/g/gene.wasm": MODULE }],
])("a gene can fail just: %s", async (ids, files) => {
  const { failing, success } = await check(files);
  expect(failing.join(" ")).toBe(ids);
  expect(success).toBe(false);
});

test("a gene that leaves checking to its schema passes its scaffold", async () => {
  const inputSchema = objectWith({
    n: { type: "number" },
    code: { type: "string", minLength: 12 },
  });
  const trusting = "export const express = ({ n }) => n + 1;";
  const project = testProject({
    ...geneOf(trusting, { inputSchema }),
    ...geneFiles("open", ECHO),
  });
  const inputsOf = async (gene) => {
    const { path } = await project.call("suite.scaffold", { gene });
    const { testCases } = JSON.parse(
      readFileSync(join(project.root, path), "utf8"),
    );
    return testCases.map(({ input }) => input);
  };
  const code = "hello worldx";
  expect(await inputsOf("g")).toEqual([{ n: 2, code }]);
  expect(await project.call("gene.test", { gene: "g" })).toMatchObject({
    success: true,
    passed: 2,
  });
  expect(await inputsOf("open")).toEqual([{ data: "test-input-1" }]);
});

test("a scaffold leaves a suite as it is, even one that does not load", async () => {
  const project = testProject({
    ...geneOf(ECHO),
    "genes/g/testsuite.json": "{ half",
  });
  expect(await project.call("suite.scaffold", { gene: "g" })).toMatchObject({
    created: false,
  });
  expect(
    readFileSync(join(project.root, "genes/g/testsuite.json"), "utf8"),
  ).toBe("{ half");
});

test("checking every gene writes nothing", async () => {
  const project = testProject({
    ...geneOf(ECHO),
    ...geneFiles("bad", "export {"),
  });
  const listing = () =>
    readdirSync(join(project.root, ".."), { recursive: true });
  const before = listing();
  expect(await project.call("gene.checkAll")).toMatchObject({
    genes: [{ geneName: "g" }],
    problems: [{ geneName: "bad" }],
  });
  expect(listing()).toEqual(before);
});
