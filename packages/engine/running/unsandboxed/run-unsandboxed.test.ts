import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { geneFiles, testProject } from "../../project.fixture.ts";

const OUTSIDE = { noSandbox: true };

function runOutside(source, options = {}, phenotype = {}) {
  const project = testProject(geneFiles("g", source, phenotype));
  return project.run("g", {}, { ...OUTSIDE, ...options });
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // An orphan that nobody has reaped yet is dead all the same.
    const stat = `/proc/${pid}/stat`;
    return !existsSync(stat) || !/\) Z /.test(readFileSync(stat, "utf8"));
  } catch {
    return false;
  }
}

const STARTS_A_PROGRAM = `import { spawn } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
export function express({ loop }) {
  const { pid } = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" });
  writeFileSync("next", JSON.stringify([process.pid, pid]));
  renameSync("next", "pids");
  while (loop);
  return {};
}`;

test("a gene that the sandbox cannot compile runs with Node's modules and its packages", async () => {
  const project = testProject({
    ...geneFiles(
      "g",
      `import { execFileSync } from "node:child_process";
       import where from "where";
       import { place } from "./lib/place.ts";
       export async function express({ n }: { n: number }) {
         console.log('{"a":0}');
         console.warn("careful");
         return { sum: String(execFileSync(process.execPath, ["-p", n + "+1"])).trim(), where, place };
       }`,
    ),
    "genes/g/lib/place.ts": "export const place: string = import.meta.dirname;",
    "node_modules/where/index.js": "module.exports = __dirname;",
  });
  expect(
    (await project.failureOf("gene.run", { gene: "g", input: {} })).kind,
  ).toBe("compile");
  const run = await project.run("g", { n: 2 }, OUTSIDE);
  expect(run).toMatchObject({
    output: {
      sum: "3",
      where: join(project.root, "node_modules/where"),
      place: join(project.root, "genes/g/lib"),
    },
    logs: ['{"a":0}', "warning: careful"],
    fuel: null,
    source: "live",
    notice: expect.stringContaining("outside the sandbox"),
  });
});

test.each([
  [
    "threw",
    `const here = import.meta.url;\nexport function express(): void {\n  JSON.parse(here);\n}`,
    3,
  ],
  [
    "threw",
    `export const express = () => new Promise(() =>\n  setTimeout(() => { throw new Error("late"); }));`,
    2,
  ],
  ["invalid-output", `export function express() {\n  process.exit(0);\n}`, 2],
  ["invalid-output", `export function express() {}`, undefined],
  [
    "never-settled",
    `export const express = () => new Promise(() => {});`,
    undefined,
  ],
  [
    "refused",
    `export const express = () => ({ __rotifer_error: "no" });`,
    undefined,
  ],
  ["too-large", `export const express = () => "x".repeat(9e6);`, undefined],
  [
    "too-large",
    `export function express() { for (;;) console.log("x".repeat(999)); }`,
    undefined,
  ],
  [
    "trap",
    `export const express = () => process.kill(process.pid, "SIGKILL");`,
    undefined,
  ],
])("it fails as %s: %s", async (kind, source, line) => {
  const { error } = await runOutside(source);
  expect(error.kind).toBe(kind);
  expect(error.location).toEqual(
    line && expect.objectContaining({ file: "genes/g/index.ts", line }),
  );
});

test("a syntax error is reported at its line", async () => {
  const project = testProject(geneFiles("g", "\nexport const express = (;"));
  expect(
    await project.failureOf("gene.run", { gene: "g", input: {}, ...OUTSIDE }),
  ).toMatchObject({ kind: "compile", location: { line: 2 } });
});

test.each([
  ["inputSchema", "invalid-input"],
  ["outputSchema", "invalid-output"],
])("%s is still checked", async (schema, kind) => {
  const run = await runOutside(
    "export const express = () => 1;",
    {},
    { [schema]: { type: "string" } },
  );
  expect(run.error.kind).toBe(kind);
});

test("a gene that loops is stopped at the timeout", async () => {
  const run = await runOutside("export function express() { for (;;); }", {
    limits: { timeoutMs: 300 },
  });
  expect(run.error.kind).toBe("timeout");
});

test.each([false, true])(
  "nothing that it started outlives it (cancelled: %s)",
  async (loop) => {
    const project = testProject(geneFiles("g", STARTS_A_PROGRAM));
    const stop = new AbortController();
    const running = project.call(
      "gene.run",
      { gene: "g", input: { loop }, ...OUTSIDE },
      { signal: stop.signal },
    );
    const pids = await vi.waitFor(
      () => JSON.parse(readFileSync(join(project.root, "pids"), "utf8")),
      120_000,
    );
    if (loop) stop.abort();
    expect((await running).error?.kind).toBe(loop ? "cancelled" : undefined);
    await expect.poll(() => pids.filter(isRunning)).toEqual([]);
  },
);

test("the history marks it, holds no secret, and does not replay it", async () => {
  const project = testProject(
    geneFiles(
      "g",
      "export function express() { console.log(process.env.PLANTED); return process.env.PLANTED; }",
      { env: ["PLANTED"] },
    ),
  );
  await project.call("secret.set", { name: "PLANTED", value: "tr0ub4dor" });
  const { runId, output } = await project.run("g", {}, OUTSIDE);
  expect(output).toBe("tr0ub4dor");
  expect(await project.call("run.get", { runId })).toMatchObject({
    sandboxed: false,
    fuel: null,
    output: "REDACTED_PLANTED",
    logs: ["REDACTED_PLANTED"],
  });
  expect((await project.failureOf("run.replay", { runId })).message).toContain(
    "outside the sandbox",
  );
});

test.each([{ recorded: true }, { seed: 0 }])(
  "it is refused with %o",
  async (more) => {
    await expect(
      runOutside("export const express = () => 1;", more),
    ).rejects.toThrow("outside the sandbox cannot");
  },
);

test.each([
  [
    ".cloud-manifest.json",
    { installed_at: "2025", published_at: "2025" },
    true,
  ],
  [".cloud-manifest.json", {}, true],
  [".cloud-manifest.json", "{", true],
  [".clawhub-origin.json", {}, true],
  [".cloud-manifest.json", { published_at: "2025" }, false],
])(
  "with %s holding %j, needing trust is %s",
  async (file, contents, needsTrust) => {
    const project = testProject({
      ...geneFiles("g", "export const express = () => 1;"),
      [`genes/g/${file}`]: contents,
    });
    const run = (more) => project.run("g", {}, { ...OUTSIDE, ...more });
    if (needsTrust)
      await expect(run({})).rejects.toMatchObject({
        failure: { reason: "untrusted" },
      });
    expect((await run({ trustUnsigned: needsTrust })).output).toBe(1);
  },
);
