import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { test } from "./fixtures/site.ts";
import { expect, geneFiles } from "./fixtures/test.ts";

const typeErrors = (ui) =>
  ui.list("Problems").getByRole("option", { name: / type / });

test("the editor underlines what the sandbox lacks, and nothing that it has", async ({
  ui,
}) => {
  const source = `const bytes = new TextEncoder().encode("a");
const query = new URLSearchParams("a=1");
const encoded = btoa([1, 2].toSorted().join());
export const express = () => [bytes.length, query.get("a"), encoded];
export const format = () => new Intl.NumberFormat();
export const page = () => document.title;
`;
  await ui.open(geneFiles("globals", source));
  await ui.tab("Problems").click();
  await expect(typeErrors(ui)).toHaveText([
    /'Intl'.*index\.ts:5/,
    /'document'.*index\.ts:6/,
  ]);
  await expect(ui.editor.locator(".squiggly-error")).toHaveCount(2);
  await ui.run();
  await expect(ui.output).toContainText("MSwy");
});

test("imports have the types of the gene's other files, and a package is no error", async ({
  app,
  ui,
}) => {
  const source = `import { shout, type Voice } from "shout";
import { size } from "./size.ts";
import { name } from "./name";
import table from "./table.json";
const voice: Voice = "loud";
export const express = () => shout(voice).map((word) => word + table.a);
export const first: string = size;
export const second: number = name;
`;
  await ui.open({
    ...geneFiles("imports", source),
    "genes/imports/size.ts": "export const size = 1;",
    "genes/imports/name.js": 'export const name = "a";',
    "genes/imports/table.json": { a: 1 },
    "node_modules/shout/package.json": { name: "shout", type: "module" },
    "node_modules/shout/index.js": "export const shout = (text) => [text];",
  });
  await ui.tab("Problems").click();
  await expect(ui.list("Problems").getByRole("option")).toHaveText([
    /'number' is not assignable.*:7/,
    /'string' is not assignable.*:8/,
  ]);
  app.write({ "genes/imports/size.ts": 'export const size = "1";' });
  await expect(typeErrors(ui)).toHaveText([/index\.ts:8/]);
});

const suggestions = (page) =>
  page.locator(".suggest-widget.visible .monaco-list-row");

/** Puts the cursor at the start of a line, counted from 1. */
async function goToLine(ui, page, line) {
  await ui.type("");
  for (let at = 1; at < line; at++) await page.keyboard.press("ArrowDown");
}

test("packages, JSON, project files and ctx have their types, which follow the disk and lead to definitions", async ({
  app,
  ui,
  page,
}) => {
  const source = `shout;
size;
import { shout } from "@loud/shout";
import { size } from "../../src/size.js";
import table from "./table.json";
import type { Late } from "late";
export const a: number = shout("a");
export const b: string = size;
export const c: string = table.a;
export const d: Late = 1;
export function express(input, ctx) { return input.never ? ctx.gatewayFech : size; }
`;
  await ui.open({
    ...geneFiles("typed", source),
    "genes/typed/table.json": { a: 1 },
    "src/size.ts": "export const size = 1;",
    "node_modules/@loud/shout/package.json": {
      name: "@loud/shout",
      exports: { types: "./types/main.d.mts", default: "./index.js" },
    },
    "node_modules/@loud/shout/index.js": "export const shout = (text) => text;",
    "node_modules/@loud/shout/types/main.d.mts": 'export * from "./shout.mjs";',
    "node_modules/@loud/shout/types/shout.d.mts":
      "/** Says it louder. */\nexport function shout(text: string): string;",
  });
  await ui.tab("Problems").click();
  const errors = [/:7$/, /:8$/, /:9$/, /Did you mean 'gatewayFetch'.*:11$/];
  await expect(typeErrors(ui)).toHaveText(errors);
  app.write({ "node_modules/late/index.d.ts": "export type Late = string;" });
  await expect(typeErrors(ui)).toHaveText(errors.toSpliced(3, 0, /:10$/));

  await ui.code.getByText("shout").first().hover();
  await expect(page.getByText("Says it louder.")).toBeVisible();
  await goToLine(ui, page, 1);
  await page.keyboard.press("F12");
  await expect(ui.tab(/shout\.d\.mts/)).toHaveAttribute(
    "aria-selected",
    "true",
  );
  await expectAccessibleInBothThemes(page);
  await page.keyboard.type("x");
  await expect(
    page.getByText("Cannot edit in read-only editor").first(),
  ).toBeVisible();

  await ui.tab("index.ts").click();
  await goToLine(ui, page, 2);
  await page.keyboard.press("F12");
  await expect(ui.tab("src/size.ts")).toHaveAttribute("aria-selected", "true");
  await ui.setCode('export const size = "big";');
  await ui.tab("index.ts").click();
  await expect(typeErrors(ui)).toHaveText([/:7$/, /:9$/, /:10$/, /:11$/]);
  await ui.run();
  await expect(ui.output).toContainText("big");

  await ui.type('import "');
  await expect(
    suggestions(page).filter({ hasText: "@loud/shout" }),
  ).toBeVisible();
});

test("inputs, suites and phenotypes complete from their schemas, even hostile ones", async ({
  ui,
  page,
  site,
}) => {
  const remote = `http://${site.host}/schema`;
  await ui.open({
    ...geneFiles("shaped", "export const express = () => ({ slug: 'a' });", {
      inputSchema: {
        type: "object",
        properties: {
          title: {
            type: "string",
            description: "What to shorten.",
            pattern: "^(a+)+$",
          },
          remote: { $ref: `${remote}.json` },
        },
      },
      outputSchema: { properties: { slug: { type: "string" } } },
    }),
    "genes/shaped/testsuite.json": {
      $schema: remote,
      testCases: [{ input: {} }],
    },
  });
  const completes = async (within, before, after, name) => {
    await ui.replace(within, before + after);
    for (let left = after.length; left > 0; left--)
      await page.keyboard.press("ArrowLeft");
    await expect(async () => {
      await page.keyboard.press("Escape");
      await page.keyboard.press("Control+Space");
      await expect(suggestions(page).filter({ hasText: name })).toBeVisible({
        timeout: 3000,
      });
    }).toPass();
    await page.keyboard.press("Escape");
  };

  const input = ui.pane("Run");
  await ui.replace(input, `{"title": "${"a".repeat(60)}!"}`);
  // A hover that comes before the schema has nothing to show.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await input.locator(".view-lines").getByText("title").hover();
    await expect(page.getByText("What to shorten.")).toBeVisible({
      timeout: 3000,
    });
  }).toPass();
  await completes(input, "{", "}", "title");
  await ui.setInput({ title: 1 });
  await expect(input.locator(".squiggly-warning")).toHaveCount(1);

  await ui.tab("testsuite.json").click();
  await ui.button("Text").click();
  await expect(ui.code).toContainText("testCases");
  const start = `{"$schema": "${remote}", "testCases": [{`;
  await completes(ui.editor, start, "}]}", "expectedRefusal");
  await completes(ui.editor, `${start}"input": {`, "}}]}", "remote");
  await completes(ui.editor, `${start}"expectedOutput": {`, "}}]}", "slug");

  await ui.tab("phenotype.json").click();
  await expect(ui.code).toContainText("inputSchema");
  await completes(ui.editor, '{"network": {', "}}", "allowedDomains");
  await completes(ui.editor, '{"inputSchema": {"items": {', "}}}", "enum");
  expect(site.requests).toEqual([]);
});
