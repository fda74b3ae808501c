import { existsSync } from "node:fs";
import { join } from "node:path";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, geneFiles, test } from "./fixtures/test.ts";

test("a file is made in a folder, renamed, deleted and brought back with its edits", async ({
  app,
  ui,
  page,
}) => {
  await ui.open(geneFiles("parts", "export const express = () => 1;"));
  const name = async (text) => {
    await ui.dialog.getByLabel("Name").fill(text);
    await page.keyboard.press("Enter");
  };
  await ui.button("New file").click();
  await name("../out.ts");
  await expect(ui.dialog).toContainText("Use letters");
  await name("index.ts/a");
  await expect(ui.dialog).toContainText("There is already index.ts");
  await expectAccessibleInBothThemes(page);
  await name("rust/notes.txt");
  await expect(ui.editor).toHaveAttribute("data-uri", /notes\.txt/);
  await ui.setCode('[package]\nname = "parts" # mine\n');

  await ui.command("Rename the file rust/notes.txt");
  await name("Cargo.toml");
  await expect(ui.tab(/^Cargo\.toml/)).toHaveAttribute("aria-selected", "true");
  await expect(ui.tab(/notes/)).toHaveCount(0);
  // A comment is a token of its own only where the language is known.
  await expect(ui.code.getByText("# mine", { exact: true })).toBeVisible();

  await ui.button("Files and tabs").click();
  await page.getByRole("menuitem", { name: "Delete the file" }).click();
  await expect(ui.tab(/Cargo/)).toHaveCount(0);
  expect(existsSync(join(app.root, "genes/parts/Cargo.toml"))).toBe(false);
  await ui.command("Undo deleting genes/parts/Cargo.toml");
  await expect(ui.code).toContainText("# mine");
  await ui.save();
  await expect
    .poll(() => app.read("genes/parts/Cargo.toml"))
    .toContain("# mine");
});

test("a test's throw is marked at its line, and the Safety and Artifact tabs follow the gene", async ({
  app,
  ui,
  page,
}) => {
  const source = `import { pad } from "padding";
export function express(input) {
  if (input === 2) throw new Error("<b>two</b>");
  return input === 3 ? eval("1") : pad(input);
}
`;
  await ui.open({
    ...geneFiles("report", source, { inputSchema: { enum: [1, 2] } }),
    "genes/report/testsuite.json": {
      testCases: [{ name: "second", input: 2 }],
    },
    "node_modules/padding/index.js": `export const pad = (n) => n ? "${"x".repeat(5000)}" : new Function(n);`,
  });
  await expect(ui.editor.locator(".mark-message.error").first()).toContainText(
    "<b>two</b>",
  );
  await ui.tab("Problems").click();
  await expect(ui.list("Problems").getByRole("option").first()).toHaveText(
    /in "second".*index\.ts:3/,
  );

  await ui.command("Show the artifact of report");
  const packages = page.getByRole("table", { name: "JavaScript by package" });
  await expect(packages.getByRole("row").first()).toHaveText(
    /padding package.*KiB/,
  );
  await expect(page.getByRole("table", { name: "Sections" })).toContainText(
    "rotifer.phenotype",
  );
  await expect(page.getByRole("list", { name: "Exports" })).toContainText(
    "_start",
  );
  await expectAccessibleInBothThemes(page);

  await ui.tab("Safety").click();
  const safety = page.getByRole("group", { name: "Safety" });
  await expect(safety).toContainText("V(g) 0.500");
  await expect(safety).toContainText("padding/index.js:1");
  await expectAccessibleInBothThemes(page);
  await safety.getByRole("button", { name: "index.ts:4" }).click();
  await expect(ui.code).toContainText("eval");

  await ui.tab("Artifact").click();
  app.write({ "genes/report/index.ts": "export const express = (;" });
  await expect(ui.pane("Editor").getByRole("alert")).toContainText(
    "index.ts:1",
  );
});
