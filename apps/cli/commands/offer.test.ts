import { expect, test } from "vitest";
import { connect } from "../../../packages/mcp-bridge/server.fixture.ts";
import { commandLine, ECHO, geneFiles } from "../command.fixture.ts";

test("offered genes are among the first 40 tools, until they are withdrawn", async () => {
  const cli = commandLine({
    ...geneFiles("a", ECHO),
    ...geneFiles("b", ECHO),
    ...geneFiles("c", ECHO),
  });
  const { value } = await cli.json(["offer", "--genes", "a", "b", "c"]);
  const offered = value.tools.map(({ toolName }) => toolName);
  expect(offered).toHaveLength(3);
  const names = await (await connect(cli)).names();
  expect(names.length).toBeGreaterThan(40);
  expect(names.slice(0, 40)).toEqual(
    expect.arrayContaining([...offered, "run_gene", "write_gene"]),
  );

  const left = await cli.json(["offer", "--withdraw", "--genes", "a", "c"]);
  expect(left.value.tools).toMatchObject([{ name: "b" }]);
});
