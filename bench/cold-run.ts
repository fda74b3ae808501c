/** What a shell or a script waits for: one `rotifer run`, from spawn to exit. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { ROOT } from "../scripts/programs.js";
import { inScratchProject, schemaOfText } from "./scratch-project.ts";
import { ms, sideBySide, time, type Figure } from "./timing.ts";

const SOURCE = `export const express = ({ name }: { name: string }) => ({
  greeting: "Hello, " + name + "!",
});`;

export function coldRun(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    project.addGene("greet", SOURCE, {
      inputSchema: schemaOfText("name"),
      outputSchema: schemaOfText("greeting"),
    });
    const home = dirname(project.root);
    const node = (args: string[]): string => {
      const { status, stdout, stderr } = spawnSync(process.execPath, args, {
        cwd: project.root,
        // A setting such as NODE_EXTRA_CA_CERTS slows both sides, and flatters the ratio.
        env: { HOME: home, USERPROFILE: home },
        encoding: "utf8",
      });
      assert.equal(status, 0, stderr);
      return stdout;
    };
    const command = join(ROOT, "dist/cli/rotifer.js");
    node([command, "compile", "greet"]);

    const run = (): void => {
      const printed = node([
        command,
        "run",
        "greet",
        "--input",
        '{"name":"you"}',
      ]);
      assert.deepEqual(JSON.parse(printed), { greeting: "Hello, you!" });
    };
    const { ours, bare } = await sideBySide(
      { ours: () => time(run), bare: () => time(() => node(["-e", "0"])) },
      { warmUps: 2, rounds: 31 },
    );
    return [
      {
        name: "A cold `rotifer run`, against `node -e 0`",
        detail: `${ms(ours)} against ${ms(bare)}`,
        value: ours / bare,
        unit: "×",
        target: { atMost: 8 },
      },
    ];
  });
}
