/** Projects as Rotifer's own CLI leaves them, with the oddities that its genes have. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

const ECHO = "export const express = (input) => input;";

const ODDITIES = {
  "epoch-time": { createdAt: 1700000000123 },
  "iso-time": { createdAt: "2026-03-04T05:06:07.890Z" },
  "other-name": { name: "not-the-folder", license: "MIT", displayField: "x" },
  "hyphen-domain": { domain: "prompt.two-words" },
  "letter-case": { fidelity: "NATIVE", transparency: "OPEN" },
  "snake-case": {
    semantic_requirements: { timeModel: "Sync" },
    streaming_capability: null,
  },
  "stray-value": { semanticRequirements: { failureSemantics: "Fail" } },
  "no-hosts": {
    fidelity: "Hybrid",
    network: { allowedDomains: [], maxRequestsPerExecution: 0 },
  },
  "odd-network": {
    network: { allowedDomains: ["localhost", "*.example.com"], timeoutMs: 9 },
  },
  "old-degradation": {
    externalDependencies: [
      {
        apiType: "rest",
        semanticTag: "x",
        degradationBehavior: "SilentDegrade",
      },
    ],
  },
  "old-hash": { irHash: "ab".repeat(32), dependencies: ["cd".repeat(32)] },
  "missing-sources": {
    source: "clawhub",
    clawhub: { slug: "x", stars: 1 },
    sources: ["SKILL.md", "scripts/x.py"],
  },
  "unknown-block": {
    fitnessConfig: { dimensions: { speed: { weight: 0.5 } } },
  },
};

function contentsOf(root) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => [path, readFileSync(join(root, path), "latin1")]),
  );
}

test("each odd phenotype loads", async () => {
  const files = Object.entries(ODDITIES).map(([name, odd]) =>
    geneFiles(name, ECHO, odd),
  );
  const { genes, problems } = await testProject(
    Object.assign({}, ...files),
  ).call("gene.list");
  expect(problems).toEqual([]);
  expect(genes.map(({ name }) => name)).toEqual(Object.keys(ODDITIES).sort());
});

test("oddities, comments and the way a file was saved outlast every kind of save", async () => {
  const asSaved = (value) =>
    `\ufeff// mine\n${JSON.stringify(value, null, "\t").replace(/\n}$/, ",\n}")}\n`.replaceAll(
      "\n",
      "\r\n",
    );
  const odd = Object.assign({}, ...Object.values(ODDITIES));
  const phenotype = asSaved({
    version: "1.0.0",
    inputSchema: {},
    outputSchema: {},
    ...odd,
  });
  const { root, call } = testProject({
    "rotifer.json": asSaved({
      version: "0.1.0",
      genes_dir: "mes gènes",
      extra: [1],
    }),
    "mes gènes/odd/index.ts": `\ufeff${ECHO}\r\n`,
    "mes gènes/odd/phenotype.json": phenotype,
    "mes gènes/odd/testsuite.json": asSaved({
      config: { seed: 2 },
      testCases: [{ input: 1, timeout: 20000 }],
    }),
  });
  const read = (path) => readFileSync(join(root, path), "utf8");

  await call("gene.write", { name: "odd", phenotype: { version: "1.0.1" } });
  await call("case.add", { gene: "odd", suite: "own", case: { input: 2 } });
  await call("gene.rename", { gene: "odd", name: "even" });
  await call("gene.createRival", { gene: "even", name: "rival" });
  await call("offer.set", { kind: "gene", name: "rival", offered: true });
  expect(read("mes gènes/rival/phenotype.json")).toBe(
    phenotype.replace("1.0.0", "1.0.1"),
  );
  for (const [path, kept] of [
    [
      "mes gènes/rival/testsuite.json",
      /"seed": 2[^]*"timeout": 20000[^]*"input": 2/,
    ],
    ["rotifer.json", /"version"[^]*"extra"[^]*rival/],
  ]) {
    expect(read(path)).toMatch(kept);
    expect(read(path)).toMatch(/^\ufeff\/\/ mine\r\n/);
    expect(read(path)).not.toMatch(/[^\r]\n/);
  }
  await call("gene.rollback", { gene: "even" });
  expect(read("mes gènes/even/phenotype.json")).toBe(phenotype);
});

test("a project with Rotifer's caches, manifests and agents is listed, tested and run, and none of its files changes", async () => {
  const project = testProject({
    "rotifer.json": {
      name: "old",
      version: "0.1.0",
      author: "local-dev",
      genes_dir: "genes",
    },
    ".gitignore": ".rotifer/\n*.wasm\n",
    ...geneFiles("echo", ECHO, { irHash: "00".repeat(32) }),
    "genes/echo/testsuite.json": {
      testCases: [{ input: { a: 1 }, expectedOutput: { a: 2 } }],
    },
    "genes/echo/.arena-cache.json": { fitness: 0.99, method: "estimated" },
    "genes/echo/.gene-manifest.json": { geneId: "0", name: "echo" },
    "genes/echo/.compile-result.json": { wasmAvailable: true },
    "genes/echo/.cloud-manifest.json": {
      owner: "x",
      installed_at: "2026-01-01",
    },
    "genes/echo/.rotifer-build/bundle.js": "eval('x')",
    "genes/echo/gene.wasm": "built by another tool",
    "genes/advice/SKILL.md": "---\nname: advice\n---\nBe brief.",
    "genes/advice/phenotype.json": {
      domain: "advice",
      version: "0.1.0",
      source: "skill",
      inputSchema: {},
      outputSchema: {},
    },
    "genes/.snapshots/echo/phenotype.json": {},
    "genes/.snapshots/echo.json": {
      name: "echo",
      replacedAt: "2026-01-01T00:00:00Z",
      replacedBy: "install",
      replacedVersion: "0.9.0",
    },
    ".rotifer/agents/1.json": {
      id: "1",
      name: "pair",
      state: "Active",
      genome: ["echo", "advice"],
      composition: { type: "Seq" },
    },
    ".rotifer/agents/pair.fitness.json": { echo: { fitness: 0.5 } },
    ".rotifer/audit.jsonl": "{}\n",
  });
  const { root, call } = project;
  const before = contentsOf(root);
  expect(await call("gene.list")).toMatchObject({
    genes: [{ name: "advice" }, { name: "echo" }],
    problems: [],
  });
  expect(await call("gene.test", { gene: "echo" })).toMatchObject({
    failed: 1,
    fitness: 0,
    safety: 1,
  });
  expect(
    (await call("agent.run", { name: "pair", input: {} })).output.result,
  ).toBe("Be brief.");
  expect((await call("gene.rollback")).available).toMatchObject([
    { replacedVersion: "0.9.0" },
  ]);
  expect(
    (
      await project.failureOf("gene.run", {
        gene: "echo",
        input: 1,
        noSandbox: true,
      })
    ).reason,
  ).toBe("untrusted");
  expect((await call("doctor.run")).success).toBe(true);
  expect(contentsOf(root)).toMatchObject(before);
});
