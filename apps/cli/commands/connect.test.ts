import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join, parse } from "node:path";
import { expect, test } from "vitest";
import {
  commandLine,
  ECHO,
  geneFiles,
  watchProcess,
} from "../command.fixture.ts";

const CONFIG = "../home/.cursor/mcp.json";
const MINE = `{\n  // mine\n  "mcpServers": {\n    "other": { "command": "x" },\n  },\n}\n`;

test("a client is previewed, connected, proved and disconnected", async () => {
  const cli = commandLine({ [CONFIG]: MINE });
  const read = () => readFileSync(join(cli.root, CONFIG), "utf8");
  const unasked = await cli.run(["connect", "cursor"]);
  expect([unasked.code, read()]).toEqual([2, MINE]);
  expect(unasked.stderr).toContain("Add mcpServers.rotifer to");

  const { value } = await cli.json([
    "connect",
    "cursor",
    "--yes",
    "--tools",
    "run_gene",
  ]);
  expect(value.handshake.tools).toEqual(["run_gene"]);
  expect((await cli.run(["connect"])).stdout).toMatch(
    /cursor +user +connected +run_gene/,
  );
  await cli.run(["disconnect", "cursor"]);
  expect(read()).toBe(MINE);
});

test("a server that does not start leaves the config as it was, and says why", async () => {
  const cli = commandLine({ [CONFIG]: MINE });
  const { code, stderr } = await cli.run([
    "connect",
    "cursor",
    "--yes",
    "--tools",
    "no_such_tool",
  ]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/did not answer.*no_such_tool[^]*back as it was/);
  expect(readFileSync(join(cli.root, CONFIG), "utf8")).toBe(MINE);
});

test("the printed command works from /, with an empty PATH and a space in the project's path", async () => {
  const cli = commandLine();
  const files = { "rotifer.json": {}, ...geneFiles("echo", ECHO) };
  cli.write(
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [`my genes/${path}`, text]),
    ),
  );
  const { stdout } = await cli.run([
    "connect",
    "--print",
    "--project",
    "my genes",
  ]);
  const { command, args } = JSON.parse(stdout).mcpServers.rotifer;
  expect(isAbsolute(command)).toBe(true);
  const { ended } = watchProcess(
    command,
    [...args, "--call", "list_local_genes"],
    {
      cwd: parse(cli.root).root,
      env: { ...cli.environment, PATH: "" },
    },
  );
  expect((await ended).stdout).toContain('"echo"');
  expect(existsSync(join(cli.home, ".cursor"))).toBe(false);
});
