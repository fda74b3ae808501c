import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { expect, test } from "./fixtures/test.ts";

test("a gene that needs a build tool asks for trust, which Connect takes back", async ({
  ui,
  page,
}) => {
  await ui.open({
    "genes/shout/phenotype.json": JSON.stringify({
      domain: "test",
      version: "1.0.0",
      inputSchema: {},
      outputSchema: {},
    }),
    // The header of a component, and a jco whose words show that it has run.
    "genes/shout/gene.wasm": "\0asm\r\0\x01\0",
    "node_modules/@bytecodealliance/jco/package.json": '{ "bin": "jco.js" }',
    "node_modules/@bytecodealliance/jco/jco.js":
      'console.error("I was started"); process.exit(1);',
  });
  await ui.openGene("shout");
  const asking = page.getByRole("alert").filter({ hasText: "that you trust" });
  await asking.getByRole("button", { name: "Trust…" }).click();
  const dialog = page.getByRole("dialog", { name: "Trust this project?" });
  await expect(dialog).toContainText("outside the sandbox");
  await expectAccessibleInBothThemes(page);
  await dialog.getByRole("button", { name: "Trust" }).click();
  await expect(asking).toBeHidden();
  await page.getByRole("tab", { name: /Problems/ }).click();
  await expect(ui.list("Problems")).toContainText("I was started");

  await ui.command("Show permissions and secrets");
  const tools = page.getByRole("list", { name: "Build tools" });
  await expect(tools).toContainText("jco.js");
  await expectAccessibleInBothThemes(page);
  await tools.getByRole("button", { name: "Stop trusting" }).click();
  await expect(tools).toContainText("This project is not trusted");
});
