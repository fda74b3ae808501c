import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { registryOf } from "../packages/engine/npm/registry.fixture.ts";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, test } from "./fixtures/test.ts";

const PACKAGES = {
  shout: {
    files: {
      "index.js": "exports.shout = (text) => text.toUpperCase();",
      "index.d.ts": "export function shout(text: string): string;",
    },
  },
  whisper: {
    files: { "index.js": "module.exports = (s) => s.toLowerCase();" },
  },
};

test("a function, a package and a skill become genes, and a missing import is added", async ({
  app,
  ui,
  page,
}) => {
  const registry = createServer(registryOf(PACKAGES)).unref();
  await once(registry.listen(0, "127.0.0.1"), "listening");
  process.env.npm_config_registry = `http://127.0.0.1:${registry.address().port}`;
  process.env.npm_config_cache = join(app.home, "npm");
  await ui.open({
    "src/shop.ts": `/** What an order costs. */
export function totalPrice(prices: number[], discount = 0): number {
  return prices.reduce((sum, price) => sum + price, 0) - discount;
}
export const lookUp = (table: Map<string, number>) => table.size;`,
    ".claude/skills/tidy/SKILL.md":
      "---\nname: tidy\ndescription: <b>Tidy</b> CSV\n---\nTidy it.",
  });
  const option = (name) => ui.dialog.getByRole("option", { name });
  const heading = page.getByRole("heading", { level: 1 });

  await ui.button("Import code").click();
  await option("lookUp").click();
  await expect(ui.dialog.getByRole("alert")).toContainText("Map");
  await page.keyboard.press("ArrowUp");
  await expect(ui.dialog.getByLabel("Name", { exact: true })).toHaveValue(
    "total-price",
  );
  await expect(
    ui.dialog.getByRole("group", { name: "Input schema" }),
  ).toContainText("discount");
  await expectAccessibleInBothThemes(page);
  await ui.dialog
    .getByLabel("Input of the first case")
    .fill('{"prices":[2,3]}');
  await page.keyboard.press("Enter");
  await expect(heading).toHaveText("total-price");
  expect(app.read("genes/total-price/testsuite.json")).toContain('"result": 5');

  await ui.command("Import a function");
  await ui.tab("npm package").click();
  await ui.dialog.getByLabel("Name of a package").fill("shout");
  await page.keyboard.press("Enter");
  await ui.button("Add shout").click();
  await option("shout").click();
  await ui.dialog.getByLabel("Domain").fill("text.case");
  await ui.button("Import").click();
  await expect(heading).toHaveText("shout");

  await ui.setCode(`import whisper from "whisper";
export const express = ({ text }: { text: string }) => whisper(text);`);
  await ui.save();
  await ui.button("Add whisper").click();
  await expect(ui.button(/whisper/)).toHaveCount(0);
  await ui.setInput({ text: "HUSH" });
  await ui.run();
  await expect(ui.output).toContainText('"hush"');

  await ui.button("Import a gene").click();
  await ui.tab("Skill").click();
  await option("<b>Tidy</b> CSV").click();
  await ui.dialog.getByLabel("Domain").fill("csv");
  await ui.button("Import").click();
  await expect(heading).toHaveText("tidy");
});
