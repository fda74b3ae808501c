import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, geneFiles } from "../command.fixture.ts";

const phenotype = { inputSchema: { enum: ["a", "a\u200b"] } };
const rivals = () =>
  commandLine({
    ...geneFiles("same", "export const express = (text) => text;", phenotype),
    ...geneFiles(
      "first",
      "export const express = (text) => text[0];",
      phenotype,
    ),
  });

test("without a terminal, diff lists what it finds and asks nothing", async () => {
  const cli = rivals();
  const { code, value } = await cli.json(["arena", "diff", "test"]);
  expect(code).toBe(0);
  expect(value.disagreements).toMatchObject([
    { input: "a\u200b", outputs: { first: "a", same: "a\u200b" } },
  ]);
  const { stdout } = await cli.run(["arena", "diff", "test"]);
  expect(stdout).toMatch(/2 same +"a\\u200b"/);
  expect(stdout).toContain("rotifer arena diff test --seed 1 --inputs");
});

test.runIf(process.platform === "linux")(
  "on a terminal, the chosen answer becomes a shared case, and the Arena ranks",
  async () => {
    const cli = rivals();
    const { child, printed, ended } = cli.startOnTerminal("arena diff test");
    await printed("stdout", /Which is right/);
    child.stdin.write("7\r");
    await printed("stdout", /none of the choices[^]*Which is right/);
    child.stdin.write("1\r");
    expect((await ended).stdout).toMatch(/Saved as case 1[^]*first.*champion/);
    const suite = readFileSync(join(cli.root, "arena/test.json"), "utf8");
    expect(JSON.parse(suite).testCases).toEqual([
      { input: "a\u200b", expectedOutput: "a" },
    ]);
  },
);

test("a limit on what is shown does not change the count", async () => {
  const cli = commandLine();
  await cli.run(["init", "--sample"]);
  const diff = ["arena", "diff", "text.slug", "--inputs", "60"];
  const { disagreements } = (await cli.json([...diff, "--limit", "50"])).value;
  expect(disagreements.length).toBeGreaterThan(1);
  expect((await cli.run([...diff, "--limit", "1"])).stdout).toContain(
    `${disagreements.length} disagreements among`,
  );
});
