import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, test } from "./fixtures/test.ts";

test("a skill opens at its SKILL.md, and a check that fails shows above its tests", async ({
  app,
  ui,
  page,
}) => {
  const phenotype = (maximum: number) => ({
    "genes/tidy/phenotype.json": {
      domain: "csv",
      version: "1.0.0",
      inputSchema: {
        type: "object",
        properties: { rows: { type: "integer", minimum: 5, maximum } },
        required: ["rows"],
      },
      outputSchema: {},
    },
  });
  await ui.open({
    "genes/tidy/SKILL.md": "Tidy {{rows}} rows.",
    ...phenotype(1),
  });
  await ui.openGene("tidy");
  await expect(ui.pane("Editor")).toContainText("Tidy {{rows}} rows.");
  await ui.tab(/Tests/).click();
  const banner = page
    .getByRole("alert")
    .filter({ hasText: "no input can fit" });
  await expect(banner).toBeVisible();
  await expectAccessibleInBothThemes(page);
  app.write(phenotype(9));
  await expect(banner).toBeHidden();
});
