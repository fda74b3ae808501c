import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, geneFiles, test } from "./fixtures/test.ts";

const ECHO = "export const express = (input) => input;";
const LONG =
  "a-gene-with-a-name-that-goes-on-for-rather-longer-than-most-would-think-of-giving-to-one";
const README = "../project-server/README.md";

test("a server is exported with what it reaches in view, and an edit is replaced only by choice", async ({
  ui,
  page,
  app,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await ui.open({
    ...geneFiles("broken", "export const express = (", { domain: "broken" }),
    ...geneFiles(LONG, ECHO, {
      network: { allowedDomains: ["api.example.com"] },
      externalDependencies: [{ credentials: ["API_KEY"] }],
    }),
    "agents/relay.json": {
      nodes: [
        { id: "input", kind: "input" },
        { id: "call", kind: "gene", gene: LONG },
      ],
      wires: [{ from: "input", to: "call" }],
    },
  });
  await ui.command("Export a server");
  await expect(ui.button("Export")).toHaveAttribute("aria-disabled", "true");
  await ui.dialog.getByRole("checkbox", { name: "relay" }).press("Space");
  await expect(
    ui.dialog.getByRole("list", { name: "What it reaches" }),
  ).toContainText(/api\.example\.com.*API_KEY/);
  await expect(ui.dialog).toContainText(`the server will not ask: ${LONG}`);
  await expectAccessibleInBothThemes(page);

  const broken = ui.dialog.getByRole("checkbox", { name: "broken gene" });
  await broken.check();
  await expect(ui.dialog.getByRole("alert")).toContainText(
    "the gene broken cannot be exported",
  );
  await broken.uncheck();
  await expect(ui.button("Export")).toHaveAttribute("aria-disabled", "false");
  await ui.dialog.getByRole("textbox", { name: "Description" }).press("Enter");
  await expect(ui.dialog).toContainText("Exported 1 tool.");
  expect(app.read(README)).toContain("api.example.com");
  await ui.button("Done").click();

  app.write({ [README]: "Mine" });
  await ui.goTo("Connect");
  await ui.tab("Tools").click();
  await ui.button("Export a server…").click();
  await expect(ui.dialog).toContainText("1 tool chosen");
  await ui.button("Export").click();
  await expect(ui.dialog).toContainText(
    "README.md was kept, and does not list api.example.com",
  );
  expect(app.read(README)).toBe("Mine");
  await expectAccessibleInBothThemes(page);
  await ui.button("Overwrite the kept files").click();
  await expect(ui.dialog).toContainText("Edits overwritten");
  await expect(ui.button("Done")).toBeFocused();
  expect(app.read(README)).toContain("api.example.com");
});
