import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine } from "../command.fixture.ts";

test("the command that scan suggests, in any folder, makes a gene that runs", async () => {
  const cli = commandLine({
    "src/text.ts": "export const shoutOut = (text: string) => `${text}!`;",
  });
  const cwd = join(cli.root, "src");
  const scanned = await cli.run(["scan"], { cwd });
  const [, suggested] = /: rotifer (wrap .*)/.exec(scanned.stdout);
  const args = suggested.replace(/['"]/g, "").split(" ");
  const wrapped = await cli.run([...args, "--input", '{"text":"a"}'], { cwd });
  expect(wrapped.stdout).toContain("shout-out: wraps src/text.ts#shoutOut");
  expect(wrapped.stdout).toContain('{"text":"a"} gives {"result":"a!"}');
});
