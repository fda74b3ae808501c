import { existsSync } from "node:fs";
import { join } from "node:path";
import { needsBrowser } from "./fixtures/packed-app.ts";
import { CONNECTION_ERRORS, expect, geneFiles, test } from "./fixtures/test.ts";

test("the first launch opens the sample, ranked, with a gene ready to run", async ({
  ui,
}) => {
  await ui.open();
  await expect(ui.gene("slug-unicode")).toContainText("#1");
  await expect(ui.code).toContainText("export function express");
  await ui.run();
  await expect(ui.output).toContainText('"slug": "hello-world"');
  await expect(ui.pane("Run")).toContainText("matches the schema");
});

test("the token leaves the address, and a reload keeps the user's place", async ({
  ui,
  page,
}) => {
  await ui.open();
  expect(page.url()).not.toContain("token");
  await ui.openGene("slug-latin");
  await ui.tab("phenotype.json").click();
  await page.reload();
  await expect(ui.editor).toHaveAttribute(
    "data-uri",
    /slug-latin\/phenotype\.json$/,
  );
});

test.describe(() => {
  test.use({ expectedErrors: CONNECTION_ERRORS });

  test("without the token the page says what to do, and then takes it", async ({
    app,
    ui,
    page,
  }) => {
    const url = await app.serve();
    await page.goto(new URL(url).origin);
    await expect(page.getByRole("alert")).toContainText(
      "does not have the token",
    );
    await page.goto(url);
    await ui.settled();
    expect(page.url()).not.toContain("token");
  });
});

test("an empty project says what to do on both screens", async ({
  ui,
  page,
}) => {
  await ui.open({});
  await expect(page.getByText("No genes yet")).toBeVisible();
  await ui.goTo("Arena");
  await expect(page.getByText("Nothing to rank yet")).toBeVisible();
  await ui.button("New gene").click();
  await ui.dialog.getByLabel("Name").fill("first");
  await page.keyboard.press("Enter");
  await expect(ui.code).toContainText("export function express");
  await expect(ui.gene("first")).toContainText("#1");
});

test("projects are created, and opened from the recent ones and by browsing", async ({
  app,
  ui,
  page,
}) => {
  needsBrowser();
  await ui.open();
  await ui.type("// kept\n");
  await ui.command("New project");
  await ui.dialog.getByLabel("Name").fill("my project");
  await ui.button("Create").click();
  await expect(ui.gene("hello-world")).toBeVisible();
  expect(existsSync(join(app.home, "my project/rotifer.json"))).toBe(true);

  await ui.button("Project: my project").click();
  await page.getByRole("menuitem", { name: /^sample / }).click();
  await expect(ui.code).toContainText("// kept");

  await page.keyboard.press("ControlOrMeta+o");
  await ui.button("Open").click();
  await expect(ui.dialog.getByRole("alert")).toContainText(
    /there is no rotifer.json.*choose New project/,
  );
  await ui.list("Folders").getByText("my project").click();
  await ui.button("Open").click();
  await expect(ui.gene("hello-world")).toBeVisible();

  await ui.command("New project");
  await ui.dialog.getByLabel("Start with").selectOption("No genes");
  await ui.button("Create").click();
  await expect(page.getByText("No genes yet")).toBeVisible();
});

test("a project file that breaks is reported until it is mended", async ({
  app,
  ui,
  page,
}) => {
  await ui.open(geneFiles("echo", "export const express = (input) => input;"));
  await ui.openGene("echo");
  const alert = page
    .getByRole("alert")
    .filter({ hasText: "rotifer.json is not valid JSON" });
  app.write({ "rotifer.json": "{" });
  await expect(alert.first()).toBeVisible();
  await expect(ui.code).toContainText("express");
  app.write({ "rotifer.json": {} });
  await expect(alert).toHaveCount(0);
  await ui.settled();
});
