import Sqlite from "better-sqlite3";
import { createHmac } from "node:crypto";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Workbench } from "../index.ts";
import { geneFiles, testProject } from "../project.fixture.ts";
import { currentUser, readSealKey } from "../project/user.ts";
import { MIGRATIONS } from "./migrations.ts";

test("the Arena's results in a database of the first release are believed, and start its history", async () => {
  const { root, home } = testProject({
    ...geneFiles("right", "export const express = (n) => n * 2;"),
    ...geneFiles("half", "export const express = (n) => n * n;"),
    "arena/test.json": {
      testCases: [2, 3].map((n) => ({ input: n, expectedOutput: n * 2 })),
    },
  });
  const open = () => {
    const workbench = new Workbench({ caller: "cli", home });
    onTestFinished(() => workbench.close());
    const call = (name, input = {}) =>
      workbench.call(name, input, { project: root });
    return { call, close: () => workbench.close() };
  };
  const first = open();
  await first.call("arena.run");
  first.close();

  // The first release's tables and seals, with times that no new run would give.
  const path = join(root, ".rotifer/playground.db");
  renameSync(path, `${path}.today`);
  const db = new Sqlite(path);
  const key = readSealKey(currentUser(home));
  db.function("seal", { varargs: true }, (...parts) =>
    createHmac("sha256", key).update(parts.join("\0")).digest("base64"),
  );
  db.prepare("ATTACH ? AS today").run(`${path}.today`);
  db.exec(`${MIGRATIONS[0]}
    CREATE TABLE main.workbench_migrations (number INTEGER PRIMARY KEY);
    INSERT INTO main.workbench_migrations VALUES (1);
    INSERT INTO main.workbench_builds SELECT * FROM today.workbench_builds;
    INSERT INTO main.workbench_subjects SELECT * FROM today.workbench_subjects;
    INSERT INTO main.workbench_results
      SELECT subject, case_key, json_set(result, '$.durationMs', 4321) AS timed,
        seal(key, case_key, json_set(result, '$.durationMs', 4321))
      FROM today.workbench_results JOIN today.workbench_subjects ON id = subject;`);
  db.close();

  const { call } = open();
  for (const operation of ["arena.list", "arena.run"]) {
    expect((await call(operation)).rankings).toMatchObject([
      { geneName: "right", passed: 2, champion: true, meanMs: 4321 },
      { geneName: "half", passed: 1, meanMs: 4321 },
    ]);
  }
  const { rounds } = await call("arena.history", { domain: "test" });
  expect(rounds).toHaveLength(1);
});
