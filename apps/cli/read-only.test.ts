import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  commandLine,
  ECHO,
  geneFiles,
  ROTIFER,
  watchProcess,
} from "./command.fixture.ts";

/** Root ignores modes, unless it gives up that power. */
const OBEYING_MODES =
  process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];

function lockedProject() {
  const cli = commandLine({
    ...geneFiles("echo", ECHO),
    "arena/test.json": { testCases: [{ input: 1, expectedOutput: 1 }] },
  });
  const lock = (folder) => {
    execFileSync("chmod", ["-R", "a-w", folder]);
    onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", folder]));
  };
  const run = async (...args) => {
    const [program, ...rest] = [...OBEYING_MODES, process.execPath, ROTIFER];
    const options = { cwd: cli.root, env: cli.environment };
    const ended = await watchProcess(
      program,
      [...rest, ...args, "--json"],
      options,
    ).ended;
    return { ...ended, value: JSON.parse(ended.stdout) };
  };
  return { cli, lock, run };
}

test.skipIf(process.platform === "win32")(
  "a read-only checkout runs, ranks and shows its past, and refuses what must last",
  async () => {
    const { cli, lock, run } = lockedProject();
    await cli.run(["arena", "run", "--update-baseline"]);
    await cli.run(["run", "echo", "--input", "1"]);
    rmSync(join(cli.root, "genes/echo/gene.ir.wasm"));
    lock(cli.root);
    expect((await run("activity", "list")).value.total).toBe(1);
    const ran = await run(
      "mcp",
      "--call",
      "run_gene",
      "--args",
      '{"gene_name":"echo","input":{}}',
    );
    expect(ran.code).toBe(0);
    expect(ran.stderr).toContain("not kept");
    for (const args of [
      ["compile", "echo"],
      ["activity", "clear", "--yes"],
    ])
      expect((await run(...args)).stdout).toContain("E0111");

    execFileSync("chmod", ["-R", "u+w", cli.root]);
    for (const folder of [cli.root, cli.home]) {
      rmSync(join(folder, ".rotifer"), { recursive: true });
      lock(folder);
    }
    const checked = await run("arena", "run", "--check");
    expect(checked.code).toBe(0);
    expect(checked.stderr).toMatch(/warning\[E0111\].*playground.db/);
    expect(readdirSync(cli.home)).toEqual([]);
  },
);
