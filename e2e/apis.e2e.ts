import { chain, expect, test } from "./agents-canvas.ts";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";

const PATHS = {
  "/trace": {
    trace: { operationId: "trace", summary: "<b>Trace</b>", tags: ["Admin"] },
  },
  ...Object.fromEntries(
    Array.from({ length: 1000 }, (_, n) => [
      `/notebooks/current/notes/n${n}`,
      {
        get: {
          operationId: `getNote${n}`,
          summary: `Read note ${n}`,
          tags: ["Notes"],
        },
      },
    ]),
  ),
};

test("a document is added, and its operations are searched, dragged and typed onto the canvas", async ({
  canvas,
  ui,
  page,
}) => {
  const document = {
    openapi: "3.1.0",
    info: { title: "Notes" },
    servers: [{ url: "https://notes.example" }],
    paths: PATHS,
  };
  await canvas.open(
    { reader: chain() },
    { "api.json": document, "old.json": { swagger: "2.0" } },
  );
  await ui.button("API operations").click();
  await expect(ui.button("Add an API…")).toBeFocused();
  await expectAccessibleInBothThemes(page);
  await ui.button("Add an API…").click();
  const source = ui.dialog.getByLabel("OpenAPI document");
  await source.fill("old.json");
  await source.press("Enter");
  await expect(ui.dialog.getByRole("alert")).toContainText("Swagger 2");
  await expectAccessibleInBothThemes(page);
  await source.fill("api.json");
  await source.press("Enter");

  const options = ui.list("Operations to add").getByRole("option");
  await expect(options.first()).toContainText("<b>Trace</b>Cannot be imported");
  expect(await options.count()).toBeLessThan(50);
  await expect(page.getByLabel("Search for an operation to add")).toBeFocused();
  await page.keyboard.type("note 999");
  await expect(options).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(canvas.node("read_note_999")).toContainText("notes-get-note999");

  await page.getByLabel("Search for an operation to add").fill("");
  await canvas.drag(options.nth(1), canvas.wires.first());
  await expect(canvas.node("read_note_0")).toContainText("notes-get-note0");
  await expect(canvas.wires).toHaveCount(3);
  await expectAccessibleInBothThemes(page);

  await ui.button("Back to the nodes").click();
  await expect(page.getByLabel("Search for a node to add")).toBeFocused();
});
