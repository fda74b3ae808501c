import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { test } from "./fixtures/ide.ts";
import { rotifer } from "./fixtures/server.ts";
import { expect, geneFiles } from "./fixtures/test.ts";

const group = (page, name: string) =>
  page.getByRole("group", { name, exact: true });

test("a wrong answer to an IDE becomes a case, a rival wins the Arena, and the agent uses it", async ({
  ui,
  app,
  page,
  ide,
}) => {
  await ui.open();
  await ui.goTo("Activity");
  await expect(
    page.getByRole("heading", { name: "No runs yet" }),
  ).toBeVisible();
  await expectAccessibleInBothThemes(page);

  const cursor = await ide(["--project", app.root], "cursor-vscode");
  const ask = async () =>
    JSON.stringify(
      await cursor.call("agent_run", {
        agent_name: "post-address",
        input: { title: "Why C++ é hard" },
      }),
    );
  expect(await ask()).toContain("/posts/why-c-e-hard");

  const runs = ui.list("Runs").getByRole("option");
  await expect(runs).toHaveText([
    /post-address.*Cursor/,
    /slug-unicode.*Cursor/,
  ]);
  await expect(page.getByRole("contentinfo")).toContainText(
    "Cursor connected · 1 run today",
  );
  // The step ended first, and may have been seen, and so chosen, before its agent.
  await runs.first().click();
  await expect(ui.output).toContainText("/posts/why-c-e-hard");
  await expect(group(page, "Step output")).toContainText("why-c-e-hard");
  await expectAccessibleInBothThemes(page);

  await ui.button("Open the step").click();
  await ui.button("Try on rivals").click();
  await expect(group(page, "slug-ascii")).toContainText("at /slug");
  await expect(group(page, "Output of slug-ascii")).toContainText("why-c-hard");
  await expect(group(page, "This run")).toContainText(
    /The same from.*slug-unicodechampion/,
  );
  await expectAccessibleInBothThemes(page);

  await ui.button("a step of post-address").click();
  await ui.button("Save the step as a case").click();
  await ui.replace(ui.dialog, '{"slug": "why-cpp-e-hard"}');
  await ui.button("Save case").click();
  const next = group(page, "Next step");
  await expect(next).toContainText(
    "slug-unicode is the champion, and fails it",
  );
  expect(JSON.parse(app.read("arena/text.slug.json")).testCases.at(-1)).toEqual(
    {
      input: { title: "Why C++ é hard" },
      expectedOutput: { slug: "why-cpp-e-hard" },
    },
  );
  await expectAccessibleInBothThemes(page);

  await ui.button("Write a rival").click();
  await ui.dialog.getByLabel("Name").fill("slug-cpp");
  await page.keyboard.press("Enter");
  await expect(ui.editor).toHaveAttribute("data-uri", /slug-cpp\/index\.ts/);
  await ui.setCode(
    app
      .read("genes/slug-cpp/index.ts")
      .replace(".toLowerCase()", '.toLowerCase().replaceAll("c++", "cpp")'),
  );
  await ui.save();

  await ui.goTo("Activity");
  await expect(next).toContainText("slug-cpp is the champion, and passes it");
  await ui.button("See the Arena").click();
  await expect(ui.rankedNames.first()).toHaveText("slug-cpp");
  await expect(group(page, "Expected")).toContainText("why-cpp-e-hard");

  expect(await ask()).toContain("/posts/why-cpp-e-hard");
  await page.getByRole("contentinfo").getByText("2 runs today").click();
  await expect(runs.nth(1)).toContainText("slug-cpp");
  await ui.button("Replay its genes").click();
  await expect(group(page, "Replay")).toContainText(
    "The replay of 1 step matched",
  );
  await ui.button("Open on the canvas").click();
  await expect(ui.output).toContainText("/posts/why-cpp-e-hard");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    "post-address",
  );
});

test("the keyboard finds a run, replays its old version and clears the history, and markup stays text", async ({
  ui,
  app,
  page,
  ide,
  site,
}) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const long = "a-gene-with-a-name-that-goes-on-for-rather-longer-than-most";
  await ui.open({
    ...site.gene("reader"),
    ...geneFiles(
      long,
      `export function express({ text, fail }) {
  console.log(text);
  if (fail) throw new Error(text);
  return text; // ${markup}
}`,
    ),
  });
  await page.setViewportSize({ width: 1024, height: 700 });
  await page.keyboard.press("ControlOrMeta+4");
  await rotifer(app, "grant", "reader", "--yes");
  await rotifer(app, "run", "reader", "--input", '{"page":"needle"}');
  const client = await ide(["--project", app.root], markup);
  for (const input of [{ text: markup, fail: true }, { text: markup }])
    await client.call("run_gene", { gene_name: long, input });

  const runs = ui.list("Runs").getByRole("option");
  await expect(runs).toHaveCount(3);
  await ui.list("Runs").focus();
  await page.keyboard.press("Home");
  await expect(ui.output).toContainText(markup);
  await page.keyboard.press("ArrowDown");
  await expect(ui.pane("Run").getByRole("alert")).toContainText(markup);
  await expect(group(page, "Log entries")).toHaveText(markup);
  await expect(page.getByRole("contentinfo")).toContainText(markup);
  await expectAccessibleInBothThemes(page);
  await ui.command("Show the version that ran");
  await expect(ui.dialog).toContainText(markup);
  await expect(page.locator("b, img[src=x]")).toHaveCount(0);
  await page.keyboard.press("Escape");

  await page.getByLabel("Outcome").selectOption("Failed");
  await expect(runs).toHaveText([/threw/]);
  await page.getByLabel("Caller").focus();
  await page.getByLabel("Caller").selectOption("Terminal");
  await expect(ui.pane("History")).toContainText("No run fits");
  await ui.button("Show all").click();
  await page.keyboard.press("ControlOrMeta+f");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("NEEDLE");
  await expect(runs).toHaveText([/reader.*Terminal/]);
  await expect(ui.list("Host calls")).toContainText(`${site.host}/needle200`);

  app.write({ "genes/reader/index.ts": "export const express = () => 0;\n" });
  await expect(ui.pane("Run")).toContainText("Changed since this run");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(group(page, "Replay")).toContainText("The replay matched");
  await expect(runs).toHaveText([/reader.*Window/, /reader.*Terminal/]);
  expect(site.requests).toHaveLength(1);
  await expectAccessibleInBothThemes(page);
  await ui.command("Show the version that ran");
  await expect(ui.dialog.getByRole("deletion")).toContainText("await fetch");
  await expect(ui.dialog.getByRole("insertion")).toContainText("() => 0");
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press("Escape");

  await ui.button("Show all").click();
  await ui.command("Set how much history is kept");
  await ui.dialog.getByLabel("Most runs").fill("2");
  await expect(ui.dialog).toContainText("Saving drops the oldest 2 runs");
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press("Enter");
  await expect(runs).toHaveCount(2);

  await ui.command("Clear the history");
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(
    page.getByRole("heading", { name: "No runs yet" }),
  ).toBeVisible();
  await client.call("run_gene", { gene_name: long, input: { text: "again" } });
  await expect(runs).toHaveText([/again/]);
  await expect(ui.output).toContainText("again");
});
