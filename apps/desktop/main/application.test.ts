import { createORPCClient } from "@orpc/client";
import { RPCLink } from "@orpc/client/message-port";
import { Workbench } from "@rotifer/engine";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  geneFiles,
  temporaryFolder,
  writeFiles,
} from "../../../packages/engine/project.fixture.ts";
import { startApplication } from "./application.ts";
import { fakeElectron } from "./fake-electron.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

async function launch({ folder, platform = "linux", ...fake } = {}) {
  const home = temporaryFolder();
  writeFiles(home, {
    "out/renderer/index.html": "<title>Window</title>",
    "R&D/rotifer.json": {},
  });
  const project = join(home, "R&D");
  writeFiles(
    project,
    geneFiles("echo", "export const express = (input) => input;"),
  );
  const workbench = new Workbench({ caller: "window", home });
  onTestFinished(() => workbench.close());
  const { electron, state, sendPort, becomeReady } = fakeElectron(fake);
  const outDir = join(home, "out");
  const started = startApplication({
    electron,
    workbench,
    outDir,
    platform,
    folder: folder && join(home, folder),
  });
  becomeReady();
  await started;

  const connect = () => {
    const port = sendPort(state.windows.at(-1).webContents);
    onTestFinished(() => port.close());
    return { port, remote: createORPCClient(new RPCLink({ port })) };
  };
  const itemNamed = (label) =>
    state.menu
      .flatMap(({ submenu = [] }) => submenu)
      .find((item) => item.label === label);
  const [window] = state.windows;
  return {
    electron,
    state,
    window,
    workbench,
    outDir,
    project,
    sendPort,
    connect,
    itemNamed,
  };
}

async function lastOf(call) {
  let last;
  for await (last of await call);
  return last;
}

async function nextMenuEvent(remote) {
  const events = await remote.shell.menuEvents();
  return (await events.next()).value;
}

function isPrevented(emitter, name, details = {}) {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) });
  return prevented;
}

describe("the window", () => {
  test("is isolated, sandboxed, and shows our page from a secure origin", async () => {
    const { state, window, outDir } = await launch();
    expect(window.options).toMatchObject({
      minWidth: 1024,
      minHeight: 700,
      webPreferences: {
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        preload: join(outDir, "preload/index.cjs"),
      },
    });
    expect(state.schemes).toMatchObject([
      { scheme: "app", privileges: { standard: true, secure: true } },
    ]);
    expect(await window.page.text()).toBe("<title>Window</title>");
  });

  test("can reload, but cannot navigate, open another or get a permission other than to copy", async () => {
    const { state, window } = await launch();
    const { url } = window.webContents;
    const navigates = (url, isMainFrame = true) =>
      !isPrevented(window.webContents, "will-frame-navigate", {
        url,
        isMainFrame,
      });
    expect(navigates(url)).toBe(true);
    expect(navigates(url, false)).toBe(false);
    expect(navigates("https://example.com/")).toBe(false);
    expect(navigates("file:///dropped.html")).toBe(false);
    expect(isPrevented(window.webContents, "will-attach-webview")).toBe(true);
    expect(state.handlers.windowOpen({})).toEqual({ action: "deny" });
    expect(state.handlers.device()).toBe(false);
    for (const [permission, requestingUrl, isMainFrame, isAllowed] of [
      ["media", url, true, false],
      ["clipboard-read", url, true, false],
      ["clipboard-sanitized-write", url, true, true],
      ["clipboard-sanitized-write", url, false, false],
      ["clipboard-sanitized-write", "app://workbench.example/", true, false],
    ]) {
      const details = { requestingUrl, isMainFrame };
      const granted = await new Promise((grant) =>
        state.handlers.request({}, permission, grant, details),
      );
      expect(granted).toBe(isAllowed);
      expect(state.handlers.check({}, permission, "", details)).toBe(isAllowed);
    }
  });

  test("offers to reload after a crash, and asks before it drops an edit", async () => {
    const { state, window } = await launch();
    state.answer = { response: 0 };
    window.webContents.emit("render-process-gone", {}, { reason: "oom" });
    await eventually(() => expect(window.reloads).toBe(1));
    for (const [choice, leaves] of [
      [0, false],
      [1, true],
    ]) {
      state.answer = choice;
      expect(isPrevented(window.webContents, "will-prevent-unload")).toBe(
        leaves,
      );
    }
  });
});

describe("the gateway", () => {
  test("lets the page run a gene", async () => {
    const { connect, project } = await launch();
    const call = connect().remote["gene.run"]({
      project,
      input: { gene: "echo", input: "汉😀" },
    });
    expect(await lastOf(call)).toMatchObject({
      output: { ok: true, output: "汉😀" },
    });
  });

  test("closes a port from any other window, frame or origin", async () => {
    const { window, sendPort, connect } = await launch();
    const { remote } = connect();
    const ours = window.webContents;
    const refused = [
      sendPort({ mainFrame: { ...ours.mainFrame } }),
      sendPort(ours, { ...ours.mainFrame }),
      sendPort(ours, null),
    ];
    ours.mainFrame.origin = "https://example.com";
    refused.push(sendPort(ours));
    await Promise.all(
      refused.map((port) =>
        once(
          port.on("message", () => {}),
          "close",
        ),
      ),
    );
    expect(await lastOf(remote["project.recent"]({ input: {} }))).toEqual({
      output: { projects: [] },
    });
  });

  test.each([
    ["its port closes", ({ port }) => port.close()],
    ["it reloads", ({ connect }) => connect()],
    ["its window closes", ({ window }) => window.close()],
  ])("aborts a page's calls when %s", async (_when, leave) => {
    const { connect, window, workbench, project } = await launch();
    const calls = vi.spyOn(workbench, "call");
    const { port, remote } = connect();
    await (await remote["project.watch"]({ project, input: {} })).next();
    leave({ port, connect, window });
    // Watching ends only by being aborted.
    expect(await calls.mock.results[0].value).toEqual({});
  });
});

describe("the menu", () => {
  test("shows the page's keys without taking them, and sends its commands", async () => {
    const { connect, itemNamed } = await launch();
    expect(itemNamed("Test")).toMatchObject({
      accelerator: "CmdOrCtrl+Shift+Enter",
      registerAccelerator: false,
    });
    const events = await connect().remote.shell.menuEvents();
    itemNamed("Test").click();
    itemNamed("Save").click();
    expect((await events.next()).value).toEqual({ command: "gene.test" });
    expect((await events.next()).value).toEqual({ command: "file.save" });
  });

  test("lists a project once the page has opened it", async () => {
    const { connect, itemNamed, project, window } = await launch({
      platform: "darwin",
    });
    const { remote } = connect();
    expect(itemNamed("Open Recent").enabled).toBe(false);
    await lastOf(remote["project.open"]({ input: { dir: project } }));
    await remote.shell.showProject({ root: project, unsaved: true });
    expect(window).toMatchObject({ file: project, edited: true });
    const [recent] = itemNamed("Open Recent").submenu;
    expect(recent.label).toMatch(/R&&D$/);
    recent.click();
    expect(await nextMenuEvent(remote)).toEqual({ openProject: project });
  });

  test("on macOS outlives the window, and opens another", async () => {
    const { electron, state, window, connect, itemNamed } = await launch({
      platform: "darwin",
    });
    await connect().remote.shell.menuEvents();
    window.close();
    electron.app.emit("window-all-closed");
    itemNamed("Open Project…").click();
    expect(state).toMatchObject({ hasQuit: false, windows: { length: 2 } });
    expect(await nextMenuEvent(connect().remote)).toEqual({
      command: "project.open",
    });
  });
});

test("the folder dialog gives a folder, or null when dismissed", async () => {
  const { state, connect } = await launch();
  const { shell } = connect().remote;
  state.answer = { canceled: false, filePaths: ["/chosen"] };
  expect(await shell.chooseFolder({ title: "Open" })).toBe("/chosen");
  state.answer = { canceled: true, filePaths: [] };
  expect(await shell.chooseFolder({ title: "Open" })).toBeNull();
});

test("a file is saved where the dialog says, and nowhere when it is dismissed", async () => {
  const { state, connect, project } = await launch();
  const { shell } = connect().remote;
  const filePath = join(project, "arena.csv");
  const save = (text) => shell.saveFile({ name: "arena.csv", text });
  state.answer = { canceled: false, filePath };
  expect(await save("\ufeffé")).toBe(filePath);
  state.answer = { canceled: true, filePath };
  expect(await save("other")).toBeNull();
  expect(readFileSync(filePath, "utf8")).toBe("\ufeffé");
  state.answer = { canceled: false, filePath: join(filePath, "under-a-file") };
  await expect(save("")).rejects.toThrow(/arena\.csv/);
});

test("a folder on the command line opens the project that holds it", async () => {
  const { connect, project } = await launch({ folder: "R&D/genes/echo" });
  const { remote } = connect();
  expect(await lastOf(remote["project.resume"]({ input: {} }))).toMatchObject({
    output: { root: project },
  });
  expect(await nextMenuEvent(remote)).toEqual({ openProject: project });
});

test("a second instance hands its folder to the first, and quits", async () => {
  const first = await launch();
  const second = await launch({ folder: "R&D", isFirstInstance: false });
  expect(second.state).toMatchObject({ hasQuit: true, windows: [] });
  first.electron.app.emit(
    "second-instance",
    {},
    [],
    "/",
    second.state.handover,
  );
  expect(await nextMenuEvent(first.connect().remote)).toEqual({
    openProject: second.project,
  });
  expect(first.state.windows).toMatchObject([{ focused: 1 }]);
});
