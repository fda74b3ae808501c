import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandLine, ECHO, geneFiles, ROTIFER } from "./command.fixture.ts";

const project = () =>
  commandLine({
    ...geneFiles("echo", ECHO),
    "genes/bare/index.ts": ECHO,
    "agents/chain.json": {},
  });

test.each([
  [["genome", "export"], /have Rotifer's `genome`$/, "rotifer export"],
  [["vg", "--publish"], /have Rotifer's `vg --publish`/, "rotifer publish"],
  [["version"], /^unknown command 'version'$/, "rotifer --version"],
  [["run", "echo", "{}"], /too many arguments/, "--input"],
  [["run", "bare"], /no gene named/, "rotifer wrap bare"],
  [["run", "chain"], /no gene named/, "rotifer agent run chain"],
  [["run", "echo", "--input", "in.json"], /JSON/, "--input-file in.json"],
  [["run", "echo", "--input", "{a:b c}"], /JSON/, "PowerShell"],
  [["run", "echo", "--input", "```json\n1\n```"], /JSON/, "Markdown"],
  [["run", "echo", "--input-file", "-"], /it is empty/, "a JSON value"],
  [["run", "echo", "--input", "{“a”:1}"], /JSON/, "curly quote"],
  [["run", "echo", "--input", '{"a":1 "b":2}'], /JSON/, "missing or extra"],
])("%j is told what to do instead", async (args, message, hint) => {
  expect((await project().json(args)).value.error).toMatchObject({
    message: expect.stringMatching(message),
    hint: expect.stringContaining(hint),
  });
});

test.runIf(process.platform !== "win32")(
  "a run says so when it ignores what is piped in",
  () => {
    const { root, environment } = project();
    const { stderr } = spawnSync(
      "sh",
      ["-c", 'echo 1 | "$0" "$1" run echo', process.execPath, ROTIFER],
      { cwd: root, env: environment, encoding: "utf8" },
    );
    expect(stderr).toContain("add --input-file -");
  },
);
