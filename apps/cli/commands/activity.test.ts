import { expect, test } from "vitest";
import { commandLine, geneFiles } from "../command.fixture.ts";

test("runs are listed and shown as text, and cleared only with consent", async () => {
  const cli = commandLine(
    geneFiles(
      "g",
      'export function express() { console.log("\\x1b[2Jlogged"); throw new Error("\\x1b[2Jthrown"); }',
    ),
  );
  const { runId } = (await cli.json(["run", "g"])).value;
  const listed = await cli.run(["activity", "--failed", "--search", "logged"]);
  expect(listed.stdout).toMatch(new RegExp(`${runId} +g +threw +Terminal`));

  const { stdout } = await cli.run(["activity", "show", runId]);
  expect(stdout).toMatch(/unchanged since.*thrown.*log: .*logged/s);
  expect(stdout).not.toContain("\x1b");

  expect((await cli.run(["activity", "clear"])).code).toBe(2);
  expect(await cli.json(["activity", "clear", "--yes"])).toMatchObject({
    value: { cleared: 1 },
  });
  expect((await cli.json(["activity", "keep", "--runs", "5"])).value).toEqual({
    runs: 0,
    bytes: 0,
    bounds: { runs: 5, sizeMiB: 768 },
  });
});
