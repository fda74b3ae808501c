import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { forward } from "./fixtures/server.ts";
import { CONNECTION_ERRORS, expect, geneFiles, test } from "./fixtures/test.ts";

const PATH = "genes/one/index.ts";
const SOURCE = "export const express = () => 1;\n";
const PROJECT = geneFiles("one", SOURCE);

/** The drafts that the engine holds, as the names of their files. */
function draftsIn(home: string) {
  const folder = join(home, ".rotifer/drafts");
  return existsSync(folder)
    ? readdirSync(folder, { recursive: true }).filter((name) =>
        name.endsWith(".json"),
      )
    : [];
}

test("an edit that is typed and taken back leaves the file clean", async ({
  app,
  ui,
  page,
}) => {
  await ui.open(PROJECT);
  await ui.type(";");
  await expect(ui.unsavedMarks).toHaveCount(2);
  await expect.poll(() => draftsIn(app.home)).toHaveLength(1);
  await page.keyboard.press("Backspace");
  await expect(ui.unsavedMarks).toHaveCount(0);
  await expect.poll(() => draftsIn(app.home)).toHaveLength(0);
  expect(app.read(PATH)).toBe(SOURCE);
});

test("a file keeps its CRLF endings and its byte-order mark", async ({
  app,
  ui,
}) => {
  const source = "\ufeff// first\r\nexport const express = () => 1;\r\n";
  await ui.open(geneFiles("one", source));
  await ui.type("// new\n");
  await ui.save();
  await expect
    .poll(() => app.read(PATH))
    .toBe(source.replace("// first", "// new\r\n// first"));
  await expect(ui.unsavedMarks).toHaveCount(0);
});

test("unsaved edits survive a reload", async ({ app, ui, page }) => {
  await ui.open(PROJECT);
  await ui.type("// draft\n");
  await page.reload();
  await expect(ui.code).toContainText("// draft");
  await expect(ui.button("1 unsaved file")).toBeVisible();
  expect(app.read(PATH)).toBe(SOURCE);
});

test("a change on disk reloads a clean file", async ({ app, ui }) => {
  await ui.open(PROJECT);
  await expect(ui.code).toContainText("=> 1");
  app.write({ [PATH]: "export const express = () => 2;\n" });
  await expect(ui.code).toContainText("=> 2");
  await expect(ui.unsavedMarks).toHaveCount(0);
});

test("a change on disk under unsaved edits is compared, and never overwritten unasked", async ({
  app,
  ui,
  page,
}) => {
  await ui.open(PROJECT);
  await ui.type("// mine\n");
  app.write({ [PATH]: `// theirs\n${SOURCE}` });
  await expect(ui.button("Compare")).toBeVisible();
  await ui.save();
  await expect(ui.pane("Notifications")).toContainText("has changed on disk");
  expect(app.read(PATH)).toContain("// theirs");

  await ui.button("Compare").click();
  await expect(ui.dialog).toContainText("// theirs");
  await expect(ui.dialog).toContainText("// mine");
  await ui.button("Save my edits").click();
  await expect.poll(() => app.read(PATH)).toBe(`// mine\n${SOURCE}`);

  await ui.type("// second\n");
  app.write({ [PATH]: `// theirs again\n${SOURCE}` });
  await ui.button("Compare").click();
  await ui.button("Use the one on disk").click();
  await expect(ui.code).toContainText("// theirs again");
  await expect(ui.unsavedMarks).toHaveCount(0);
  await ui.code.click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(ui.code).toContainText("// second");
});

test("a file deleted under unsaved edits can be saved again", async ({
  app,
  ui,
}) => {
  await ui.open(PROJECT);
  await ui.type("// mine\n");
  rmSync(join(app.root, PATH));
  await ui.button("Save it again").click();
  await expect(ui.unsavedMarks).toHaveCount(0);
  expect(app.read(PATH)).toBe(`// mine\n${SOURCE}`);
});

test("unsaved edits stay in view when their gene's folder is deleted, and bring all of it back", async ({
  app,
  ui,
  page,
}) => {
  await ui.open(PROJECT);
  await ui.type("// mine\n");
  await expect.poll(() => draftsIn(app.home)).toHaveLength(1);
  rmSync(join(app.root, PATH, ".."), { recursive: true });
  await expect(ui.list("Genes").getByRole("option")).toHaveCount(0);
  await expect(ui.code).toContainText("// mine");
  await page.reload();
  await ui.button("1 unsaved file").click();
  await ui.button("Save it again").click();
  await expect(ui.list("Genes").getByRole("option")).toHaveCount(1);
  await expect(ui.unsavedMarks).toHaveCount(0);
  expect(app.read(PATH)).toBe(`// mine\n${SOURCE}`);

  await ui.type("// more\n");
  rmSync(join(app.root, PATH, ".."), { recursive: true });
  await ui.button("Discard my edits").click();
  await expect(page.getByText("No genes yet")).toBeVisible();
});

test.describe(() => {
  test.use({ expectedErrors: CONNECTION_ERRORS });

  test("edits made while the connection is lost are kept, and the window catches up", async ({
    app,
    ui,
    page,
  }) => {
    const tunnel = await forward(await app.serve(PROJECT));
    try {
      await page.goto(tunnel.url);
      await expect(ui.code).toContainText("express");
      tunnel.cut();
      await expect(page.getByRole("contentinfo")).toContainText(
        "Not connected",
      );
      await expect(page.getByRole("contentinfo")).toContainText(
        "Ranking is out of date",
      );
      await ui.type("// offline\n");
      await ui.command("Delete one");
      await expect(ui.pane("Notifications")).toContainText("connection");
      await expect(ui.code).toContainText("// offline");
      app.write(geneFiles("two", SOURCE));
      tunnel.mend();
      await expect(ui.gene("two")).toContainText("#");
      await expect.poll(() => draftsIn(app.home)).toHaveLength(1);
      await ui.save();
      await expect.poll(() => app.read(PATH)).toBe(`// offline\n${SOURCE}`);
    } finally {
      tunnel.close();
    }
  });

  test("edits made after the server ended reach the next one on its port", async ({
    app,
    ui,
    page,
  }) => {
    const source = `${SOURCE}export const wrong: string = 1;\n`;
    await ui.open(geneFiles("one", source));
    // Once it underlines, the editor has all of its parts that it will ask for.
    await expect(ui.editor.locator(".squiggly-error")).toBeVisible();
    await expect.poll(() => page.workers().length).toBe(3);
    await Promise.all(
      page.workers().map((worker) => worker.evaluate(() => true)),
    );
    await app.server.kill();
    await expect(page.getByRole("contentinfo")).toContainText("Not connected");
    await ui.type("// offline\n");
    await page.goto(
      await app.serve({}, ["--port", new URL(app.server.url).port]),
    );
    await ui.settled();
    await ui.save();
    await expect.poll(() => app.read(PATH)).toBe(`// offline\n${source}`);
  });

  test("a draft outlives a crash, and meets what changed meanwhile", async ({
    app,
    ui,
    page,
  }) => {
    await ui.open(PROJECT);
    await ui.type(";");
    await expect.poll(() => draftsIn(app.home)).toHaveLength(1);
    await page.goto("about:blank");
    await app.server.kill();
    await ui.open(geneFiles("one", `// theirs\n${SOURCE}`));
    await expect(ui.code).toContainText(";export const");
    await expect(ui.button("Compare")).toBeVisible();
  });
});
