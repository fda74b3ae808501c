import { expect, test } from "vitest";
import { commandLine } from "../command.fixture.ts";

test("a skill is wrapped and checked, and a check that fails gives exit code 1", async () => {
  const cli = commandLine({ "tidy/SKILL.md": "Line the columns up." });
  expect(
    await cli.json(["wrap", "tidy", "--from-skill", "tidy"]),
  ).toMatchObject({ code: 0, value: { kind: "skill" } });
  expect(await cli.json(["compile", "tidy", "--check"])).toMatchObject({
    code: 0,
    value: { lang: "skill" },
  });
  cli.write({
    "genes/tidy/phenotype.json": {
      domain: "csv",
      version: "1.0.0",
      inputSchema: {},
      outputSchema: {},
    },
    "genes/broken/phenotype.json": "{",
  });
  expect(await cli.json(["test", "tidy", "--compliance"])).toMatchObject({
    code: 1,
    value: { failed: 0, success: false },
  });
  expect(await cli.json(["doctor"])).toMatchObject({
    code: 1,
    value: { success: false },
  });
});
