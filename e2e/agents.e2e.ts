/** Building an agent, with the pointer and with the keys. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { fileURLToPath } from "node:url";
import { chain, expect, step, test } from "./agents-canvas.ts";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";

const SERVER = fileURLToPath(
  new URL("../dist/cli/rotifer-mcp.js", import.meta.url),
);

const wiresOf = (text: string) =>
  JSON.parse(text)
    .wires.map(({ from, port = "out", to }) => `${from}:${port}>${to}`)
    .sort();

test("an agent with a parallel part, a condition and a fallback is built by dragging, runs, reopens the same, and serves as a tool", async ({
  canvas,
  ui,
  page,
  app,
}) => {
  await canvas.open({});
  await ui.button("New agent").click();
  await ui.dialog.getByRole("textbox", { name: "Name" }).fill("notes");
  await page.keyboard.press("Enter");

  // The first step goes between the ends, even if it misses their wire.
  const start = await canvas.pointOf(canvas.node("input"));
  await canvas.drag(canvas.item("Parallel"), {
    x: start.x + 150,
    y: start.y - 80,
  });
  await canvas.fit();
  await canvas.drag(canvas.item("shout"), canvas.node("step"));
  await canvas.drag(canvas.item("count"), canvas.node("step_2"));
  await canvas.drag(canvas.item("Condition"), canvas.wire("merge:out>output"));
  await canvas.field("Condition").pressSequentially("input.wo");
  await expect(ui.list("Completions")).toContainText("input.wordsinteger");
  await page.keyboard.press("Enter");
  await page.keyboard.type(" > 1");
  await canvas.fit();
  await canvas.drag(canvas.item("flaky"), canvas.wire("condition:true>output"));
  await canvas.fit();

  const flaky = await canvas.pointOf(canvas.node("flaky"));
  await canvas.drag(canvas.item("echo"), { x: flaky.x + 40, y: flaky.y + 110 });
  await canvas.drag(canvas.port("flaky", "failure"), canvas.node("echo"));
  await canvas.drag(
    canvas.port("echo"),
    canvas.node("output").locator(".target"),
  );
  await canvas.drag(canvas.port("condition", "false"), canvas.node("output"));
  await canvas.node("echo").click();
  await canvas.field("text").fill("steps.shout.loud");
  await expect(canvas.verdict).toHaveText("No problems");

  await canvas.setInput({ text: "two words" });
  await ui.button("Run").click();
  await canvas.result().toEqual({ text: "TWO WORDS" });
  await expect(canvas.node("shout")).toContainText(/ms · .* fuel/);
  await expect(canvas.node("condition")).toContainText("took true");
  await expect(canvas.node("flaky")).toContainText("failed, and was caught");
  await expectAccessibleInBothThemes(page);
  const saved = app.read("agents/notes.json");
  expect(wiresOf(saved)).toEqual([
    "condition:false>output",
    "condition:true>flaky",
    "count:out>merge",
    "echo:out>output",
    "flaky:failure>echo",
    "flaky:out>output",
    "input:out>count",
    "input:out>shout",
    "merge:out>condition",
    "shout:out>merge",
  ]);

  const drawing = () =>
    canvas.graph
      .locator(".react-flow__node, .react-flow__edge")
      .evaluateAll((all) =>
        all.map(({ dataset, style }) => dataset.id + style.transform).sort(),
      );
  const drawn = await drawing();
  await page.goto("about:blank");
  await app.server.kill();
  await page.goto(await app.serve());
  await ui.goTo("Agents");
  await expect.poll(drawing).toEqual(drawn);
  await expect(canvas.inspector).toContainText("two words");
  await ui.run();
  await canvas.result().toEqual({ text: "TWO WORDS" });
  await canvas.setInput({ text: "one" });
  await ui.run();
  await canvas.result().toEqual({ loud: "ONE", words: 1 });
  await expect(canvas.node("flaky")).toContainText("skipped");
  expect(app.read("agents/notes.json")).toBe(saved);

  await ui.button("Offer as a tool").click();
  await expect(ui.button("Offered as a tool")).toBeVisible();
  const client = new Client({ name: "test-ide", version: "1.0.0" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [SERVER, "--project", app.root],
      env: { HOME: app.home, USERPROFILE: app.home },
    }),
  );
  try {
    const { tools } = await client.listTools();
    expect(
      tools.find(({ name }) => name === "agent_notes").inputSchema,
    ).toMatchObject({ required: ["text"] });
    const result = await client.callTool({
      name: "agent_notes",
      arguments: { text: "two words" },
    });
    // The output may be anything, and MCP wants an object.
    expect(result.structuredContent).toEqual({ result: { text: "TWO WORDS" } });
  } finally {
    await client.close();
  }
  await expect(page.getByRole("group", { name: "Latest runs" })).toContainText(
    "test-ide",
  );
});

test("an agent is built, wired, copied and tidied with the keys alone", async ({
  canvas,
  ui,
  page,
  app,
}) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const add = async (name: string) => {
    await expect(canvas.graph).toBeFocused();
    await press("n");
    await expect(page.getByRole("searchbox")).toBeFocused();
    await page.keyboard.type(name);
    await press("Enter");
    await expect(canvas.graph).toBeFocused();
  };
  await canvas.open({ keys: chain() });
  await expect(canvas.nodes).toHaveCount(2);
  await press("F6", "F6", "F6");
  await add("shout");
  await add("count");
  await expect(canvas.node("count")).toContainText("needs text");
  await press("Enter");
  await expect(canvas.field("text")).toBeFocused();
  await page.keyboard.type("lou");
  await press("Enter", "Escape");
  await expect(canvas.graph).toBeFocused();
  await expect(canvas.verdict).toHaveText("No problems");

  await press("Shift+ArrowLeft", "ControlOrMeta+c", "ControlOrMeta+v");
  await expect(canvas.wire("shout_2:out>count_2")).toBeAttached();
  await press("ControlOrMeta+z");
  await expect(canvas.nodes).toHaveCount(4);
  await press("ControlOrMeta+Shift+z", "Escape", "ArrowRight");
  await ui.button("Its output: wire to").press("Enter");
  await page.getByRole("menuitem", { name: "shout_2" }).press("Enter");
  await expect(canvas.wire("input:out>shout_2")).toBeAttached();
  await ui.button("Delete the wire to shout").press("Enter");
  await expect(canvas.graph).toBeFocused();
  const before = await canvas.node("input").getAttribute("style");
  await press("ControlOrMeta+ArrowDown");
  await expect(canvas.node("input")).not.toHaveAttribute("style", before);
  await press("t", "ControlOrMeta+s");
  await expect(ui.unsavedMarks).toHaveCount(0);
  expect(wiresOf(app.read("agents/keys.json"))).toEqual([
    "count:out>output",
    "input:out>shout_2",
    "shout:out>count",
    "shout_2:out>count_2",
  ]);
  await press("ControlOrMeta+a", "Delete");
  await expect(canvas.nodes).toHaveCount(0);
  await expectAccessibleInBothThemes(page);
});

test("the pointer selects many, moves them as one edit, and moves or drops a wire", async ({
  canvas,
  ui,
  page,
}) => {
  await canvas.open({ one: chain(step("echo"), step("shout")) });
  await expect(canvas.verdict).toBeVisible();
  const [echo, shout] = [
    await canvas.pointOf(canvas.node("echo")),
    await canvas.pointOf(canvas.node("shout")),
  ];
  await canvas.drag(
    { x: echo.x, y: echo.y - 100 },
    { x: shout.x, y: shout.y + 100 },
  );
  await expect(canvas.inspector).toContainText("2 nodes selected");
  await canvas.drag(echo, { x: echo.x, y: echo.y + 160 });
  expect((await canvas.pointOf(canvas.node("shout"))).y).toBeGreaterThan(
    shout.y + 100,
  );
  await ui.button("Undo").click();
  await expect.poll(() => canvas.pointOf(canvas.node("shout"))).toEqual(shout);
  await expect(ui.unsavedMarks).toHaveCount(0);

  await canvas.deselect();
  await canvas.drag(canvas.port("shout"), canvas.node("echo"));
  await expect(page.getByText("That wire would make a cycle")).toBeVisible();
  const end = (id: string) =>
    canvas.wire(id).locator(".react-flow__edgeupdater-target");
  const grip = async (id: string) => {
    const { x, y } = await canvas.pointOf(end(id));
    return { x: x - 4, y };
  };
  await canvas.drag(await grip("input:out>echo"), canvas.node("shout"));
  await expect(canvas.wire("input:out>shout")).toBeAttached();
  await canvas.drag(await grip("shout:out>output"), {
    x: shout.x,
    y: shout.y + 200,
  });
  await expect(canvas.wires).toHaveCount(2);

  await canvas.drag(canvas.port("shout"), { x: shout.x, y: shout.y + 200 });
  await expect(page.getByPlaceholder("Add after shout")).toBeFocused();
  await canvas.item("Transform").click();
  await expect(canvas.wire("shout:out>transform")).toBeAttached();
});
