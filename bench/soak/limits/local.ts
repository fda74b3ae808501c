/** The limits of runs, and of the files that a project holds or imports. */
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../../../packages/engine/runtime/limits.ts";
import { times } from "../sized-work.ts";
import {
  asking,
  reading,
  running,
  type StatedLimit,
  type StatedLimits,
} from "./stated-limit.ts";

function nested(depth: number): unknown {
  return JSON.parse("[".repeat(depth) + "]".repeat(depth));
}

const ofProject = (amount: string, limits: object): StatedLimit =>
  reading(
    amount,
    ["rotifer.json", () => ({ limits })],
    "project.info",
    () => ({}),
  );

const ofSuite = (amount: string, suite: () => object): StatedLimit =>
  reading(amount, ["genes/gene/testsuite.json", suite], "gene.test", () => ({
    gene: "gene",
  }));

const ofAgent = (amount: string, graph: () => object): StatedLimit =>
  reading(amount, ["agents/a.json", graph], "agent.run", () => ({
    name: "a",
    input: {},
  }));

const ofDocument = (
  amount: string,
  document: () => unknown,
  name = "api.json",
): StatedLimit =>
  reading(amount, [name, document], "api.operations", (file) => ({
    documents: [file],
  }));

function ofOperation(amount: string, schema: () => object): StatedLimit {
  const document = (): object => {
    const requestBody = {
      content: { "application/json": { schema: schema() } },
    };
    return api({
      "/p": { post: { operationId: "p", requestBody, responses: {} } },
    });
  };
  return reading(amount, ["api.json", document], "api.import", (file) => ({
    documents: [file],
    operations: ["p"],
    server: "https://soak.example",
  }));
}

const ofType = (amount: string, type: string): StatedLimit =>
  asking(amount, "gene.compile", (project) => {
    project.addGene("gene", `export const express = (input: ${type}) => 1;`, {
      inferred: true,
    });
    return { gene: "gene" };
  });

const ofImport = (amount: string, text: () => string): StatedLimit =>
  asking(amount, "suite.import", () => ({
    suite: { domain: "bench" },
    file: { name: "cases.csv", base64: btoa(text()) },
  }));

const ofWorkflows = (amount: string, text: () => string): StatedLimit =>
  asking(amount, "workflow.import", () => ({
    dsl: `PROJECT p\nDESCRIPTION d\n${text()}`,
  }));

function workflow(name: string, steps: number): string {
  const lines = times(steps, (n) => `STEP s${n} : transform\nEXPRESSION 1\n`);
  return `WORKFLOW ${name}\nDESCRIPTION d\n${lines.join("")}`;
}

function api(paths: object): object {
  return { openapi: "3.0.0", info: { title: "t", version: "1" }, paths };
}

const ENDS = [
  { id: "in", kind: "input" },
  { id: "out", kind: "output" },
];

function forEach(more: object): object {
  const each = {
    id: "each",
    kind: "for-each",
    items: "Array(20000).fill(0)",
    run: { kind: "gene", gene: "gene" },
    ...more,
  };
  return {
    nodes: [...ENDS, each],
    wires: [
      { from: "in", to: "each" },
      { from: "each", to: "out" },
    ],
  };
}

export const LOCAL_LIMITS: StatedLimits = {
  fuel: running("1000000", "for (;;);", () => ({ limits: { fuel: 1e6 } })),
  memory: running(
    "32 MiB",
    "for (const all = []; ; ) all.push(new Uint8Array(1e6));",
    () => ({ limits: { memoryMiB: 32 } }),
  ),
  time: {
    ...running("200 ms", "for (;;);", () => ({ limits: { timeoutMs: 200 } })),
    allowedMs: 200,
  },
  input: running("8 MiB", "return 1;", () => ({ input: "x".repeat(9 * MIB) })),
  output: running("8 MiB", `return "x".repeat(${9 * MIB});`),
  log: running("1 MiB", 'for (;;) console.log("x".repeat(10000));'),
  "depth of input": running("256", "return 1;", () => ({ input: nested(257) })),
  "depth of output": running(
    "256",
    "let all = []; for (let n = 0; n < 300; n++) all = [all]; return all;",
  ),
  "checking a schema": {
    ...running(
      "2000 ms",
      "return 1;",
      () => ({ input: `${"a".repeat(60)}!` }),
      { inputSchema: { pattern: "^(a+)+$" } },
    ),
    allowedMs: 2000,
  },
  "ceiling of memory": ofProject("2048", { memoryMiB: 2049 }),
  "ceiling of requests": ofProject("1000", { httpAttempts: 1001 }),
  "most memory": running("4096", "return 1;", () => ({
    limits: { memoryMiB: 4097 },
  })),
  "most input": running("256", "return 1;", () => ({
    limits: { inputMiB: 257 },
  })),
  "size of a file": asking("64 MiB", "gene.compile", (project) => {
    truncateSync(join(project.root, "genes/gene/index.ts"), 65 * MIB);
    return { gene: "gene" };
  }),
  "depth of a file": ofSuite("1000", () => ({
    testCases: [{ input: nested(1001) }],
  })),
  "length of a name": asking("100", "gene.create", () => ({
    name: "a".repeat(101),
    domain: "d",
  })),
  "length of a domain": asking("100", "gene.create", () => ({
    name: "a",
    domain: "d".repeat(101),
  })),
  "cases of a suite": ofSuite("100000", () => ({
    testCases: times(100_001, (input) => ({ input })),
  })),
  "generated inputs": ofSuite("10000", () => ({
    testCases: [{ input: 1 }],
    config: { fuzzIterations: 10_001 },
  })),
  "size of an import": ofImport("16 MiB", () => "x".repeat(17 * MIB)),
  "rows of an import": ofImport(
    "100000",
    () => `input\n${times(1_000_000, String).join("\n")}`,
  ),
  "columns of an import": ofImport(
    "200",
    () => `${times(20_000, (n) => `c${n}`).join()}\n1\n`,
  ),
  "nodes of an agent": ofAgent("2000", () => ({
    nodes: times(20_000, (n) => ({ id: `n${n}`, kind: "output" })),
    wires: [],
  })),
  "wires of an agent": ofAgent("10000", () => ({
    nodes: ENDS,
    wires: times(100_000, () => ({ from: "in", to: "out" })),
  })),
  "steps at once": ofAgent("32", () => forEach({ concurrency: 33 })),
  "steps of a run": ofAgent("10000", () => forEach({})),
  "items of a list": ofAgent("500", () => forEach({ maxItems: 500 })),
  "fuel of an agent": ofAgent("1000000", () => ({
    ...forEach({ items: "Array(5000).fill(0)" }),
    budget: { fuel: 1e6 },
  })),
  "runs in the history": asking("1000000", "activity.setBounds", () => ({
    runs: 1_000_001,
  })),
  "size of the history": asking("16384", "activity.setBounds", () => ({
    sizeMiB: 16_385,
  })),
  "size of an API": ofDocument("32 MiB", () => " ".repeat(33 * MIB)),
  "operations of an API": ofDocument("20000", () =>
    api(
      Object.fromEntries(
        times(20_001, (n) => [`/p${n}`, { get: { responses: {} } }]),
      ),
    ),
  ),
  "files of an API": asking("2000", "api.operations", (project) => {
    const paths = times(2001, (n): [string, object] => {
      project.write(`api/${n}.json`, "{}");
      return [`/p${n}`, { $ref: `${n}.json` }];
    });
    project.write(
      "api/api.json",
      JSON.stringify(api(Object.fromEntries(paths))),
    );
    return { documents: [join(project.root, "api/api.json")] };
  }),
  "parts of an operation": ofOperation("20000", () => ({
    properties: Object.fromEntries(times(20_001, (n) => [`a${n}`, {}])),
  })),
  "size of an operation": ofOperation("4 million", () => ({
    enum: ["x".repeat(4_000_001)],
  })),
  "aliases of an API": ofDocument(
    "8 million",
    () =>
      `a0: &a0 ${"x".repeat(100)}\n${times(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n")}`,
    "api.yaml",
  ),
  "size of workflows": ofWorkflows("1 MiB", () => "#".repeat(MIB)),
  "count of workflows": ofWorkflows("100", () =>
    times(1000, (n) => workflow(`w${n}`, 1)).join(""),
  ),
  "steps of a workflow": ofWorkflows("200", () => workflow("w", 2000)),
  "depth of a type": ofType("48", `${"{ a: ".repeat(49)}1${" }".repeat(49)}`),
  "parts of a type": ofType(
    "20000",
    `{ ${times(20_001, (n) => `a${n}: string`).join()} }`,
  ),
  "size of a type": ofType("1 MiB", `"${"x".repeat(MIB)}"`),
  "page of the history": asking("1000", "activity.list", () => ({
    limit: 1001,
  })),
  "seconds of a search": asking("600", "arena.diff", () => ({
    domain: "bench",
    seconds: 601,
  })),
};
