import { expect, geneFiles, test } from "./fixtures/test.ts";

const doubling = (count: number) => ({
  "arena/test.json": {
    testCases: Array.from({ length: count }, (_, n) => ({
      name: `double ${n}`,
      input: n,
      expectedOutput: n * 2,
    })),
  },
});
const answering = (name: string, answer: string) =>
  geneFiles(name, `export const express = (n) => ${answer};\n`);

test("editing a gene in the window changes the ranking, with no reload", async ({
  ui,
  page,
}) => {
  await ui.open();
  await page.evaluate(() => (window.isSamePage = true));
  await ui.goTo("Arena");
  await expect(ui.rankedNames).toHaveText([
    "slug-unicode",
    "slug-latin",
    "slug-ascii",
  ]);

  await ui.ranking.getByRole("button", { name: "slug-unicode" }).click();
  await ui.setCode('export const express = () => ({ slug: "" });');
  await ui.save();
  await expect(ui.gene("slug-latin")).toContainText("#1");
  await ui.goTo("Arena");
  await expect(ui.rankedNames).toHaveText([
    "slug-latin",
    "slug-ascii",
    "slug-unicode",
  ]);
  await expect(
    ui.ranking.getByRole("row", { name: /slug-latin/ }),
  ).toContainText("champion▲1");
  await expect(
    ui.ranking.getByRole("row", { name: /slug-unicode/ }),
  ).toContainText("not admitted: F(g)");
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test("a save in another editor changes the ranking and the grid", async ({
  app,
  ui,
}) => {
  await ui.open({
    ...doubling(4),
    ...answering("early", "n < 3 ? n * 2 : 0"),
    ...answering("late", "n < 2 ? n * 2 : 0"),
  });
  await ui.goTo("Arena");
  await expect(ui.rankedNames).toHaveText(["early", "late"]);
  await expect(ui.grid.getByRole("gridcell", { name: "wrong" })).toHaveCount(3);
  app.write(answering("late", "n * 2"));
  await expect(ui.rankedNames).toHaveText(["late", "early"]);
  await expect(ui.grid.getByRole("gridcell", { name: "wrong" })).toHaveCount(1);
});

test("a ranking that is behind its files says so, and names no champion", async ({
  app,
  ui,
  page,
}) => {
  await ui.open({
    ...doubling(400),
    ...answering("quick", "n * 2"),
    ...answering("slow", "n + n + 0 * n"),
  });
  await ui.goTo("Arena");
  await expect(ui.ranking).toContainText("champion");
  // Within its fuel on every case, and far too slow to finish them all.
  app.write(
    answering("slow", "{ for (let i = 0; i < 1e7; i++); return n * 2; }"),
  );
  await expect(ui.ranking).toHaveAttribute("aria-busy", "true");
  await expect(ui.ranking).not.toContainText("champion");
  await ui.button("Cancel: Measuring slow").click();
  await expect(
    page.getByRole("alert").filter({ hasText: "out of date" }),
  ).toBeVisible();
  await expect(ui.ranking.getByRole("row", { name: /slow/ })).toContainText(
    "not measured",
  );
  app.write(answering("slow", "n * 2"));
  await expect(ui.ranking).toContainText("champion");
});

test("a number leads to its cases, a cell to its difference, and that to the editor", async ({
  ui,
  page,
}) => {
  await ui.open();
  await ui.goTo("Arena");
  await ui.ranking
    .getByRole("row", { name: /slug-latin/ })
    .getByRole("button", { name: /\d+ \/ \d+/ })
    .click();
  await expect(ui.tab("Failed by slug-latin")).toHaveAttribute(
    "aria-selected",
    "true",
  );
  await expect(ui.grid.getByRole("row", { name: /plain words/ })).toHaveCount(
    0,
  );
  await ui.grid
    .getByRole("row", { name: /ampersand/ })
    .getByRole("gridcell")
    .nth(1)
    .click();
  await expect(page.getByRole("group", { name: "Expected" })).toHaveText(
    "salt-and-pepper",
  );
  await expect(page.getByRole("group", { name: "Got" })).toHaveText(
    "salt-pepper",
  );

  await ui.button("Replay in editor").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    "slug-latin",
  );
  await expect(ui.output).toContainText("salt-pepper");

  await ui.goTo("Arena");
  await ui.button("Edit case").click();
  await expect(ui.tab("Shared suite")).toHaveAttribute("aria-selected", "true");
  await expect(
    ui.grid
      .getByRole("row")
      .filter({ has: page.getByRole("gridcell", { selected: true }) }),
  ).toContainText("salt-and-pepper");
});

test("a grid of 652 cases by 5 rivals draws only what is in view, and is filtered and walked by keys", async ({
  ui,
  page,
}) => {
  await ui.open({
    ...doubling(652),
    ...answering("a", "n === 0 ? 1 : n * 2"),
    ...answering("b", "n % 651 ? n * 2 : 1"),
    ...answering("c", "n % 100 ? n * 2 : 1"),
    ...answering("d", "n % 50 ? n * 2 : 1"),
    ...answering("e", "n % 25 ? n * 2 : null.x"),
  });
  await ui.goTo("Arena");
  await expect(ui.grid).toHaveAttribute("aria-rowcount", "653");
  expect(await ui.grid.getByRole("row").count()).toBeLessThan(60);
  await expect(ui.tab("Failures")).toHaveText(/28$/);
  await expect(ui.tab("Where they disagree")).toHaveText(/27$/);

  await ui.grid.press("End");
  await expect(
    ui.grid.getByRole("gridcell", { selected: true }),
  ).toBeInViewport();
  await expect(ui.pane("Case")).toContainText(/double 651.*wrong/);
  await page.keyboard.press("ArrowLeft");
  await expect(ui.pane("Case")).toContainText(/double 651.*passed/);
  await page.keyboard.press("ArrowUp");
  await expect(ui.pane("Case")).toContainText("double 650");

  await ui.tab("Where they disagree").click();
  await ui.grid.press("Home");
  await expect(ui.grid.getByRole("rowheader").first()).toHaveText("double 25");
});

test("rivals with no shared suite have no champion, and are offered one", async ({
  ui,
  page,
}) => {
  await ui.open({
    ...answering("right", "n * 2"),
    ...answering("empty", "({})"),
    "genes/right/testsuite.json": doubling(3)["arena/test.json"],
  });
  await ui.goTo("Arena");
  await expect(ui.ranking).toContainText("on generated inputs");
  await expect(
    page.getByText("Only a shared suite makes a champion"),
  ).toBeVisible();
  await ui.button("Start a shared suite").click();
  await expect(ui.ranking.getByRole("row", { name: /right/ })).toContainText(
    "champion",
  );
  await expect(ui.grid.getByRole("rowheader")).toHaveCount(3);
});

test("a broken rival is listed with a reason that leads to its line", async ({
  ui,
}) => {
  await ui.open({
    ...doubling(2),
    ...answering("whole", "n * 2"),
    ...answering("torn", "n *"),
  });
  await ui.goTo("Arena");
  await ui.ranking
    .getByRole("row", { name: /torn/ })
    .getByRole("button", { name: /Unexpected/ })
    .click();
  await expect(ui.code).toContainText(/\*;\s+Unexpected/);
});
