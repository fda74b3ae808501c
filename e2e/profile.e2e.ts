import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, geneFiles, test } from "./fixtures/test.ts";

test("a profile leads from a run to the function that used its fuel", async ({
  ui,
  page,
}) => {
  await ui.open(
    geneFiles(
      "words",
      `const tools = {
  "<b>count</b>": (words: string[]) => words.map((word) => word.length),
};

function shuffleAndSort(words: string[]) {
  return words.map((word) => [...word].sort().join("")).sort();
}

export function express() {
  const words = "the quick brown fox".repeat(200).split(" ");
  return [tools["<b>count</b>"](words).length, shuffleAndSort(words).length];
}
`,
    ),
  );
  await ui.openGene("words");
  await ui.command("Run and profile words");
  const functions = ui.list("Fuel by function").getByRole("option");
  await expect(functions.first()).toContainText("shuffleAndSort:5");
  await expect(functions.filter({ hasText: "<b>count</b>" })).toHaveCount(1);
  await expectAccessibleInBothThemes(page);

  const graph = ui.list("Flame graph");
  await graph.focus();
  await page.keyboard.press("ArrowDown");
  await expect(graph.getByRole("option", { selected: true })).toHaveText(
    "shuffleAndSort",
  );
  await page.keyboard.press("Space");
  await expect(graph).not.toContainText("count");
  await page.keyboard.press("Enter");
  await page.keyboard.type("/* here */");
  await expect(ui.code).toContainText("/* here */function shuffleAndSort");
});
