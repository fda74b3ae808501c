import { expect, test } from "vitest";
import { commandLine, ECHO, geneFiles } from "../command.fixture.ts";

test("a new gene runs as the command says, and a copy is its rival", async () => {
  const cli = commandLine({});
  const { stdout } = await cli.run(["new", "tidy", "--domain", "text.tidy"]);
  const [, input] = /rotifer run tidy --input '(.*)'/.exec(stdout);
  expect((await cli.run(["run", "tidy", "--input", input])).code).toBe(0);

  await cli.run(["new", "tidier", "--copy", "tidy"]);
  const { value } = await cli.json(["arena", "list", "text.tidy"]);
  expect(value.rankings.map(({ geneName }) => geneName).sort()).toEqual([
    "tidier",
    "tidy",
  ]);
  expect((await cli.json(["new", "tidy"])).value.error.reason).toBe(
    "already-exists",
  );
});

test("a gene with no domain takes no other gene's schemas", async () => {
  const cli = commandLine(
    geneFiles("other", ECHO, {
      domain: "general",
      inputSchema: { type: "number" },
    }),
  );
  await cli.run(["new", "tidy"]);
  const { value } = await cli.json([
    "run",
    "tidy",
    "--input",
    '{"text":" a "}',
  ]);
  expect(value.output).toEqual({ text: "a" });
});
