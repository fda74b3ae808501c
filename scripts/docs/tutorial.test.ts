/**
 * Follows docs/tutorial.md as a reader would. A block after "Save this as
 * `path`:" is a file, an `sh` block has commands, and a `text` block is what
 * the last command printed.
 */
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  commandLine,
  ROTIFER,
  watchProcess,
} from "../../apps/cli/command.fixture.ts";
import { writeFiles } from "../../packages/engine/project.fixture.ts";
import { blocksOf } from "./pages.fixture.ts";

function stepsOf(page) {
  const steps = [];
  const blocks = blocksOf(page).filter(({ type }) => type !== "space");
  for (const [place, { type, lang, text }] of blocks.entries()) {
    if (type !== "code") continue;
    const file = blocks[place - 1].text.match(/Save this as `(.+)`:$/)?.[1];
    if (file) steps.push({ file, text });
    else if (lang === "sh")
      steps.push(...text.split("\n").map((command) => ({ command })));
    else if (lang === "text") steps.at(-1).shown = text;
    else throw new Error(`A reader would not know what to do with:\n${text}`);
  }
  return steps;
}

/** Without what depends on the machine, the moment or the engine's build. */
function steady(output) {
  return output
    .replace(/^.*\((\d+%, )?\d+ s\)\n/gm, "") // The progress of a slow step.
    .replace(/\b[\d.]+ (ms|s)\b/g, "<time>")
    .replace(/\b[\d.]+ (k|M|MiB)\b/g, "<amount> $1")
    .replace(/\b[\da-f-]{36}\b/g, "<id>")
    .replace(/ +/g, " ")
    .trim();
}

/** Matches the whole of an output, in which "…" stands for any text. */
function patternOf(shown) {
  const parts = steady(shown)
    .split("…")
    .map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`, "s");
}

test.skipIf(process.platform === "win32")(
  "the tutorial's commands print what it shows",
  async () => {
    const { root, environment } = commandLine();
    const steps = stepsOf("docs/tutorial.md");
    expect(steps.filter(({ shown }) => shown).length).toBeGreaterThan(5);
    let cwd = root;
    const start = (command) =>
      watchProcess(
        "sh",
        ["-c", `rotifer() { exec "$NODE" "$ROTIFER" "$@" 2>&1; }; ${command}`],
        { cwd, env: { ...environment, NODE: process.execPath, ROTIFER } },
      );

    for (const { file, text, command, shown } of steps) {
      if (file) writeFiles(cwd, { [file]: `${text}\n` });
      else if (command.startsWith("cd ")) cwd = join(cwd, command.slice(3));
      else if (command === "rotifer ui") {
        const [address] = await start(command).printed("stdout", /http:\S+\n/);
        expect(await (await fetch(address)).text()).toContain("Rotifer");
      } else {
        const { code, stdout, stderr } = await start(command).ended;
        const showsFailure = shown?.includes("✗");
        expect(code, `${command}\n${stdout}${stderr}`).toBe(
          showsFailure ? 1 : 0,
        );
        if (shown) expect(steady(stdout), command).toMatch(patternOf(shown));
      }
    }
  },
);
