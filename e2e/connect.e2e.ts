import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { test } from "./fixtures/ide.ts";
import { rotifer } from "./fixtures/server.ts";
import { expect, geneFiles } from "./fixtures/test.ts";

const CURSOR = "../.cursor/mcp.json";
const LONG = "a-gene-with-a-name-that-goes-on-for-rather-longer-than-most";
const DOUBLING = {
  ...geneFiles("half-right", "export const express = (n) => n + 2;"),
  "arena/test.json": {
    testCases: [2, 3].map((n) => ({ input: n, expectedOutput: n * 2 })),
  },
};

const rowOf = (page, list: string, text: string) =>
  page
    .getByRole("list", { name: list, exact: true })
    .locator("> li")
    .filter({ hasText: text });

test.beforeEach(({ page }) =>
  page.setViewportSize({ width: 1024, height: 700 }),
);

test("a client is previewed, backed up, connected, seen live and disconnected", async ({
  ui,
  page,
  app,
  ide,
}) => {
  const before = '{"mcpServers": {"other": {"command": "other"}}}';
  await ui.open({ ...DOUBLING, [CURSOR]: before });
  await ui.goTo("Connect");
  const cursor = rowOf(page, "Clients", "Cursor");
  await expect(cursor).toContainText("Not connected");
  await expectAccessibleInBothThemes(page);

  await ui.button("Connect Cursor…").click();
  const change = page.getByRole("group", { name: "Change" });
  await expect(change).toContainText(`+ ${JSON.stringify(app.root)}`);
  expect(app.read(CURSOR)).toBe(before);
  await ui.dialog.getByRole("button", { name: "Connect" }).click();
  await expect(ui.dialog).toContainText(
    /Connected\..*answered, with \d+ tools/,
  );
  await expectAccessibleInBothThemes(page);
  await ui.button("Done").click();
  await expect(cursor).toContainText("Connected");
  const backups = join(app.home, ".rotifer/backups");
  const [backup] = readdirSync(backups, { recursive: true }).filter((name) =>
    name.endsWith(".json"),
  );
  expect(readFileSync(join(backups, backup), "utf8")).toBe(before);

  const client = await ide(JSON.parse(app.read(CURSOR)).mcpServers.rotifer);
  const running = rowOf(page, "Connected now", "Test IDE");
  await expect(running).toContainText("this project");
  await ui.button("Check Cursor").click();
  await expect(ui.pane("Notifications")).toContainText(
    `with ${(await client.tools()).length} tools`,
  );
  await expectAccessibleInBothThemes(page);
  await client.close();
  await expect(running).toBeHidden();

  await ui.button("Disconnect Cursor").click();
  await expect(cursor).toContainText("Not connected");
  expect(JSON.parse(app.read(CURSOR))).toEqual(JSON.parse(before));
});

test("a failed handshake puts the config back, and an unreadable one says why", async ({
  ui,
  page,
  app,
  ide,
}) => {
  const before =
    '{"mcpServers": {"rotifer": {"command": "npx", "args": ["old"]}}}';
  await ui.open({
    ...DOUBLING,
    [CURSOR]: before,
    ".mcp.json": '{"mcpServers": ',
  });
  await ui.goTo("Connect");
  await expect(rowOf(page, "Clients", "Claude Code")).toContainText(
    "not valid JSON",
  );
  await expect(rowOf(page, "Clients", "Cursor")).toContainText(
    "Starts another copy",
  );
  await expectAccessibleInBothThemes(page);

  await ui.button("Connect Cursor…").click();
  await ui.dialog.getByLabel("Tools").fill("no_such_tool");
  await expect(page.getByRole("group", { name: "Change" })).toContainText(
    /- +"command": "npx".*\+ +"--tools=no_such_tool"/,
  );
  await ui.dialog.getByRole("button", { name: "Connect" }).click();
  await expect(ui.dialog.getByRole("alert")).toContainText(
    /no_such_tool.*is back as it was/,
  );
  expect(app.read(CURSOR)).toBe(before);
  await expectAccessibleInBothThemes(page);
  await ui.button("Cancel").click();

  await ui.button("Show a config…").click();
  const config = page.getByRole("group", { name: "Config" });
  await expect(config).toContainText("mcpServers");
  await ui.button("Copy").click();
  await expect(ui.dialog).toContainText("Copied");
  await expectAccessibleInBothThemes(page);
  const client = await ide(
    JSON.parse(await config.textContent()).mcpServers.rotifer,
  );
  expect(await client.tools()).toContain("write_gene");
});

test("a chosen gene, champion or agent becomes a tool, and the count is the client's own", async ({
  ui,
  page,
  app,
  ide,
}) => {
  await ui.open({
    ...DOUBLING,
    ...geneFiles(LONG, "export const express = () => 0;", { domain: "other" }),
  });
  const client = await ide(["--project", app.root]);
  const before = await client.tools();
  const builtIn = before.length;
  await ui.command("Choose the tools offered");
  await expect(ui.pane("Settings")).toContainText(`${builtIn} built in, and 0`);
  await page.getByRole("checkbox", { name: "champion_test" }).check();
  await page.getByRole("checkbox", { name: "gene_half-right" }).check();
  await expect(ui.pane("Settings")).toContainText(
    `Cursor: ${builtIn + 2} of 40`,
  );
  await expect(rowOf(page, "Champions", "test")).toContainText(
    "now half-right",
  );
  const after = await client.tools();
  expect(after.filter((name) => !before.includes(name)).sort()).toEqual([
    "champion_test",
    "gene_half-right",
  ]);
  await expectAccessibleInBothThemes(page);

  await page.getByRole("checkbox", { name: "gene_half-right" }).uncheck();
  await expect(ui.pane("Settings")).toContainText("and 1 offered");
  expect(await client.tools()).not.toContain("gene_half-right");

  await rotifer(app, "agent", "create", "adder", "--genes", "half-right");
  await page.getByRole("checkbox", { name: "agent_adder" }).check();
  await expect(ui.pane("Settings")).toContainText("and 2 offered");
  expect(await client.tools()).toContain("agent_adder");
});

test("a gene that an IDE writes and runs appears live", async ({
  ui,
  app,
  ide,
}) => {
  await ui.open(DOUBLING);
  await ui.goTo("Arena");
  await expect(ui.rankedNames).toHaveText(["half-right"]);
  const client = await ide(["--project", app.root]);
  const write = (body: string) =>
    client.call("write_gene", {
      gene_name: "double",
      source: `export const express = (n) => ${body};`,
      phenotype: { domain: "test" },
    });
  await write("n * 2");
  await expect(ui.rankedNames).toHaveText(["double", "half-right"]);

  await ui.goTo("Genes");
  await ui.openGene("double");
  await ui.tab("Runs").click();
  await write("n + n");
  await expect(ui.code).toContainText("n + n");
  await client.call("run_gene", { gene_name: "double", input: 21 });
  await expect(ui.list("Runs")).toContainText(/21.*Test IDE/);
});

test("a request that an IDE left waiting is shown on any screen, and granted in the window", async ({
  ui,
  page,
  app,
  ide,
  site,
}) => {
  await ui.open({ ...site.keyedGene("web"), ...site.gene(LONG) });
  await ui.goTo("Arena");
  const client = await ide(["--project", app.root]);
  const run = (gene_name: string) =>
    client.call("run_gene", { gene_name, input: { page: "one" } });
  expect((await run("web")).isError).toBe(true);
  await run(LONG);
  await expect(page.getByRole("main")).toContainText(
    "Test IDE needs your permission to run web",
  );
  await expect(ui.button("1 more")).toBeVisible();
  await expectAccessibleInBothThemes(page);

  await ui.button("1 more").click();
  await page.getByLabel("Value of SITE_KEY").fill("planted-key-4711");
  await expectAccessibleInBothThemes(page);
  await ui.button("Store SITE_KEY").click();
  const secret = rowOf(page, "Secrets and variables", "SITE_KEY");
  await expect(secret).toContainText("Stored");
  await ui.button(`Allow ${LONG}…`).click();
  await expectAccessibleInBothThemes(page);
  await ui.button("Cancel").click();
  await ui.button(`Dismiss the request for ${LONG}`).click();
  await ui.button("Review the request for web").click();
  await expect(ui.dialog).toContainText("Test IDE tried to run web");
  expect(site.requests).toEqual([]);
  await ui.button("Allow").click();
  await expect(rowOf(page, "Genes that reach out", "SITE_KEY")).toContainText(
    "Allowed",
  );
  await expect(ui.tab(/Permissions/)).not.toContainText("waiting");
  expect((await run("web")).structuredContent).toMatchObject({
    output: "page one",
  });

  await ui.button("Remove SITE_KEY…").click();
  await ui.button("Remove").click();
  await expect(secret).toContainText("Not set");
  await ui.button("Revoke web").click();
  await expect(ui.button("Allow web…")).toBeVisible();
  expect((await run("web")).isError).toBe(true);
  expect(site.requests).toHaveLength(1);
});

test("the default project of a server is in the switcher, and its requests are signalled", async ({
  ui,
  page,
  ide,
  site,
}) => {
  await ui.open({});
  await ui.command("Show permissions and secrets");
  await expect(ui.pane("Settings")).toContainText("None. A gene reaches");
  await expectAccessibleInBothThemes(page);
  const client = await ide([]);
  await client.call("write_gene", {
    gene_name: "web",
    source: site.source(),
    phenotype: {
      domain: "test",
      inputSchema: {},
      outputSchema: {},
      network: site.network,
    },
  });
  await client.call("run_gene", { gene_name: "web" });
  await expect(ui.button("Open that project")).toBeVisible();

  await ui.button(/^Project:/).click();
  await expect(page.getByRole("menu")).toContainText("Used by assistants");
  await page.getByRole("menuitem", { name: /^default/ }).click();
  await expect(ui.gene("web")).toBeVisible();
  await expect(ui.button("Review the request for web")).toBeVisible();
  await expectAccessibleInBothThemes(page);
});
