import { zipSync } from "fflate";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SKILL } from "../engine/skills/skill.fixture.ts";
import { testServer } from "../engine/web-server.fixture.ts";
import { connect, testProject, writeFiles } from "./server.fixture.ts";

test("an assistant wraps its own skills and ClawHub's, and its model answers them", async () => {
  const hub = await testServer(({ url }, response) =>
    response.end(
      url.includes("/skills/")
        ? '{"skill":{},"latestVersion":{"version":"1.0.0"}}'
        : zipSync({ "SKILL.md": Buffer.from("Count the rows.") }),
    ),
  );
  const project = testProject({
    ".claude/skills/tidy/SKILL.md": SKILL,
    ".private/SKILL.md": SKILL,
    "notes/salaries.md": "private",
  });
  writeFiles(project.home, { "diary.md": "mine" });
  mkdirSync(join(project.root, ".claude/skills/link"));
  symlinkSync(
    join(project.home, "diary.md"),
    join(project.root, ".claude/skills/link/SKILL.md"),
  );
  const env = { CLAWHUB_REGISTRY: hub.url };
  const { call, refusal } = await connect(project, {
    env,
    sample: ({ messages }) => ({
      content: { type: "text", text: messages[0].content.text.toUpperCase() },
    }),
  });

  await call("wrap_gene", {
    gene_name: "tidy",
    from_skill: ".claude/skills/tidy",
  });
  await call("wrap_gene", { gene_name: "count", from_clawhub: "count" });
  expect(await call("run_gene", { gene_name: "count" })).toMatchObject({
    source: "live",
    output: { result: "COUNT THE ROWS.", mode: "answer" },
  });
  expect(
    await call("test_gene", { gene_name: "tidy", scaffold: true }),
  ).toMatchObject({
    success: true,
    scaffolded: { created: true, cases: 1 },
    checks: [],
  });
  for (const from_skill of [
    ".private",
    ".claude/skills/link",
    "../home/diary.md",
    "notes/salaries.md",
  ])
    expect(
      (await refusal("wrap_gene", { gene_name: "x", from_skill })).error.kind,
    ).toBe("permission-denied");

  const quiet = await connect(project, { env, args: ["--recorded"] });
  await quiet.refusal("wrap_gene", { gene_name: "x", from_clawhub: "count" });
  expect(hub.requests).toHaveLength(2);
});
