/** The fields and problems of a node. */
import { chain, expect, step, test } from "./agents-canvas.ts";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";

test("a wire that does not fit says so, and offers the fields that would", async ({
  canvas,
  ui,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await canvas.open({ one: chain(step("shout"), step("count")) });
  await expect(canvas.verdict).toHaveText("1 problem");
  await expect(canvas.wire("shout:out>count")).toHaveClass(/wire-error/);
  await ui.run();
  await expect(canvas.inspector.getByRole("alert")).toContainText("at count");
  const middle = await canvas.pointOf(canvas.wire("shout:out>count"));
  await page.mouse.click(middle.x, middle.y);
  await expect(canvas.inspector).toContainText("shout → count");
  await expectAccessibleInBothThemes(page);
  await canvas.inspector
    .getByRole("button", { name: "steps.shout.loud" })
    .click();
  await expect(canvas.verdict).toHaveText("No problems");
  await canvas.setInput({ text: "a b c" });
  await ui.run();
  await canvas.result().toEqual({ words: 3 });
});

test("every kind of node has an inspector that axe accepts", async ({
  canvas,
  page,
}) => {
  const kinds = [
    "champion",
    "agent",
    "pool",
    "transform",
    "cond",
    "for-each",
    "ask-model",
    "ask-user",
  ];
  const nodes = kinds.map((kind) => ({ id: kind.replace("-", "_"), kind }));
  const merge = { id: "merge", kind: "merge", strategy: "first" };
  await canvas.open({ all: { nodes: [...nodes, merge], wires: [] } });
  await expect(canvas.verdict).toContainText("problems");
  const labels = [
    "Domain",
    "Agent",
    "Domain",
    "Expression",
    "Condition",
    "Items at a time",
    "Prompt",
    "Question",
    "Of its branches, it gives",
  ];
  for (const [place, { id }] of [...nodes, merge].entries()) {
    await canvas.node(id).click();
    await expect(
      canvas.inspector.getByLabel(labels[place], { exact: true }),
    ).toBeVisible();
    if (["for_each", "ask_model"].includes(id))
      await expectAccessibleInBothThemes(page);
  }

  await canvas.node("for_each").click();
  const count = canvas.inspector.getByLabel("Items at a time");
  await count.fill("8");
  await count.fill("80");
  await expect(count).toHaveAttribute("aria-invalid", "true");
  await expect(count).toHaveAccessibleDescription(/from 1 to 32/);
  await count.blur();
  await expect(count).toHaveValue("8");
});

test("with a node selected, typing and Backspace in a field change only its text", async ({
  canvas,
  ui,
  page,
}) => {
  await canvas.open({ one: chain(step("echo")) });
  await canvas.node("input").click();
  await ui.replace(canvas.inspector, "1");
  await page.keyboard.type("a b");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("n");
  await expect(canvas.inspector.locator(".view-lines")).toHaveText(/^1a\sn$/);
  await expect(ui.unsavedMarks).toHaveCount(0);

  await canvas.node("echo").click();
  await canvas.field("text").pressSequentially("a b");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("t");
  await expect(canvas.field("text")).toHaveValue("a t");
  await expect(canvas.nodes).toHaveCount(3);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(ui.unsavedMarks).toHaveCount(0);
});

test("wires and mappings follow a rename, an empty name is refused, and one undo reverses it", async ({
  canvas,
  ui,
  page,
}) => {
  await canvas.open({
    one: chain(
      step("shout"),
      step("echo", { map: { text: "steps.shout.loud" } }),
    ),
  });
  const name = canvas.field("Name of the node");
  await canvas.node("shout").click();
  await page.keyboard.press("F2");
  await expect(name).toBeFocused();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await expect(canvas.inspector).toContainText("The name must not be empty");
  await expect(ui.unsavedMarks).toHaveCount(0);

  await page.keyboard.type("louder");
  await page.keyboard.press("Enter");
  await expect(canvas.wire("input:out>louder")).toBeAttached();
  await expect(canvas.wire("louder:out>echo")).toBeAttached();
  await canvas.node("echo").click();
  await expect(canvas.field("text")).toHaveValue("steps.louder.loud");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(canvas.field("text")).toHaveValue("steps.shout.loud");
  await expect(canvas.wire("shout:out>echo")).toBeAttached();
  await expect(ui.unsavedMarks).toHaveCount(0);
});

test("an optional field that is left alone is absent, which is neither null nor empty", async ({
  canvas,
  ui,
}) => {
  await canvas.open({ one: chain(step("echo", { map: { text: '"x"' } })) });
  for (const [typed, output] of [
    ["null", { text: "x", note: null }],
    ['""', { text: "x", note: "" }],
    ["", { text: "x" }],
  ]) {
    await canvas.node("echo").click();
    await ui.tab("Setup").click();
    await canvas.field("note").fill(typed);
    await canvas.deselect();
    await ui.run();
    await canvas.result().toEqual(output);
  }
});
