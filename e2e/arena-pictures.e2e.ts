import { readFileSync } from "node:fs";
import { needsBrowser } from "./fixtures/packed-app.ts";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, geneFiles, test } from "./fixtures/test.ts";

const MARKUP = "<img src=x onerror=alert(1)> é";

const answering = (name: string, answer: string, work = 0) =>
  geneFiles(
    name,
    `export function express(n) { for (let i = 0; i < ${work}; i++); return ${answer}; }\n`,
  );

test("a change is shown in every picture, each leads to its cases, and the results are exported", async ({
  app,
  ui,
  page,
}) => {
  await ui.open({
    "arena/test.json": {
      testCases: ["zero", "one", "two", MARKUP].map((name, n) => ({
        name,
        input: n,
        expectedOutput: n * 2,
      })),
    },
    ...answering("quick", "n < 3 ? n * 2 : 0"),
    ...answering("twin", "n < 3 ? n * 2 : 0", 2),
    ...answering("slow", "n < 2 ? n * 2 : 0", 1e4),
    "agents/doubler.json": {
      nodes: [
        { id: "input", kind: "input" },
        { id: "best", kind: "champion", domain: "test" },
        { id: "output", kind: "output" },
      ],
      wires: [
        { from: "input", to: "best" },
        { from: "best", to: "output" },
      ],
    },
  });
  await ui.goTo("Arena");
  const chart = page.getByRole("figure", { name: "Correctness against cost" });
  await expect(chart).toContainText("cheapest first: quick.");
  await chart.getByRole("button", { name: /^quick.*twin/ }).press("Enter");
  await page.getByRole("menuitem", { name: /^twin: 3 of 4/ }).press("Enter");
  await expect(ui.tab("Failed by twin")).toHaveAttribute(
    "aria-selected",
    "true",
  );

  app.write(answering("slow", "n * 2", 1e4));
  await expect(chart).toContainText("cheapest first: quick, slow.");
  await ui.command("Show what changed");
  const changes = page.getByRole("group", { name: "What changed" });
  await expect(changes).toContainText("slow#3 → #1, champion");
  await expect(ui.grid.getByRole("rowheader")).toHaveText(["two", MARKUP]);
  await ui.button(`now passes 2 cases (two, ${MARKUP})`).press("Enter");
  await expect(ui.pane("Case")).toContainText(/two\s*slow\s*passed/);
  await expectAccessibleInBothThemes(page);

  await ui.command("Compare two rivals");
  await expect(ui.button("Only slow passes: 1")).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(ui.grid.getByRole("rowheader")).toHaveText([MARKUP]);
  await ui.button("Both pass, quick for less fuel: 3").press("Enter");
  await expect(ui.grid.getByRole("rowheader")).toHaveCount(3);
  await expectAccessibleInBothThemes(page);
  await page.getByLabel("First rival").selectOption("twin");
  await expect(ui.button("Neither passes: 1")).toBeVisible();

  await ui.command("Show rank over time");
  await page.reload();
  await expect(ui.ranking).toContainText("champion▲2");
  const places = page.getByRole("table", { name: "The places at that time" });
  await expect(places.getByRole("rowheader")).toHaveText([
    "slow",
    "quick",
    "twin",
  ]);
  await page.getByLabel("Time", { exact: true }).press("ArrowDown");
  await expect(places.getByRole("rowheader")).toHaveText([
    "quick",
    "twin",
    "slow",
  ]);
  await expectAccessibleInBothThemes(page);

  needsBrowser();
  await ui.button("Export").press("Enter");
  const saved = page.waitForEvent("download");
  await page
    .getByRole("menuitem", { name: "every case as CSV" })
    .press("Enter");
  const download = await saved;
  expect(download.suggestedFilename()).toBe("arena-test.cases.csv");
  const csv = readFileSync(await download.path(), "utf8");
  expect(csv).toMatch(/^\ufeffdomain,gene,case/);
  expect(csv).toContain(`"slow","${MARKUP}"`);

  await page.setViewportSize({ width: 1024, height: 700 });
  const subtitle = page.getByText("3 rivals on the same 4 cases");
  await expect
    .poll(() => subtitle.evaluate((one) => one.scrollWidth - one.clientWidth))
    .toBe(0);
  await expect(ui.button("Edit cases")).toBeVisible();

  await ui.button("doubler").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("doubler");
});
