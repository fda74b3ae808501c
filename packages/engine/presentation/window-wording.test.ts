import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { inWindowWords, WINDOW_WORDING } from "./window-wording.ts";

test("the window's hints name a control, and keep the rest of the advice", async () => {
  const { run, failureOf, home } = testProject({
    ...geneFiles("loop", "export function express() { for (;;); }"),
    ...geneFiles("needy", 'export { express } from "left-out";'),
    ...geneFiles(
      "reader",
      'export const express = () => fetch("https://a.example/");',
      { network: { allowedDomains: ["a.example"] } },
    ),
  });
  const failures = [
    (await run("loop", {}, { limits: { fuel: 1e6 } })).error,
    (await run("reader")).error,
    await failureOf("gene.compile", { gene: "needy" }),
    await failureOf("project.open", { dir: home }),
  ];
  expect(failures.map(({ hint }) => inWindowWords(hint))).toEqual([
    expect.stringMatching(/endless loop.*to allow more, set "limits.fuel"/),
    "a person must allow it: open reader, and choose Allow",
    "add left-out with the button above the gene's code, or with npm",
    "open a folder that has one, or choose New project",
  ]);
});

test("no rule is left behind when the hint that it rewords changes", () => {
  const engine = fileURLToPath(new URL("..", import.meta.url));
  const source = readdirSync(engine, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .filter(({ name }) => !/^(node_modules|assets|presentation)$/.test(name))
    .flatMap(({ name }) =>
      readdirSync(join(engine, name), { recursive: true })
        .filter((path) => /(?<!\.test)\.ts$/.test(path))
        .map((path) => readFileSync(join(engine, name, path), "utf8")),
    )
    .join("\n")
    .replaceAll("\\`", "`");
  expect(WINDOW_WORDING.filter(([hint]) => !hint.test(source))).toEqual([]);
});
