import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";

async function profileOf(project, input = {}, options = {}) {
  const run = await project.run("g", input, options);
  return { run, ...(await project.call("run.profile", { runId: run.runId })) };
}

test("a planted hot function comes first, with its true share", async () => {
  const project = testProject(
    geneFiles(
      "g",
      `function tiny(n) { return n + 1; }
      function manyCalls() {
        let sum = 0;
        for (let i = 0; i < 3000; i++) sum = tiny(sum);
        return sum;
      }
      const hot = (text) => text.split("").sort().join("").replace(/(.)\\1+/g, "$1");
      export function express({ isHot }) {
        const text = "the quick brown fox ".repeat(150);
        return [manyCalls(), isHot ? hot(text) : ""];
      }`,
    ),
  );
  const cold = await project.run("g", { isHot: false });
  const { run, fuel, functions, flame } = await profileOf(project, {
    isHot: true,
  });

  expect(fuel).toBe(run.fuel);
  expect(functions[0]).toMatchObject({
    name: "hot",
    location: { file: "genes/g/index.ts", line: 7 },
  });
  const trueShare = (run.fuel - cold.fuel) / run.fuel;
  expect(trueShare).toBeGreaterThan(0.5);
  expect(trueShare).toBeLessThan(0.95);
  expect(Math.abs(functions[0].selfFuel / fuel - trueShare)).toBeLessThan(0.01);
  expect(functions.reduce((sum, { selfFuel }) => sum + selfFuel, 0)).toBe(fuel);
  expect(flame.slice(0, 3).map(({ name, kind }) => [name, kind])).toEqual([
    ["express", "own"],
    ["hot", "own"],
    ["sort", "built-in"],
  ]);
  expect((await project.run("g", { isHot: true })).fuel).toBe(run.fuel);
});

test("every kind of function is named, and a package's work counts for its caller", async () => {
  const project = testProject({
    "node_modules/spin/package.json": { name: "spin", main: "index.js" },
    "node_modules/spin/index.js":
      "exports.spin = function spin() { for (let i = 0; i < 2000; i++); };",
    ...geneFiles(
      "g",
      `import { spin } from "spin";
      class Shape { constructor() { spin(); } area() { spin(); } }
      function* steps() { spin(); yield 1; }
      async function* later() { await 0; spin(); yield 1; }
      const größe漢 = () => { spin(); };
      function down(n) { return n ? down(n - 1) + 1 : (spin(), 0); }
      export async function express() {
        new Shape().area();
        [...steps()];
        for await (const _ of later());
        größe漢();
        down(500);
        return new URL("https://example.com/a/../b").href;
      }`,
    ),
  });
  const { functions, flame } = await profileOf(project);
  expect(functions.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      "Shape",
      "area",
      "steps",
      "later",
      "größe漢",
      "down",
      "express",
    ]),
  );
  expect(functions.map(({ name }) => name)).not.toContain("spin");
  expect(flame.find(({ name }) => name === "spin")).toMatchObject({
    kind: "package",
    location: { file: "node_modules/spin/index.js" },
  });
  expect(flame.filter(({ name }) => name === "down")).toHaveLength(1);
});

test.each([
  ["out-of-fuel", { fuel: 2e7 }],
  ["timeout", { timeoutMs: 300 }],
])("a run that ended in %s shows where it was stuck", async (kind, limits) => {
  const project = testProject(
    geneFiles(
      "g",
      `function stuck() { for (;;); }
      export function express() { stuck(); }`,
    ),
  );
  const { run, functions } = await profileOf(project, {}, { limits });
  expect(run.error.kind).toBe(kind);
  expect(functions[0].name).toBe("stuck");
});

test("a run whose input was turned away has no profile", async () => {
  const project = testProject(
    geneFiles("g", "export const express = () => 1;", {
      inputSchema: { type: "string" },
    }),
  );
  const { runId } = await project.run("g", 5);
  const { message } = await project.failureOf("run.profile", { runId });
  expect(message).toContain("never started");
});
