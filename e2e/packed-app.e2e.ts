/** What only the packed app does. */
import { execSync } from "node:child_process";
import { join } from "node:path";
import { test } from "./fixtures/ide.ts";
import { electronOf, PACKED_APP } from "./fixtures/packed-app.ts";
import { expect, geneFiles } from "./fixtures/test.ts";

test.skip(!PACKED_APP, "ROTIFER_TEST_APP names no packed app.");

const DOUBLE = geneFiles("double", "export const express = (n) => n * 2;");

test("the page has no Node and opens no window, and the menu reaches it", async ({
  ui,
  page,
}) => {
  await ui.open(DOUBLE);
  expect(
    await page.evaluate(() => [
      location.origin,
      typeof require,
      typeof process,
      window.open("about:blank"),
    ]),
  ).toEqual(["app://workbench", "undefined", "undefined", null]);
  await electronOf(page).evaluate(({ Menu }) =>
    Menu.getApplicationMenu()
      .items.flatMap(({ submenu }) => submenu?.items ?? [])
      .find(({ label }) => label === "Connect")
      .click(),
  );
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Connect");
});

test("an IDE that the app connects runs a gene", async ({ ui, app, ide }) => {
  await ui.open(DOUBLE);
  await ui.goTo("Connect");
  await ui.button("Connect Cursor…").click();
  await ui.dialog.getByRole("button", { name: "Connect" }).click();
  await expect(ui.dialog).toContainText("Connected.");
  const config = JSON.parse(app.read("../.cursor/mcp.json"));
  const client = await ide(config.mcpServers.rotifer);
  const result = await client.call("run_gene", {
    gene_name: "double",
    input: 21,
  });
  expect(result.structuredContent.output).toBe(42);
});

test("the app's command runs a gene", async ({ ui, page, app }) => {
  await ui.open(DOUBLE);
  const resources = await electronOf(page).evaluate(
    () => process.resourcesPath,
  );
  const name = process.platform === "win32" ? "rotifer.cmd" : "rotifer";
  const output = execSync(
    `"${join(resources, "bin", name)}" run double --input 21 --json`,
    {
      cwd: app.root,
      env: { ...process.env, HOME: app.home, USERPROFILE: app.home },
    },
  );
  expect(JSON.parse(output).output).toBe(42);
});
