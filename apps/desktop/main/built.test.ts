/** The built main process and preload script, laid out as they are packed. */
import { createORPCClient } from "@orpc/client";
import { RPCLink } from "@orpc/client/message-port";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { MessageChannel } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  geneFiles,
  temporaryFolder,
  writeFiles,
} from "../../../packages/engine/project.fixture.ts";
import { CONNECT_MESSAGE } from "../shell.ts";
import { fakeElectron } from "./fake-electron.ts";

const OUT = join(import.meta.dirname, "../out");
const PACKAGES = join(import.meta.dirname, "../../../node_modules");
const eventually = (check) => vi.waitFor(check, { timeout: 120_000 });

/** Gives the entry. Its SQLite is the root's, since the app's own crashes Node 20. */
function layOut(resources, electron) {
  for (const copy of ["app.asar", "app.asar.unpacked"]) {
    writeFiles(join(resources, copy), { "package.json": { type: "module" } });
    cpSync(join(OUT, "main"), join(resources, copy, "out/main"), {
      recursive: true,
    });
  }
  const app = join(resources, "app.asar.unpacked");
  writeFiles(app, {
    "node_modules/electron/package.json": { type: "module", main: "index.js" },
    "node_modules/electron/index.js": `export const { ${Object.keys(electron)} } = globalThis.electron;`,
  });
  for (const name of ["assets", "preload", "renderer"])
    symlinkSync(join(OUT, name), join(app, "out", name), "junction");
  for (const name of ["@esbuild", "better-sqlite3", "esbuild", "typescript"])
    symlinkSync(
      join(PACKAGES, name),
      join(app, "node_modules", name),
      "junction",
    );
  return join(resources, "app.asar/out/main/index.js");
}

async function launch() {
  const home = temporaryFolder();
  const project = join(home, "my genes");
  writeFiles(project, {
    "rotifer.json": {},
    ...geneFiles("double", "export const express = (n: number) => n * 2;"),
  });
  const fake = fakeElectron({ isPackaged: true });
  const entry = layOut(
    join(home, "Rotifer Workbench/resources"),
    fake.electron,
  );
  vi.stubGlobal("electron", fake.electron);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  // The entry sets it, and this has it put back.
  vi.stubEnv("ESBUILD_BINARY_PATH", undefined);
  const { argv } = process;
  process.argv = ["rotifer-workbench", "--some-switch", project];
  onTestFinished(() => {
    fake.electron.app.emit("will-quit");
    process.argv = argv;
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
  });

  // By Node's own loader, and not by the test runner's.
  writeFiles(home, { "load.cjs": "module.exports = (url) => import(url);" });
  await createRequire(import.meta.url)(join(home, "load.cjs"))(
    pathToFileURL(entry).href,
  );
  fake.becomeReady();
  await eventually(() =>
    expect(fake.state.windows[0]?.page ?? fake.state.exitCode).toBeDefined(),
  );
  expect(fake.state.messages).toEqual([]);
  return { ...fake, home, project };
}

/** Runs the window's preload script with what a sandboxed one has. Gives the page's `postMessage`. */
function preload({ state, preloadModule }) {
  const [shown] = state.windows;
  const window = new EventTarget();
  runInNewContext(readFileSync(shown.options.webPreferences.preload, "utf8"), {
    window,
    require: (name) => ({ electron: preloadModule(shown) })[name],
  });
  return (data, ports, source = window) =>
    window.dispatchEvent(
      Object.assign(new Event("message"), { source, data, ports }),
    );
}

test("the built app serves its page, and runs a gene for it through the preload script", async () => {
  const app = await launch();
  const { state, electron, project, home } = app;
  const html = await state.windows[0].page.text();
  const script = new URL(html.match(/src="(.*?\.js)"/)[1], "app://workbench/");
  const served = await state.protocols.app(new Request(script));
  expect(served.headers.get("content-type")).toContain("javascript");

  const post = preload(app);
  const connected = vi.fn();
  electron.ipcMain.on(CONNECT_MESSAGE, connected);
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  post(CONNECT_MESSAGE, [port2], { some: "other frame" });
  post("another message", [port2]);
  expect(connected).not.toHaveBeenCalled();
  post(CONNECT_MESSAGE, [port2]);

  const remote = createORPCClient(new RPCLink({ port: port1 }));
  const call = async (name, input = {}) => {
    let last;
    for await (last of await remote[name]({ project, input }));
    return last.output;
  };
  expect(await call("project.resume")).toMatchObject({ root: project });
  expect(await call("gene.run", { gene: "double", input: 21 })).toMatchObject({
    ok: true,
    output: 42,
  });

  // Elsewhere, the command's place is outside the home folder.
  if (process.platform !== "linux") return;
  const choose = async (label) => {
    state.menu
      .flatMap(({ submenu = [] }) => submenu)
      .find((item) => item.label === label)
      .click();
    return eventually(() => state.messages.pop().message);
  };
  const command = join(home, ".local/bin/rotifer");
  expect(await choose("Put rotifer on PATH")).toContain(command);
  expect(readFileSync(command, "utf8")).toContain(
    join(home, "Rotifer Workbench/resources/bin/rotifer"),
  );
  expect(await choose("Take rotifer off PATH")).toContain("off the PATH");
  expect(existsSync(command)).toBe(false);
  writeFiles(home, { ".local/bin/rotifer": "another program" });
  expect(await choose("Put rotifer on PATH")).toBe("The PATH was not changed.");
});

test("the build asks for no hash that Electron's BoringSSL lacks", () => {
  const named = ["main", "assets"]
    .flatMap((folder) =>
      readdirSync(join(OUT, folder)).map((name) => join(OUT, folder, name)),
    )
    .filter((file) => /\.[cm]?js$/.test(file))
    // npm's own code needs one, but only for install-strategy=linked.
    .filter((file) => !file.endsWith("npm-client.cjs"))
    .flatMap((file) => [
      ...readFileSync(file, "utf8").matchAll(
        /create(?:Hash|Hmac)\d*\)?\("(.*?)"/g,
      ),
    ])
    .map(([, name]) => name);
  expect(named).toContain("sha256");
  expect(
    named.filter((name) => !/^(md5|sha(1|256|384|512))$/.test(name)),
  ).toEqual([]);
});
