import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  temporaryFolder,
  writeFiles,
} from "../../../packages/engine/project.fixture.ts";
import { mcpArguments, serveMcp } from "./mcp-mode.ts";

test("what follows --mcp goes to the server, and its exit code ends the app", async () => {
  expect(mcpArguments(["app", "folder"])).toBeUndefined();
  const app = { exit: vi.fn(), disableHardwareAcceleration: vi.fn() };
  await serveMcp(
    app,
    mcpArguments([
      "electron",
      "--no-sandbox",
      ".",
      "--mcp",
      "--allow",
      "nothing",
    ]),
  );
  await vi.waitFor(() => expect(app.exit).toHaveBeenCalledWith(2), 60_000);
});

test.skipIf(process.platform === "win32")(
  "the launcher runs the app's binary as Node, through a link and with an empty PATH",
  () => {
    const folder = temporaryFolder();
    const app = join(folder, "Rotifer Workbench");
    const launcher = join(app, "resources/bin/rotifer-mcp");
    writeFiles(app, {
      "resources/app.asar.unpacked/out/main/mcp.js":
        "console.log(process.env.ELECTRON_RUN_AS_NODE, process.argv[2])",
    });
    cpSync(join(import.meta.dirname, "../launchers/rotifer"), launcher);
    symlinkSync(process.execPath, join(app, "rotifer-workbench"));
    symlinkSync(launcher, join(folder, "link"));
    const output = execFileSync(join(folder, "link"), ["a b"], {
      cwd: "/",
      env: { PATH: "" },
      encoding: "utf8",
    });
    expect(output).toBe("1 a b\n");
  },
);
