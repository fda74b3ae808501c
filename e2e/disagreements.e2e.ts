import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, geneFiles, test } from "./fixtures/test.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const phenotype = { inputSchema: { enum: ["a", "a\u200b", MARKUP, 0] } };

test("a disagreement becomes a shared case from the keyboard, and decides the ranking", async ({
  app,
  page,
  ui,
}) => {
  await ui.open({
    ...geneFiles("echo", "export const express = (x) => x;", phenotype),
    ...geneFiles(
      "initial",
      "export const express = (x) => x.length > 5 ? [x] : x.at(0);",
      phenotype,
    ),
    ...geneFiles("online", "export const express = () => 1;", {
      network: { allowedDomains: ["example.com"] },
    }),
  });
  await ui.command("Find disagreements");
  await expect(page.getByText("3 disagreements among 2 rivals")).toBeVisible();
  await expect(
    page.getByText("Left out: online uses the network"),
  ).toBeVisible();
  const findings = ui.list("Findings");
  await expect(findings.getByRole("option")).toContainText([
    "initial crashes",
    '"a\\u200b"',
    MARKUP,
  ]);
  await expect(page.getByRole("radio", { name: "initial" })).toBeDisabled();
  await expectAccessibleInBothThemes(page);

  await findings.focus();
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await expect(findings.getByRole("option").nth(1)).toContainText("Case 1");
  await expect(findings).toBeFocused();
  await expect(ui.ranking.getByRole("row", { name: /initial/ })).toContainText(
    "champion",
  );

  const finding = page.getByRole("group", { name: "Finding", exact: true });
  await expect(finding).toContainText(MARKUP);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await page.getByRole("radio", { name: "Another answer" }).check();
  await ui.replace(finding, "{oops");
  await ui.button("Save as a shared case").click();
  await expect(finding.getByRole("alert")).toContainText("not valid JSON");
  await ui.replace(finding, '"edited"');
  await ui.button("Save as a shared case").click();
  await expect(finding).toContainText("initial crashes");

  // An edit that is still unsaved in the grid is kept, beside the next case.
  await ui.command("Edit the shared suite");
  await ui.grid.getByRole("gridcell").first().click();
  await page.keyboard.type("unseen");
  await page.keyboard.press("Enter");
  await expect(ui.unsavedMarks).not.toHaveCount(0);
  await ui.goTo("Arena");
  await page.getByRole("radio", { name: "it must be refused" }).check();
  await ui.button("Save as a shared case").click();
  await expect(finding).toContainText("Saved as case 3");
  expect(JSON.parse(app.read("arena/test.json")).testCases).toEqual([
    { name: "unseen", input: "a\u200b", expectedOutput: "a" },
    { input: MARKUP, expectedOutput: "edited" },
    { input: 0, expectedRefusal: true },
  ]);

  await expect(page.getByText("has changed since this search")).toBeHidden();
  app.write({ "genes/echo/index.ts": "export const express = (x) => `${x}`;" });
  await expect(
    page.getByText("echo has changed since this search"),
  ).toBeVisible();
  await ui.button("Search again").click();
  await expect(page.getByText("No disagreement among 2 rivals")).toBeVisible();
});
