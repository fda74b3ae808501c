import { expect, onTestFinished, test, vi } from "vitest";
import { runQuietly } from "./quiet-step.js";

async function step(program, ...args) {
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => error.mockRestore());
  const succeeded = await runQuietly(program, args, { advice: "Try this." });
  return { succeeded, shown: error.mock.calls.join("\n") };
}

test("a step that succeeds shows nothing", async () => {
  expect(await step(process.execPath, "-e", "console.error(6 * 7)")).toEqual({
    succeeded: true,
    shown: "",
  });
});

test("a step that fails shows its output, then the advice", async () => {
  const program = "console.log(6 * 7); process.exitCode = 3";
  expect(await step(process.execPath, "-e", program)).toEqual({
    succeeded: false,
    shown: expect.stringMatching(/^42\n[^]*This step failed[^]*Try this\.$/),
  });
});

test("a program that is not there is a failure like any other", async () => {
  expect(await step("./no-such-program")).toEqual({
    succeeded: false,
    shown: expect.stringContaining("ENOENT"),
  });
});
