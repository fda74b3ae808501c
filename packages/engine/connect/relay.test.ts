import { spawnSync } from "node:child_process";
import {
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../project.fixture.ts";
import {
  installedApp,
  oddHome,
  program,
  workbenchOf,
} from "./installed.fixture.ts";
import { followApp, lastingCommand, writeRelay } from "./relay.ts";

function start({ command, args }) {
  const { stdout, stderr, status } = spawnSync(command, args, {
    cwd: "/",
    env: { PATH: "" },
    encoding: "utf8",
  });
  return status === 0 ? stdout.trim() : `${status}: ${stderr}`;
}

function connected(installed) {
  writeRelay(installed);
  return lastingCommand(installed);
}

describe.skipIf(process.platform === "win32")("a config", () => {
  const BUNDLE = "Rotifer Workbench.app/Contents/Resources";

  test("follows the app to a new folder once it has been opened there", () => {
    const home = oddHome();
    const entry = connected(installedApp(home, "app-1.0"));
    expect(start(entry)).toBe("app-1.0 mcp");
    const upgraded = installedApp(home, "app-2.0");
    rmSync(join(home, "app-1.0"), { recursive: true });
    followApp(upgraded);
    expect(start(entry)).toBe("app-2.0 mcp");
  });

  test("written by a translocated app starts the copy in Applications, unopened", () => {
    const home = oddHome();
    const entry = connected(
      installedApp(home, `AppTranslocation/1F/d/${BUNDLE}`, "darwin"),
    );
    expect(start(entry)).toMatch(/^AppTranslocation/);
    installedApp(home, `Applications/${BUNDLE}`);
    expect(start(entry)).toMatch(/^Applications/);
  });

  test("is not drawn away by an app that is only being tried, which writes nothing unasked", () => {
    const home = oddHome();
    const installed = installedApp(home, "tools", "darwin");
    followApp(installed);
    expect(existsSync(join(home, ".rotifer"))).toBe(false);
    const entry = connected(installed);
    followApp(installedApp(home, `AppTranslocation/1F/d/${BUNDLE}`, "darwin"));
    expect(start(entry)).toBe("tools mcp");
  });

  test("that names the app directly stays connected, and connecting again makes it last", async () => {
    const home = oddHome();
    const installed = installedApp(home, "app");
    const direct = {
      ...installed.launcher.command(),
      args: ["--tools=run_gene"],
    };
    writeFiles(home, {
      ".cursor/mcp.json": { mcpServers: { rotifer: direct } },
    });
    const workbench = workbenchOf(installed);
    const state = async () =>
      (await workbench.call("connect.list", {})).clients[0].state;
    const client = "cursor";
    const connect = async () => {
      const { fingerprint } = await workbench.call("connect.preview", {
        client,
      });
      await workbench.call("connect.apply", { client, fingerprint });
      return JSON.parse(readFileSync(join(home, ".cursor/mcp.json"))).mcpServers
        .rotifer;
    };
    expect(await state()).toBe("connected");
    await workbench.call("connect.check", { client });
    expect(installed.launcher.handshake.mock.calls[0][0]).toEqual(direct);

    expect(start(await connect())).toBe("app mcp --tools=run_gene");
    expect(await state()).toBe("connected");
    rmSync(join(home, ".rotifer/launchers"), { recursive: true });
    expect(await state()).toBe("other-command");
    expect(start(await connect())).toBe("app mcp --tools=run_gene");
  });

  function underNode(home, node, version, script) {
    const direct = { command: node, args: [script, "mcp"] };
    return {
      ...installedApp(home, "unused"),
      launcher: {
        command: () => direct,
        installation: () => ({ kind: "node", node, version, script }),
      },
    };
  }

  test.each([
    ".nvm/versions/node/v$",
    ".local/share/fnm/node-versions/v$/installation",
    ".asdf/installs/nodejs/$",
  ])("starts the global package that was installed last, in %s", (layout) => {
    const home = oddHome();
    const folderOf = (version) => join(home, layout.replace("$", version));
    const install = (version, time) => {
      const node = program(
        join(folderOf(version), "bin/node"),
        `echo ${version} "\${1##*/}" "$2"`,
      );
      const script = join(folderOf(version), "lib/rotifer.js");
      if (time) utimesSync(program(script, ""), time, time);
      return underNode(home, node, version, script);
    };
    const entry = connected(install("22.9.0", 100));
    install("24.1.0");
    expect(start(entry)).toBe("22.9.0 rotifer.js mcp");
    expect(lastingCommand(install("22.10.0", 200))).toEqual(entry);
    expect(start(entry)).toBe("22.10.0 rotifer.js mcp");
    for (const version of ["22.9.0", "22.10.0"])
      rmSync(folderOf(version), { recursive: true });
    expect(start(entry)).toMatch(/^127: Rotifer Workbench was not found/);
    install("24.1.0", 300);
    expect(start(entry)).toBe("24.1.0 rotifer.js mcp");
  });

  test("starts a checkout with whichever Node can load its SQLite", () => {
    const home = oddHome();
    const script = join(home, "checkout/rotifer.js");
    const buildSqliteFor = (version) =>
      writeFiles(home, {
        "checkout/rotifer.js":
          "console.log(process.env.VERSION, process.argv[2])",
        "checkout/node_modules/better-sqlite3/index.js": `module.exports = function () { if (process.env.VERSION !== "${version}") throw 1; }`,
      });
    const nodeOf = (version) =>
      program(
        join(home, `.nvm/v${version}/bin/node`),
        `VERSION=${version} exec "${process.execPath}" "$@"`,
      );
    buildSqliteFor("20.19.0");
    const entry = connected(
      underNode(home, nodeOf("20.19.0"), "20.19.0", script),
    );
    nodeOf("24.1.0");
    expect(start(entry)).toBe("20.19.0 mcp");
    buildSqliteFor("24.1.0");
    expect(start(entry)).toBe("24.1.0 mcp");
    rmSync(join(home, ".nvm/v20.19.0"), { recursive: true });
    expect(start(entry)).toBe("24.1.0 mcp");
    renameSync(join(home, "checkout"), join(home, "moved"));
    expect(start(entry)).toMatch(/^127: .*connect the client again/);
  });

  test("names a Node outside any versioned folder directly", () => {
    const installed = underNode(
      oddHome(),
      "/usr/bin/node",
      "22.9.0",
      "/a/rotifer.js",
    );
    expect(connected(installed)).toEqual({
      command: "/usr/bin/node",
      args: ["/a/rotifer.js", "mcp"],
    });
  });
});
