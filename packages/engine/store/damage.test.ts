import Sqlite from "better-sqlite3";
import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { embeddedRegistry } from "../../registry/on-demand.ts";
import { Workbench } from "../index.ts";
import { geneFiles, testProject } from "../project.fixture.ts";

const PAGE = 4096;
const RUN = { gene: "echo", input: 1 };

/** A project with one past run, and no process that has its database open. */
async function usedProject() {
  const project = testProject(
    geneFiles("echo", "export const express = (n) => n;"),
  );
  const open = () => {
    const { home, root } = project;
    const workbench = new Workbench({ caller: "cli", home, embeddedRegistry });
    onTestFinished(() => workbench.close());
    const notices = [];
    const onEvent = ({ notice }) => notice && notices.push(notice);
    const call = (name, input = {}) =>
      workbench.call(name, input, { project: root, onEvent });
    return { call, notices, close: () => workbench.close() };
  };
  const file = join(project.root, ".rotifer/playground.db");
  const first = open();
  await first.call("gene.run", RUN);
  const log = readFileSync(`${file}-wal`);
  first.close();
  return { ...project, open, file, log, sound: readFileSync(file) };
}

/** The contents of each database that was set aside in a folder. */
function setAside(folder) {
  const damaged = join(folder, "damaged");
  return readdirSync(damaged)
    .filter((name) => !name.startsWith("."))
    .map((name) =>
      Object.fromEntries(
        readdirSync(join(damaged, name)).map((file) => [
          file,
          readFileSync(join(damaged, name, file), "base64"),
        ]),
      ),
    );
}

test("a damaged database is set aside byte for byte, with its log, and work goes on", async () => {
  const { open, file, sound, log } = await usedProject();
  const damages = {
    header: [Buffer.from(sound).fill(7, 0, 100)],
    "cut short": [sound.subarray(0, sound.length / 2)],
    "pages, with a log": [
      Buffer.from(sound).fill(7, PAGE),
      log.subarray(0, 32),
    ],
    "empty, with a log": [Buffer.alloc(0), log],
    "the log's header": [sound, Buffer.from(log).fill(7, 0, 32)],
  };
  for (const [name, [bytes, wal]] of Object.entries(damages)) {
    rmSync(dirname(file), { recursive: true });
    const { call, notices, close } = open();
    await call("activity.list");
    close();
    writeFileSync(file, bytes);
    if (wal) writeFileSync(`${file}-wal`, wal);
    expect(await call("activity.list"), name).toMatchObject({ total: 0 });
    expect(notices).toMatchObject([
      { code: "E0110", message: expect.stringContaining(".rotifer/damaged/") },
    ]);
    expect(setAside(dirname(file)), name).toMatchObject([
      {
        "playground.db": bytes.toString("base64"),
        ...(wal && { "playground.db-wal": wal.toString("base64") }),
      },
    ]);
    close();
  }
});

test("damage that is met later fails that one call, and every process moves to the new database", async () => {
  const { open, file, sound } = await usedProject();
  const db = new Sqlite(file);
  const page = db
    .prepare(
      "SELECT rootpage FROM sqlite_schema WHERE name = 'workbench_builds'",
    )
    .pluck()
    .get();
  db.close();
  writeFileSync(file, sound.fill(7, (page - 1) * PAGE, page * PAGE));
  const [one, other] = [open(), open()];
  expect((await other.call("activity.list")).total).toBe(1);

  await expect(one.call("arena.run")).rejects.toThrow("has been set aside");
  expect(await one.call("gene.run", RUN)).toMatchObject({ ok: true });
  await other.call("gene.run", RUN);
  other.close();
  expect((await one.call("activity.list")).total).toBe(2);
  expect(setAside(dirname(file))).toMatchObject([
    { "playground.db": sound.toString("base64") },
  ]);
});

test("a database of a newer version is left untouched, even if it became so while it was open", async () => {
  const { open, file } = await usedProject();
  const { call, close } = open();
  await call("activity.list");
  const db = new Sqlite(file);
  db.exec("INSERT INTO workbench_migrations VALUES (9999)");
  await expect(call("activity.setBounds", { runs: 1 })).rejects.toThrow(
    "newer",
  );
  close();
  db.pragma("journal_mode = DELETE");
  db.close();
  const bytes = readFileSync(file);
  await expect(call("gene.run", RUN)).rejects.toThrow("newer");
  expect(readFileSync(file).equals(bytes)).toBe(true);
  expect(existsSync(join(dirname(file), "damaged"))).toBe(false);
});

test("the embedded registry's damaged database is set aside too, and a seal that was cut short is refused", async () => {
  const { open, home } = await usedProject();
  const { call } = open();
  const folder = join(home, ".rotifer");
  const bytes = Buffer.from("no database".repeat(100));
  writeFileSync(join(folder, "registry.db"), bytes);
  await expect(call("registry.domains")).rejects.toThrow(
    /registry.db was damaged.*set aside/,
  );
  await call("registry.domains");
  expect(setAside(folder)).toEqual([
    { "registry.db": bytes.toString("base64") },
  ]);

  writeFileSync(join(folder, "seal.key"), "");
  await expect(open().call("gene.run", RUN)).rejects.toThrow(
    "seal.key is damaged",
  );
});
