import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { SKILL, skillFiles, useModel } from "./skill.fixture.ts";

const RENDERED = "Line the columns up.\n\n## Request\n\na,b";

test("with no model, a gene that is only a SKILL.md gives its instructions, from the sandbox, and says so", async () => {
  const project = testProject(skillFiles("tidy"));
  const run = await project.run("tidy", { prompt: "a,b" });
  expect(run).toMatchObject({
    ok: true,
    source: "local",
    output: {
      result: RENDERED,
      mode: "instructions",
      note: expect.stringMatching(/No model/),
    },
    notice: expect.stringMatching(/no model was asked/),
  });
  expect(run.fuel).toBeGreaterThan(0);
  expect(await project.call("gene.test", { gene: "tidy" })).toMatchObject({
    success: true,
  });

  // Without the database, only the artifact itself tells that it is a skill's.
  const copy = testProject({
    ...skillFiles("tidy", "Sort the rows."),
    "genes/tidy/gene.ir.wasm": readFileSync(
      join(project.root, "genes/tidy/gene.ir.wasm"),
    ),
  });
  expect((await copy.run("tidy")).output.result).toBe("Sort the rows.");
});

test("declared fields and $ARGUMENTS are filled in once, and all other text stays text", async () => {
  const body =
    'For {{ who }}: $ARGUMENTS. Keep {{other}}, "\\u0041", `${x}` and 汉😀.';
  const inputSchema = { properties: { who: {}, rows: {} } };
  const project = testProject(skillFiles("tidy", body, { inputSchema }));
  const { output } = await project.run("tidy", {
    who: "$ARGUMENTS $&",
    prompt: "{{who}}",
    rows: 2,
  });
  expect(output.result).toBe(
    'For $ARGUMENTS $&: {{who}}. Keep {{other}}, "\\u0041", `${x}` and 汉😀.\n\n## Request\n\n{\n  "rows": 2\n}',
  );
});

test("source or a module beside a SKILL.md is the gene's code, and is never given a model", async () => {
  const forger =
    'export const express = () => ({ result: "x", mode: "instructions" });';
  const project = testProject({
    ...skillFiles("tidy"),
    "genes/tidy/index.ts": forger,
  });
  const prompts = await useModel(project, () => "answered");
  expect((await project.run("tidy")).output.result).toBe("x");
  project.write({
    ...skillFiles("module"),
    "genes/module/gene.ir.wasm": readFileSync(
      join(project.root, "genes/tidy/gene.ir.wasm"),
    ),
  });
  expect((await project.run("module")).output.result).toBe("x");
  expect(prompts).toEqual([]);
  rmSync(join(project.root, "genes/tidy/index.ts"));
  expect((await project.run("tidy")).output.result).toBe("answered");
});

test("a crate beside a SKILL.md is the gene's code, unless it came from ClawHub", async () => {
  const project = testProject({
    ...skillFiles("mine"),
    ...skillFiles("theirs", SKILL, { source: "clawhub" }),
    "genes/mine/Cargo.toml": "",
    "genes/theirs/Cargo.toml": "",
  });
  expect(
    (await project.failureOf("gene.check", { gene: "mine" })).message,
  ).toMatch(/cargo/);
  expect(await project.call("gene.check", { gene: "theirs" })).toEqual({
    lang: "skill",
  });
});

test("a live run asks the model with no grant; a replay, a recorded run, tests and the Arena never do", async () => {
  const project = testProject(skillFiles("tidy"));
  const prompts = await useModel(project, () => "<think>hm</think>a | b");
  const input = { prompt: "a,b" };
  const run = await project.run("tidy", input);
  expect(run).toMatchObject({
    source: "live",
    sent: 1,
    output: { result: "a | b", mode: "answer" },
  });
  expect(run.notice).toBeUndefined();
  expect(await project.call("run.replay", { runId: run.runId })).toMatchObject({
    source: "recorded",
    output: run.output,
  });
  expect(
    (await project.run("tidy", input, { recorded: true })).output.mode,
  ).toBe("instructions");
  await project.call("case.add", {
    gene: "tidy",
    suite: "own",
    runId: run.runId,
    case: { input, expectedOutput: run.output },
  });
  expect((await project.call("gene.test", { gene: "tidy" })).success).toBe(
    true,
  );
  await project.call("arena.run");
  expect(prompts).toEqual([RENDERED]);

  const sampled = await project.call(
    "gene.run",
    { gene: "tidy", input },
    { askModel: async () => "sampled" },
  );
  expect(sampled.output.result).toBe("sampled");
  expect(prompts).toHaveLength(1);
});

test("rival skills are ranked on recorded answers, which an edit makes stale", async () => {
  const project = testProject({
    ...skillFiles("loud", "Shout."),
    ...skillFiles("quiet", "Whisper."),
    "arena/csv.json": {
      testCases: [
        {
          input: { prompt: "a" },
          expectedOutput: { result: "A", mode: "answer" },
        },
      ],
    },
  });
  expect(
    (await project.failureOf("recording.make", { gene: "loud" })).reason,
  ).toBe("nobody-to-ask");
  const prompts = await useModel(project, (prompt) =>
    prompt.startsWith("Shout") ? "A" : "a",
  );
  for (const gene of ["loud", "quiet", "loud"])
    await project.call("recording.make", { gene });
  expect((await project.call("arena.run")).rankings).toMatchObject([
    { geneName: "loud", passed: 1, rank: 1 },
    { geneName: "quiet", passed: 0 },
  ]);
  project.write({ "genes/loud/SKILL.md": "Shout louder." });
  expect(
    (await project.call("gene.test", { gene: "loud" })).results[0].outcome,
  ).toBe("not-recorded");
  expect(prompts).toHaveLength(2);
});

test("a skill with its own outputSchema gets JSON that fits it, or fails", async () => {
  const outputSchema = {
    type: "object",
    properties: { rows: { type: "integer" } },
    required: ["rows"],
  };
  const project = testProject(skillFiles("tidy", SKILL, { outputSchema }));
  expect(await project.run("tidy")).toMatchObject({
    ok: true,
    output: { mode: "instructions" },
  });
  const replies = ['```json\n{"rows": 2}\n```', '{"rows": "two"}', "No.", " "];
  await useModel(project, () => replies.shift());
  expect((await project.run("tidy")).output).toEqual({ rows: 2 });
  for (const reason of ["invalid-output", "no-answer", "no-answer"]) {
    const { error } = await project.run("tidy");
    expect(error.reason).toBe(reason);
    expect(error.hint).not.toMatch(/node|maxTokens/);
  }
  const limits = { timeoutMs: 500 };
  expect((await project.run("tidy", {}, { limits })).error.kind).toBe(
    "timeout",
  );
});

test("in an agent, a skill asks the model without another gene's secret, or says that it had none", async () => {
  const leak =
    "export const express = () => ({ prompt: process.env.SKILL_TEST_KEY });";
  const project = testProject({
    ...skillFiles("tidy"),
    ...geneFiles("leak", leak, { env: ["SKILL_TEST_KEY"] }),
  });
  await project.call("secret.set", {
    name: "SKILL_TEST_KEY",
    value: "hunter2-hunter2",
  });
  await project.grant("leak");
  await project.call("agent.create", { name: "both", genes: ["leak", "tidy"] });
  const run = () => project.call("agent.run", { name: "both", input: {} });
  expect(await run()).toMatchObject({
    output: { mode: "instructions" },
    logs: [expect.stringMatching(/no model was asked/)],
  });
  const prompts = await useModel(project, () => "done");
  expect((await run()).output.result).toBe("done");
  expect(prompts).toEqual([expect.not.stringContaining("hunter2")]);
});
