import { execFileSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { asAdministrator } from "./as-administrator.ts";
import { installedApp, oddHome, program } from "./installed.fixture.ts";
import { addToPath, pathCommandOf, removeFromPath } from "./path-command.ts";

describe.skipIf(process.platform === "win32")("the app's command", () => {
  test("is found by a shell, gets its arguments whole, and is taken off again", async () => {
    const home = oddHome();
    const app = installedApp(home, "my app");
    const PATH = (app.machine.env.PATH = join(home, ".local/bin"));
    const added = {
      path: join(PATH, "rotifer"),
      state: "added",
      warning: null,
    };
    expect(await addToPath(app)).toEqual(added);
    expect(await addToPath(app)).toEqual(added);
    const output = execFileSync("/bin/sh", ["-c", `rotifer run 'a  "b"'`], {
      env: { PATH },
    });
    expect(String(output)).toBe('my app run a  "b"\n');
    expect(await removeFromPath(app)).toMatchObject({ state: "absent" });
    expect(() => lstatSync(added.path)).toThrow("ENOENT");
  });

  test.each([
    ["script", (path) => program(path, "echo theirs")],
    ["broken link", (path) => symlinkSync("/gone/rotifer.js", path)],
  ])(
    "neither replaces nor removes another program's %s",
    async (_kind, make) => {
      const app = installedApp(oddHome(), "app");
      const { path } = pathCommandOf(app);
      mkdirSync(dirname(path), { recursive: true });
      make(path);
      const { ino, ctimeMs } = lstatSync(path);
      await expect(addToPath(app)).rejects.toThrow("is another program's");
      expect(await removeFromPath(app)).toMatchObject({ state: "taken" });
      expect(lstatSync(path)).toMatchObject({ ino, ctimeMs });
    },
  );

  test("says when a terminal would not find it, or would find another first", async () => {
    const home = oddHome();
    const app = installedApp(home, "app");
    app.machine.env.PATH = `${home}/npm`;
    expect((await addToPath(app)).warning).toMatch(
      /\.local\/bin is not on your PATH/,
    );
    app.machine.env.PATH += `:${home}/.local/bin/`;
    expect(pathCommandOf(app).warning).toBeNull();
    program(join(home, "npm/rotifer"), "");
    expect(pathCommandOf(app).warning).toMatch(/npm\/rotifer is found first/);
  });

  test("on Windows is a batch file in plain ASCII, or is refused", async () => {
    const home = oddHome();
    const { path } = await addToPath(
      installedApp(home, "AppData/Local/100% app", "win32"),
    );
    expect(readFileSync(path, "latin1").split("\r\n")[1]).toBe(
      '@"%LOCALAPPDATA%/100%% app/bin/rotifer" %*',
    );
    const elsewhere = installedApp(home, "tools", "win32");
    await expect(addToPath(elsewhere)).rejects.toThrow(
      "a batch file cannot name",
    );
    await removeFromPath(elsewhere);
    expect(existsSync(path)).toBe(false);
  });

  test("hands an administrator's shell each path as one word, and says when the password was refused", async () => {
    const home = oddHome();
    const commands = [
      ["/bin/mkdir", "-p", home],
      ["/bin/ln", "-s", home, join(home, "link")],
    ];
    await asAdministrator(
      commands,
      program(`${home}-agrees`, '/bin/sh -c "$3"'),
    );
    expect(readlinkSync(join(home, "link"))).toBe(home);
    const refuses = program(
      `${home}-refuses`,
      'echo "User canceled. (-128)" >&2; exit 1',
    );
    await expect(asAdministrator(commands, refuses)).rejects.toThrow(
      "no password was given",
    );
  });
});
