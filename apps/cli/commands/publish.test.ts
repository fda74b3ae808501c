import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  temporaryFolder,
  writeFiles,
} from "../../../packages/engine/project.fixture.ts";
import {
  LOUD,
  loudGene,
  treeOf,
} from "../../../packages/engine/publishing/publishing.fixture.ts";
import { commandLine } from "../command.fixture.ts";

test("a gene moves between two of one's projects with no server, and survives a kill during its upgrade", async () => {
  const secret = "a1b2c3d4e5f6a7b8c9d0e1f2";
  const { run, json, write } = commandLine(
    loudGene(`${LOUD}const apiKey = "${secret}";`),
  );
  const there = { cwd: temporaryFolder() };
  writeFiles(there.cwd, { "rotifer.json": {} });

  const stopped = await run(["publish", "loud", "--dry-run"]);
  expect(stopped.code).toBe(1);
  expect(stopped.stdout).toContain("the embedded registry, on this machine");
  expect(stopped.stdout).toContain("Stopped: genes/loud/index.ts:2 holds");
  expect(stopped.stdout + stopped.stderr).not.toContain(secret);

  write(loudGene());
  expect((await run(["publish", "loud"])).stdout).toContain(
    "Published @local/loud@1.0.0",
  );
  expect(
    (await json(["install", "loud", "--as", "shout"], there)).value,
  ).toMatchObject({ installedTo: "genes/shout", source: "verified" });
  write(loudGene(LOUD, { version: "1.1.0" }));
  expect((await json(["publish", "--all"])).value.results).toMatchObject([
    { status: "published" },
  ]);
  expect((await run(["outdated"], there)).stdout).toMatch(
    /rotifer install \S?@local\/loud@1\.1\.0\S? --as shout --force/,
  );

  // At the worst moment: the old folder has gone, and the new one is not there yet.
  const folder = temporaryFolder();
  writeFiles(folder, {
    "kill.cjs": `const fs = require("node:fs");
const { renameSync } = fs;
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (String(from).endsWith("shout")) process.kill(process.pid, "SIGKILL");
};`,
  });
  const before = treeOf(there.cwd);
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "kill.cjs"))}`,
  };
  await run(["install", "loud", "--as", "shout", "--force"], { ...there, env });
  expect(existsSync(join(there.cwd, "genes/shout"))).toBe(false);
  expect((await json(["list"], there)).value.genes).toMatchObject([
    { name: "shout", version: "1.0.0" },
  ]);
  expect(treeOf(there.cwd)).toEqual(before);
});
