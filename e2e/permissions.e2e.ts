import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { rotifer } from "./fixtures/server.ts";
import { test } from "./fixtures/site.ts";
import { expect, geneFiles } from "./fixtures/test.ts";

const KEY = "planted-key-4711";

const suiteOf = (...pages: string[]) => ({
  testCases: pages.map((page) => ({
    name: page,
    input: { page },
    expectedOutput: `page ${page}`,
  })),
});

test("nothing is sent before Allow, or after Revoke", async ({
  ui,
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await ui.open(geneFiles("web", site.source()));
  await ui.setInput({ page: "one" });
  await ui.run();
  await ui.button("Add this host…").click();
  await ui.button("Cancel").click();
  await expect(ui.permission).toContainText("Not allowed");
  await ui.run();
  await expect(ui.pane("Run")).toContainText("but it has no grant");
  await expectAccessibleInBothThemes(page);

  await ui.button("Allow…").click();
  await expect(ui.dialog).toContainText(`Send requests to ${site.host}`);
  await expect(ui.button("Cancel")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(ui.dialog).toBeHidden();
  await expect(ui.permission).toContainText("Not allowed");
  expect(site.requests).toEqual([]);

  await ui.button("Allow…").click();
  await ui.button("Allow").click();
  await expect(ui.output).toContainText("page one");
  await expect(ui.pane("Run")).toContainText(
    /live, 1 request, captured \d{4}-/,
  );
  await ui.tab("Runs").click();
  await expect(ui.list("Runs")).toContainText("live, 1 request");
  await expectAccessibleInBothThemes(page);

  await ui.button("Revoke web").click();
  await expect(ui.permission).toContainText("Not allowed");
  await ui.run();
  await expect(ui.pane("Run")).toContainText("but it has no grant");
  expect(site.requests).toHaveLength(1);
});

test("a save in the window keeps the grant; an outside edit or a wider phenotype asks again", async ({
  ui,
  page,
  app,
  site,
}) => {
  await ui.open(site.gene("web"));
  await ui.button("Allow web…").click();
  await ui.button("Allow").click();
  await expect(ui.permission).toContainText("Allowed");
  await ui.setCode(site.source().replace("text()", 'text() + " saved"'));
  await ui.run();
  await expect(ui.output).toContainText("saved");

  const editOutside = async (word: string) => {
    app.write({
      "genes/web/index.ts": site
        .source()
        .replace("text()", `text() + " ${word}"`),
    });
    // Not by role, which an open dialog hides.
    await expect(page.locator(".view-lines").first()).toContainText(word);
  };
  await editOutside("stranger");
  await expect(ui.permission).toContainText("Code changed");
  await ui.run();
  await ui.button("Allow…").click();
  await expect(ui.dialog).toContainText("changed outside this window");

  // What was not on show cannot be allowed.
  await editOutside("meanwhile");
  await ui.button("Allow").click();
  await expect(ui.dialog).toContainText("changed while you were being asked");
  expect(site.requests).toHaveLength(1);
  await ui.dialog.getByLabel("Trust edits").check();
  await ui.button("Allow").click();
  await expect(ui.output).toContainText("meanwhile");
  await editOutside("trusted");
  await ui.run();
  await expect(ui.output).toContainText("trusted");

  app.write(
    geneFiles("web", site.source(), {
      network: site.network,
      fileSystem: { read: ["notes"] },
    }),
  );
  await expect(ui.permission).toContainText("Asks for more");
  await ui.button("Allow web…").click();
  await expect(ui.dialog).toContainText(
    /more than you allowed.*Read what is in/,
  );
  await ui.button("Cancel").click();
  await rotifer(app, "revoke", "web");
  await expect(ui.permission).toContainText("Not allowed");
});

test("a missing secret has its field, and its recording stays private until it is shared", async ({
  ui,
  page,
  app,
  site,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await ui.open(site.keyedGene("web"));
  await ui.button("Allow web…").click();
  await expect(ui.dialog).toContainText("SITE_KEY is not set");
  await expectAccessibleInBothThemes(page);
  await ui.button("Allow").click();
  await expect(ui.permission).toContainText("Allowed");
  await ui.setInput({ page: "inbox" });
  await ui.run();
  await page.getByLabel("Value of SITE_KEY").fill(KEY);
  await expect(ui.pane("Run")).toContainText("live, 1 request, nothing sent");
  expect(site.requests).toHaveLength(0);
  await expectAccessibleInBothThemes(page);
  await ui.button("Store SITE_KEY").click();
  await expect(ui.pane("Run")).toContainText("Its secrets are set now");
  await ui.button("Run again").click();
  await expect(ui.output).toContainText("page inbox");
  expect(site.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);

  await ui.button("Save as a case").click();
  await ui.button("Save case").click();
  await expect(ui.pane("Notifications")).toContainText("stays private");
  await expect(ui.list("Tests")).toContainText("recorded, 1 request");
  const shared = join(app.root, "genes/web/recordings");
  expect(existsSync(shared)).toBe(false);
  await ui.button("Review").click();
  await expect(ui.dialog).toContainText("page inbox");
  await expect(ui.dialog).not.toContainText(KEY);
  await expectAccessibleInBothThemes(page);
  await ui.button("Share 1 private recording").click();
  await expect(ui.dialog).toContainText("where Git sees them");
  expect(readdirSync(shared)).toHaveLength(1);
  await ui.button("Close").click();

  await ui.button("Run on the recording").click();
  await expect(ui.pane("Run")).toContainText("recorded, 1 request, captured");
  await ui.setInput({ page: "other" });
  await ui.button("Run on the recording").click();
  await expect(ui.button("Run live")).toBeVisible();
  expect(site.requests).toHaveLength(1);
});

test("an unrecorded rival is recorded, after its grant, and then ranked", async ({
  ui,
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await ui.open({
    ...site.keyedGene("web"),
    ...geneFiles("guess", 'export const express = () => "page one";'),
    "arena/test.json": suiteOf("one", "two"),
  });
  await ui.goTo("Arena");
  const row = ui.ranking.getByRole("row").filter({ hasText: "web" });
  await expect(row).toContainText("no recording for 2 cases");
  await expectAccessibleInBothThemes(page);
  await ui.button("Record web").click();
  await ui.dialog.getByLabel("SITE_KEY is not set").fill(KEY);
  await page.keyboard.press("Enter");
  await expect(ui.dialog).toBeVisible();
  expect(site.requests).toEqual([]);
  await ui.button("Allow").click();
  await expect(row).toContainText(/champion.*recorded, 2 requests, captured/);
  await expect(ui.rankedNames).toHaveText(["web", "guess"]);
  await expect(ui.ranking).not.toContainText("local");

  const passed = ui.grid.getByRole("gridcell", { name: "passed" });
  await expect(passed).toHaveCount(3);
  await passed.first().click();
  await expect(ui.pane("Case")).toContainText("recorded, 1 request, captured");
  await expectAccessibleInBothThemes(page);
  await ui.button("Replay in editor").click();
  await expect(ui.output).toContainText("page one");
  expect(site.requests).toHaveLength(2);
});

test("recording shows progress, can be stopped, and names the cases that failed", async ({
  ui,
  page,
  app,
  site,
}) => {
  await ui.open({
    ...site.gene("web"),
    "genes/web/testsuite.json": suiteOf("one", "never"),
  });
  await expect(ui.pane("Results")).toContainText("No recording for 2 tests");
  await ui.button("Record web").click();
  await ui.button("Allow").click();
  await expect.poll(() => site.requests.length).toBe(2);
  await expect(
    page.getByRole("progressbar", { name: "Recording web" }),
  ).toBeVisible();
  await ui.button("Stop recording web").click();
  await expect(ui.pane("Results")).toContainText("No recording for 1 test.");

  app.write({ "genes/web/testsuite.json": suiteOf("one", "busy") });
  await expect(ui.list("Tests")).toContainText("busy");
  await ui.button("Record web").click();
  await ui.button("Show why").click();
  await expect(ui.dialog).toContainText(/busy.*answered with 503/);
  await expectAccessibleInBothThemes(page);
});

test("a pure gene is left uncluttered, a changed number is refused, and a run outside the sandbox is marked", async ({
  ui,
  app,
}) => {
  await ui.open(geneFiles("echo", "export const express = (input) => input;"));
  await ui.replace(ui.pane("Run"), '{"id": 9007199254740993}');
  await ui.run();
  await expect(ui.pane("Run")).toContainText("would become 9007199254740992");
  await expect(ui.permission).toBeHidden();
  await expect(ui.button("Run on the recording")).toBeHidden();

  await rotifer(app, "run", "echo", "--no-sandbox", "--input", "{}");
  await ui.tab("Runs").click();
  await expect(ui.list("Runs").getByRole("option")).toHaveText([/no sandbox/]);
  await ui.list("Runs").getByRole("option").click();
  await expect(ui.pane("Run")).toContainText("it ran as plain Node");
});
