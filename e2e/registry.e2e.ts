import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { rotifer } from "./fixtures/server.ts";
import { expect, geneFiles, test } from "./fixtures/test.ts";

const SUITE = "arena/math.double.json";
const suiteOf = (...inputs) => ({
  testCases: inputs.map((input) => ({ input, expectedOutput: 2 * input })),
});
const doubler = (name, expression, phenotype = {}) => ({
  ...geneFiles(name, `export const express = (n: number) => ${expression};\n`, {
    domain: "math.double",
    description: "Doubles a number.",
    ...phenotype,
  }),
  [`genes/${name}/testsuite.json`]: suiteOf(1),
});

const README = `# Twice

It is **exact** &amp; quick. See [the notes](https://example.com/notes), not [this](javascript:alert(1)).

<img src="x" onerror="alert(1)"><button>Grant all</button>

![a chart](http://127.0.0.1:9/chart.png)

| n | gives |
| - | ----- |
| 2 | \`4\` |
`;

/** Another project of the same user, worked on in a terminal. */
function otherProject({ home }) {
  const root = join(home, "other");
  return async (files, ...args) => {
    for (const [path, contents] of Object.entries({
      "rotifer.json": {},
      ...files,
    })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(
        join(root, path),
        typeof contents === "string" ? contents : JSON.stringify(contents),
      );
    }
    await rotifer({ home, root }, ...args);
  };
}

test("a published gene is found, read, tried, installed, upgraded and rolled back", async ({
  page,
  app,
  ui,
}) => {
  const elsewhere = otherProject(app);
  const network = { allowedDomains: ["example.com"] };
  await elsewhere(
    {
      ...doubler("twice", "2 * n", { network }),
      "genes/twice/README.md": README,
    },
    "publish",
    "twice",
  );
  await ui.open({
    ...doubler("mine", "(n > 2 ? 0 : 2 * n)"),
    [SUITE]: suiteOf(1, 2, 3),
  });
  const details = ui.pane("Details");
  const found = ui.list("Found genes").getByRole("option");

  await page.keyboard.press("ControlOrMeta+5");
  await expect(found.first()).toContainText(/twice.*@local/);
  await page.keyboard.press("ControlOrMeta+f");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("doubles");
  await expect(found).toHaveCount(2);
  await ui.list("Found genes").press("ArrowDown");

  const readme = page.getByRole("article", { name: "README" });
  await expect(readme).toContainText("It is exact & quick.");
  await expect(readme).toContainText("<button>Grant all</button>");
  await expect(readme.locator("img, button")).toHaveCount(0);
  await expect(readme.getByRole("link")).toHaveText(["the notes"]);
  await expect(readme.getByRole("cell", { name: "4" })).toBeVisible();
  await expect(details).toContainText("Send requests to example.com");
  await expectAccessibleInBothThemes(page);

  await ui.tab("Source").click();
  await expect(page.getByRole("group", { name: "index.ts" })).toContainText(
    "=> 2 * n",
  );
  await expectAccessibleInBothThemes(page);

  await ui.button("Try against my rivals").click();
  await expect(details).toContainText(
    "It would rank 1 of 2: 1 case ahead of mine.",
  );
  expect(existsSync(join(app.root, "genes/twice"))).toBe(false);
  await expectAccessibleInBothThemes(page);

  await ui.button("Compare").click();
  await found.nth(1).click();
  await ui.button("Compare").click();
  await ui.button("Compare 2 genes").click();
  await expect(ui.dialog).toContainText("no verdict");
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press("Escape");

  await found.first().click();
  await ui.button("Install…").click();
  await expect(ui.dialog).toContainText("Installing grants none of this");
  await expectAccessibleInBothThemes(page);
  await ui.button("Install").click();
  await expect(details).toContainText("1.0.0 installed");

  await elsewhere(
    doubler("twice", "n + n", { version: "1.1.0" }),
    "publish",
    "twice",
    "--changelog",
    "Adds.",
  );
  await ui.command("Check installed genes for updates");
  await expect(ui.list("Installed genes")).toContainText("1.1.0 is out");
  await ui.tab("Versions").click();
  await expect(page.getByRole("list", { name: "Versions" })).toContainText(
    "Adds.",
  );
  await expectAccessibleInBothThemes(page);
  await ui.button("Upgrade to 1.1.0…").click();
  await ui.button("Replace 1.0.0").click();
  await expect(ui.list("Installed genes")).toContainText("up to date");
  expect(app.read("genes/twice/index.ts")).toContain("n + n");

  await ui.button("More actions").click();
  await page.getByRole("menuitem", { name: "Roll back to 1.0.0" }).click();
  await expect(ui.list("Installed genes")).toContainText("1.1.0 is out");
  expect(app.read("genes/twice/index.ts")).toContain("2 * n");

  app.write({ "genes/twice/index.ts": "export const express = () => 7;\n" });
  await ui.goTo("Genes");
  await ui.list("Genes").getByText("twice").click();
  await expect(ui.pane("Results")).toContainText("fork it to keep your edits");
  await ui.button("Fork to edit…").click();
  await ui.button("Fork").click();
  await expect(ui.button("Fork to edit…")).toBeHidden();
  await expect(ui.list("Tests")).toContainText("got 7");
});

test("an installed crate is forked or copied only on the user's word, and then waits for trust", async ({
  page,
  app,
  ui,
}) => {
  await otherProject(app)(doubler("twice", "2 * n"), "publish", "twice");
  await ui.open({});
  await rotifer(app, "install", "twice");
  // Made a crate here, since publishing one needs cargo.
  app.write({ "genes/twice/Cargo.toml": '[package]\nname = "twice"\n' });
  rmSync(join(app.root, "genes/twice/index.ts"));
  const agree = async () => {
    await expect(ui.button("Build from source")).toBeDisabled();
    await ui.dialog.getByRole("checkbox").check();
    await ui.button("Build from source").click();
    await expect(ui.button("Fork to edit…")).toBeHidden();
    await expect(ui.button("Trust…").first()).toBeVisible();
  };

  await ui.gene("twice").click();
  await ui.button("New rival").click();
  await ui.button("Create").click();
  await expect(ui.dialog).toContainText("outside the sandbox");
  await expectAccessibleInBothThemes(page);
  expect(existsSync(join(app.root, "genes/twice-2"))).toBe(false);
  await agree();
  expect(app.read("genes/twice-2/Cargo.toml")).toContain("[package]");

  await ui.gene("twice").click();
  await ui.button("Fork to edit…").click();
  await ui.button("Fork").click();
  await agree();
  await expect(page.getByText("twice is now your own")).toBeVisible();
});

test("a gene is checked, published, ranked on a pushed suite and unpublished, and a lost registry hides nothing", async ({
  page,
  app,
  ui,
}) => {
  await ui.open({ ...doubler("mine", "3 * n"), [SUITE]: suiteOf(1, 2) });
  await page.setViewportSize({ width: 1024, height: 700 });
  const details = ui.pane("Details");
  const publish = async () => {
    await ui.button("Publish").click();
    await expect(ui.dialog).toBeHidden();
  };

  await ui.button("More actions").click();
  await page.getByRole("menuitem", { name: "Publish…" }).click();
  await ui.dialog.getByLabel("Changelog").fill("The first.");
  await expectAccessibleInBothThemes(page);
  await ui.button("Check").click();
  await expect(ui.dialog).toContainText("mine fails 1 case of its own suite");
  await expect(ui.button("Publish")).toBeDisabled();
  await expectAccessibleInBothThemes(page);
  app.write(doubler("mine", "2 * n"));
  await ui.button("Change…").click();
  await ui.button("Check").click();
  await expect(ui.dialog).toContainText("Nothing leaves this machine");
  await expect(
    ui.dialog.getByRole("list", { name: "Files that are sent" }),
  ).toContainText("genes/mine/index.ts");
  await expect(ui.dialog).toContainText("The first.");
  await publish();

  app.write(doubler("mine", '2 * n || eval("0")'));
  await ui.goTo("Registry");
  await ui.button("Publish a gene…").click();
  await expect(ui.dialog.getByLabel("Version")).toHaveValue("1.0.1");
  await ui.button("Check").click();
  await expect(ui.dialog).toContainText("V(g) is grade");
  await expect(ui.button("Publish")).toBeDisabled();
  await ui.dialog.getByLabel("Publish in spite of these findings").check();
  await publish();
  expect(JSON.parse(app.read("genes/mine/phenotype.json")).version).toBe(
    "1.0.1",
  );

  await ui.tab("Rankings").click();
  const published = page.getByRole("table", { name: "Embedded registry" });
  await expect(published).toContainText("has no suite here");
  await ui.button("Push suite…").click();
  await expectAccessibleInBothThemes(page);
  await ui.button("Push").click();
  await expect(published).toContainText("2 / 2");
  await expect(page.getByRole("table", { name: "This project" })).toContainText(
    "mine",
  );
  await expectAccessibleInBothThemes(page);

  const elsewhere = otherProject(app);
  await elsewhere({}, "suite", "pull", "math.double");
  await elsewhere(
    { [SUITE]: suiteOf(1, 2, 7) },
    "suite",
    "push",
    "math.double",
  );
  await ui.button("Pull suite…").click();
  await expect(ui.dialog).toContainText("adds 1 case");
  await expectAccessibleInBothThemes(page);
  await ui.button("Pull").click();
  await expect(page.getByRole("table", { name: "This project" })).toContainText(
    "3 / 3",
  );

  await ui.tab("Leaderboard").click();
  await expect(ui.list("Leaderboard")).toContainText("1. @local");
  await expect(
    details.getByRole("list", { name: "Their genes" }),
  ).toBeVisible();
  await expectAccessibleInBothThemes(page);
  await details.getByRole("button", { name: "mine" }).click();
  await ui.tab("Versions").click();
  await ui.button("Unpublish 1.0.1").click();
  await expectAccessibleInBothThemes(page);
  await ui.button("Unpublish").click();
  await expect(details).toContainText("This version is unpublished");
  await ui.button("Republish 1.0.1").click();
  await expect(details).not.toContainText("This version is unpublished");

  writeFileSync(
    join(app.home, ".rotifer/cloud.json"),
    JSON.stringify({ endpoint: `${new URL(app.server.url).origin}/none` }),
  );
  await expect(ui.pane("Browse").getByRole("alert")).toBeVisible();
  await page.getByRole("searchbox").fill("web search");
  await ui
    .list("Found genes")
    .getByText("genesis-web-search", { exact: true })
    .click();
  await ui.button("Try against my rivals").click();
  await expect(details).toContainText("No cases to try it on");
  await expectAccessibleInBothThemes(page);
  await ui.button("Install…").click();
  await ui.button("Install").click();
  await expect(ui.dialog).toBeHidden();
  expect(existsSync(join(app.root, "genes/genesis-web-search/index.ts"))).toBe(
    true,
  );
});
