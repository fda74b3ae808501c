import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, geneFiles, test } from "./fixtures/test.ts";

const SUITE = "arena/test.json";
const MARKUP = "<img src=x onerror=alert(1)>";

const pricing = (name: string) =>
  geneFiles(name, "export const express = ({ n }) => ({ total: n * 2 });", {
    inputSchema: {
      type: "object",
      properties: { code: { type: "string" }, n: { type: "number" } },
      required: ["n"],
    },
    outputSchema: { type: "object", properties: { total: { type: "number" } } },
  });

const paste = (page, text: string) =>
  page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.activeElement.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true }),
    );
  }, text);

test("cases are edited from the keyboard, in the document that the text shows", async ({
  ui,
  page,
  app,
}) => {
  const file = (...lines) =>
    `{"testCases": [\r\n${lines.map((line) => `  ${line}\r\n`).join("")}]}`;
  const one = (input, rest = '"expectedOutput": {"total": 2.0}') =>
    `{"input": {${input}}, ${rest}}`;
  const second = `{"name": "${MARKUP}", "input": {"code": "", "n": 2}, "expectedRefusal": true}`;
  await ui.open({
    ...pricing("g"),
    [SUITE]: file("// why", `${one('"n": 1')},`, second),
  });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const row = (place: number) =>
    ui.grid.getByRole("row").nth(place).getByRole("gridcell");
  await ui.command("Edit the shared suite");
  await expect(ui.grid).toBeFocused();
  await expect(row(1)).toHaveText(["", "absent", "1", "2", "exact", ""]);
  await expect(row(2)).toHaveText([MARKUP, '""', "2", "", "refusal", ""]);

  // An open cell follows its case when the file changes, and Escape takes back what it wrote.
  const original = app.read(SUITE);
  await press("Enter");
  app.write({ [SUITE]: original.replace("// why", `${one('"n": 9')},`) });
  await expect(row(1).nth(2)).toHaveText("9");
  await page.keyboard.type("mine");
  await expect(row(2).nth(1).locator("span")).toHaveText("mine");
  await press("Escape");
  await expect(ui.unsavedMarks).toHaveCount(0);
  app.write({ [SUITE]: original });
  await expect(row(1).nth(2)).toHaveText("1");
  await press("ArrowUp");

  // Saving takes what is in a cell that is still open.
  await page.keyboard.type("007");
  await ui.save();
  const first = one('"n": 1, "code": "007"');
  await expect
    .poll(() => app.read(SUITE))
    .toBe(file("// why", `${first},`, second));
  await press("Tab", "x", "Enter");
  await expect(ui.grid.getByRole("alert")).toContainText('"x" is not a number');
  await expectAccessibleInBothThemes(page);
  await press("Escape", "ArrowLeft", "Alt+n");
  await expect(row(1).nth(1)).toHaveText("null");
  await press("ControlOrMeta+z");
  await expect(ui.unsavedMarks).toHaveCount(0);

  await press("Alt+ArrowDown", "ControlOrMeta+d", "Shift+Enter");
  await ui.dialog.getByRole("radio", { name: "Subset" }).check();
  await ui.dialog.getByLabel("Tolerance").fill("2%");
  await expectAccessibleInBothThemes(page);
  await press("Enter");
  await expect(row(3)).toHaveText(["", "007", "1", "2", "subset", "2%"]);
  await expect(ui.grid).toBeFocused();
  await press("ControlOrMeta+Backspace");
  await ui.button("Undo").click();
  await ui.grid.press("ControlOrMeta+ArrowDown");
  await paste(page, "a\t1\t2\r\nb\tmany\t2\r\n");
  await expect(
    page.getByText('pasted row 2, column input.n: "many"'),
  ).toBeVisible();
  await paste(page, 'code\tn\ttotal\r\n"0\n8"\t1,5\t3\r\n');
  await ui.save();
  await expect
    .poll(() => app.read(SUITE))
    .toBe(
      file(
        `${second},`,
        "// why",
        `${first},`,
        `${one('"n": 1, "code": "007"', '"expectedSubset": {"total":2}, "relativeTolerance": 0.02')},`,
        '{ "input": { "code": "0\\n8", "n": 1.5 }, "expectedOutput": { "total": 3 } }',
      ),
    );

  // Between cells, a copy keeps an empty string, which a spreadsheet's would not.
  await press(
    "ControlOrMeta+ArrowUp",
    "ControlOrMeta+c",
    "ArrowDown",
    "ControlOrMeta+v",
  );
  await expect(row(2).nth(1)).toHaveText('""');
  await press("ArrowDown");
  await page.keyboard.type("half typed");
  await ui.command("Show the suite as text");
  await expect(ui.code).toContainText("half typed");
  await ui.type("x");
  await ui.button("Grid").click();
  await expect(page.getByText("the grid cannot show this text")).toBeVisible();
  await ui.type(" ");
  await press("Delete");
  await ui.button("Grid").click();
  app.write({ [SUITE]: file(second) });
  await expect(ui.button("Compare")).toBeVisible();
  await page.reload();
  await expect(ui.grid).toContainText("half typed");
});

test("a shared suite starts from rivals in conflict, and takes a spreadsheet of 5,000 rows", async ({
  ui,
  page,
  app,
}) => {
  const own = (total) => ({
    testCases: [
      { input: { code: MARKUP, n: 1 }, expectedOutput: { total } },
      { input: { n: 2 }, expectedOutput: { total: 4 } },
    ],
  });
  await ui.open({
    ...pricing("g"),
    ...pricing("h"),
    "genes/g/testsuite.json": own(2),
    "genes/h/testsuite.json": own(3),
  });
  await page.setViewportSize({ width: 1024, height: 700 });
  await ui.goTo("Arena");
  await ui.button("Start a shared suite").click();
  await expect(ui.dialog).toContainText(MARKUP);
  await expect(ui.button("Start the suite")).toBeDisabled();
  await expectAccessibleInBothThemes(page);
  await ui.button("Prefer g").click();
  await ui.button("Start the suite").click();
  await expect(ui.grid.getByRole("rowheader")).toHaveCount(2);
  expect(JSON.parse(app.read(SUITE))).toEqual(own(2));

  await ui.command("Edit the own suite of g");
  const rows = Array.from(
    { length: 5000 },
    (_, n) => `00${n};${n},5;${2 * n + 1}`,
  );
  const csv = (last) =>
    ["\ufeffSKU;n;Sum", ";2;4", `"${MARKUP}";1;7`, ...rows, last].join("\r\n");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "prices.csv"));
    return transfer;
  }, csv("z;many;1"));
  await page
    .getByRole("grid", { name: /testsuite/ })
    .dispatchEvent("drop", { dataTransfer });
  await ui.dialog.getByLabel("What SKU fills").selectOption("input.code");
  await ui.dialog.getByLabel("What Sum fills").selectOption("expected.total");
  await expect(ui.dialog).toContainText(
    'row 5004, column "n": "many" is not a number',
  );
  await expect(ui.button("Import")).toBeDisabled();
  await ui.dialog.locator("input[type=file]").setInputFiles({
    name: "prices.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(csv("")),
  });
  await expect(ui.dialog).toContainText(
    "5,000 new, 1 duplicate to leave out, 1 conflict",
  );
  await expectAccessibleInBothThemes(page);
  await ui.dialog.getByRole("radio", { name: /row 3/ }).check();
  await ui.button("Import").click();

  await expect(ui.pane("Editor")).toContainText("5,002 cases");
  expect(await ui.grid.getByRole("row").count()).toBeLessThan(50);
  await ui.grid.press("ControlOrMeta+f");
  await page.keyboard.type("004999");
  await expect(ui.grid.getByRole("row").nth(1)).toHaveText(
    /^50020049994999.59999/,
  );
  expect(JSON.parse(app.read("genes/g/testsuite.json")).testCases[0]).toEqual(
    own(7).testCases[0],
  );
});
