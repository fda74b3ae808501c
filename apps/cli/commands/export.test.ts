import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, ECHO, geneFiles } from "../command.fixture.ts";

test("export takes the offered tools, shows what they reach, and fails while a kept file does not fit", async () => {
  const cli = commandLine({
    ...geneFiles("web", ECHO, {
      network: { allowedDomains: ["api.example.com"] },
    }),
    "rotifer.json": { tools: { genes: ["web"] } },
  });
  const dry = await cli.run(["export", "--out", "out", "--dry-run"]);
  expect(dry.stdout).toMatch(
    /Would export out.*\n1 tool: web\n[^]*api\.example\.com/,
  );
  expect(existsSync(join(cli.root, "out"))).toBe(false);

  cli.write({ "out/README.md": "Mine" });
  const kept = await cli.json(["export", "--out", "out"]);
  expect(kept).toMatchObject({
    code: 1,
    value: {
      ok: false,
      error: { reason: "parts-disagree" },
      conflicts: ["README.md"],
    },
  });
  expect(
    await cli.json(["export", "-o", "out", "-g", "web", "--mode", "overwrite"]),
  ).toMatchObject({
    code: 0,
    value: { path: join(cli.root, "out"), replaced: ["README.md"] },
  });
});
