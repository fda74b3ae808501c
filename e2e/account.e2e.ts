import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { startProvider } from "../packages/registry/sign-in/provider.fixture.ts";
import { expectAccessibleInBothThemes } from "./fixtures/axe.ts";
import { COMMAND, rotifer } from "./fixtures/server.ts";
import { expect, test } from "./fixtures/test.ts";

test("a colleague joins a team's registry through GitHub, signs out, and comes back with a token", async ({
  app,
  page,
  ui,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await ui.open({});
  const database = ["--database", `${app.home}/team.db`];
  const init = ["registry", "init", "first", "--github", "first", ...database];
  const token = (await rotifer(app, ...init)).stdout;
  const provider = await startProvider();
  const server = spawn(
    process.execPath,
    [COMMAND, "registry", "serve", ...database],
    { env: { ...process.env, ...provider.env, HOME: app.home } },
  );
  try {
    const [url] = await once(createInterface(server.stdout), "line");
    const enterAddress = async (address) => {
      await ui.dialog.getByLabel("Address").fill(address);
      await page.keyboard.press("Enter");
    };
    await ui.command("Show the registry in use");
    await expect(ui.dialog).toContainText("Embedded registry");
    await ui.button("Join a team's registry…").click();
    await enterAddress(provider.url);
    await expect(ui.dialog.getByRole("alert")).toContainText(
      "does not answer as a registry",
    );
    await expectAccessibleInBothThemes(page);
    await enterAddress(url);
    await expect(ui.button("Sign in with GitHub")).toBeFocused();
    await page.keyboard.press("Enter");
    const link = ui.dialog.getByRole("link", { name: "Open the page" });
    const signInPage = await link.getAttribute("href");
    await expectAccessibleInBothThemes(page);
    await fetch(signInPage);
    await expect(ui.dialog).toHaveCount(0);

    await ui.command("Show the registry in use");
    await expect(ui.dialog).toContainText(
      "signed in as first (administrator) through GitHub",
    );
    await expectAccessibleInBothThemes(page);
    await ui.button("Sign out").click();
    await ui.button("Sign in…").click();
    await ui.button("Continue").click();
    await ui.dialog.getByLabel("Or a token").fill("rot_mistyped");
    await page.keyboard.press("Enter");
    await expect(ui.dialog).toContainText("does not accept this token");
    await ui.dialog.getByLabel("Or a token").fill(token.trim());
    await page.keyboard.press("Enter");
    await expect(ui.dialog).toHaveCount(0);

    await ui.command("Show the registry in use");
    await expect(ui.dialog).toContainText("with a token");
    await ui.button("Use the embedded registry").click();
    await expect(ui.dialog).toContainText("Embedded registry");
  } finally {
    server.kill("SIGKILL");
    provider.close();
  }
});
