import {
  boardDocument,
  flowOf,
} from "../packages/engine/workflows/board.fixture.ts";
import { chain, expect, test } from "./agents-canvas.ts";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";

const DSL = flowOf(`
  PARAM topic : string
  STEP rooms : api_call
    OPERATION listRooms
  STEP many : conditional
    CONDITION steps.rooms.rooms.length > 3
    THEN review
  STEP draft : sampling
    PROMPT Announce {{params.topic}}
  STEP review : elicitation
    MESSAGE Post {{steps.draft}}?
    SCHEMA {"properties": {"approved": {"type": "boolean"}}}
  STEP post : api_call
    OPERATION postNote
    FOR_EACH {{steps.rooms.rooms}}
    AS room
    MAP room = {{room.id}}
    MAP text = {{steps.draft}}`);

test("workflows are picked, mended at their lines, and open on the canvas with their settings", async ({
  canvas,
  ui,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await canvas.open(
    { flow: chain() },
    { "board.json": boardDocument("https://board.example") },
  );
  await ui.button("Import workflows").click();
  await ui.dialog.getByLabel("OpenAPI documents").fill("board.json");
  await page.keyboard.press("Enter");
  await ui.dialog.locator("input[type=file]").setInputFiles({
    name: "board.flow",
    mimeType: "text/plain",
    buffer: Buffer.from(
      `\ufeff${DSL.replace("listRooms", "listRoom").replaceAll("\n", "\r\n")}`,
    ),
  });
  const findings = ui.dialog.getByRole("group", { name: "Findings" });
  await expect(findings).toContainText("near names: listRooms");
  const submit = ui.dialog.getByRole("button", { name: "Import", exact: true });
  await expect(submit).toBeDisabled();
  await expectAccessibleInBothThemes(page);
  await findings.getByRole("button", { name: "Line 7" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("s");
  await expect(findings).toContainText("1 agent (flow), calling 2 operations");
  await expect(submit).toBeDisabled();
  await ui.dialog.getByLabel("Replace flow").check();
  await submit.click();

  await expect(canvas.wire("review:out>post")).toHaveClass(/port-waits/);
  await canvas.node("review").click();
  await expect(
    canvas.inspector.getByLabel("Stop unless approved is a yes"),
  ).toBeChecked();
  await expectAccessibleInBothThemes(page);
  await canvas.node("draft").click();
  await canvas.inspector.getByRole("button", { name: "an image" }).click();
  await expect(
    canvas.inspector.getByLabel("Image 1", { exact: true }),
  ).toBeVisible();
  await canvas.node("post").click();
  await expect(canvas.inspector.getByLabel("Most items")).toHaveValue("500");
  await canvas.node("rooms").click();
  await expect(
    canvas.inspector.getByLabel("Of the output, keep only"),
  ).toHaveValue("rooms");
});
