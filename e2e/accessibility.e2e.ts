import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, test } from "./fixtures/test.ts";

test("axe finds nothing on either screen or in a dialog, in either theme", async ({
  ui,
  page,
}) => {
  await ui.open();
  await expect(ui.list("Tests")).toBeVisible();
  await expect(ui.code).toContainText("express");
  await ui.run();
  await expect(ui.output).toBeVisible();
  await expectAccessibleInBothThemes(page);

  await ui.button("Save as a case").click();
  await expect(ui.dialog.locator(".view-lines")).toContainText("hello-world");
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press("Escape");

  await ui.goTo("Arena");
  await ui.grid.getByRole("gridcell", { name: "wrong" }).first().click();
  await expect(page.getByRole("group", { name: "Got" })).toBeVisible();
  await expectAccessibleInBothThemes(page);

  await page.keyboard.press("ControlOrMeta+k");
  await expect(ui.dialog).toBeVisible();
  await expectAccessibleInBothThemes(page);
});

test("the keyboard alone finds a gene, leaves the editor and changes screens", async ({
  ui,
  page,
}) => {
  await ui.open();
  await ui.command("slug-unicode");
  await expect(ui.code).toContainText("SPELLINGS");
  await ui.list("Genes").focus();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  const editor = page.getByRole("textbox", {
    name: "genes/slug-latin/index.ts",
  });
  await expect(editor).toBeFocused();

  await page.keyboard.press("ControlOrMeta+k");
  await expect(ui.dialog.getByRole("combobox")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(editor).toBeFocused();

  await expect(ui.list("Tests")).toBeVisible();
  await page.keyboard.press("F6");
  await expect(ui.list("Tests")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await expect(ui.pane("Case")).toContainText("Difference at /slug");
  await page.keyboard.press("ControlOrMeta+2");
  await expect(ui.ranking).toBeVisible();
});

test("a chosen theme wins over the system's, and is remembered", async ({
  ui,
  page,
}) => {
  await page.emulateMedia({ colorScheme: "light" });
  await ui.open();
  await ui.command("Theme: dark");
  await page.reload();
  await expect(ui.editor).toHaveClass(/vs-dark/);
});

test("at 1024 by 700 the main controls of both screens are in view", async ({
  ui,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await ui.open();
  for (const part of [
    ui.button("Run"),
    ui.button("More actions"),
    ui.tab("Runs"),
    ui.pane("Run"),
  ])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await ui.goTo("Arena");
  for (const part of [
    ui.button("Run Arena"),
    ui.ranking,
    ui.grid.getByRole("columnheader").last(),
  ])
    await expect(part).toBeInViewport({ ratio: 0.99 });
});

test("a pane is resized with the arrow keys, and keeps its size", async ({
  ui,
  page,
}) => {
  await ui.open();
  const width = async () =>
    Math.round((await ui.pane("Gene list").boundingBox()).width);
  const before = await width();
  await page
    .getByRole("separator", { name: "Resize the gene list" })
    .press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before);
  await page.reload();
  await expect.poll(width).toBeGreaterThan(before);
});
