import { expect, test } from "vitest";
import {
  loudGene,
  useRegistry,
} from "../../../packages/engine/publishing/publishing.fixture.ts";
import { testServer } from "../../../packages/engine/web-server.fixture.ts";
import { commandLine } from "../command.fixture.ts";

test("with no project and no registry that works, a search still finds what ships", async () => {
  const cli = commandLine();
  const fresh = await cli.run(["search", "web", "search"]);
  expect(fresh).toMatchObject({ code: 0, stderr: "" });
  expect(fresh.stdout).toMatch(
    /^Shipped with the workbench\n.*\nshipped:genesis-web-search /,
  );

  const down = await testServer((_request, response) =>
    response.writeHead(500).end(),
  );
  useRegistry(cli, down.url);
  expect(await cli.run(["search", "web", "search"])).toMatchObject({
    code: 0,
    stdout: fresh.stdout,
    stderr: expect.stringMatching(/^warning.*500/),
  });
  expect(await cli.json(["search", "zzzz"])).toMatchObject({
    code: 1,
    value: { ok: false },
  });
});

test("each command tells of a published gene, whose text gives the terminal no orders", async () => {
  const cli = commandLine({
    ...loudGene(undefined, { description: "Shouts\u001b[2J." }),
    "genes/loud/README.md": "Read\u001b]0;me\u0007",
    "arena/test.json": { testCases: [{ input: "b", expectedOutput: "B" }] },
  });
  expect(
    (await cli.run(["publish", "loud", "--changelog", "The first."])).code,
  ).toBe(0);
  const said = {
    "search shouts --sort downloads":
      /This project[^]*Embedded registry[^]*@local\/loud/,
    "rankings test": /This project[^]*Embedded registry[^]*has no suite here/,
    "info @local/loud": /nothing outside the sandbox[^]*Read\\u001b/,
    "versions local loud": /1\.0\.0 +latest .* The first\./,
    "compare loud @local/loud": /no verdict/,
    "try loud": /level with loud/,
    "stats loud": /0 downloads/,
    "reputation loud": /reputation 0\.000/,
    profile: /@local[^]*1 gene[^]*@local\/loud/,
    leaderboard: /1 +@local/,
    "suggest-domain shouts": /test +1 +project, registry/,
  };
  for (const [words, pattern] of Object.entries(said)) {
    const { code, stdout, stderr } = await cli.run(words.split(" "));
    expect([code, stderr], words).toEqual([0, ""]);
    expect(stdout).toMatch(pattern);
    expect(stdout).not.toContain("\u001b");
  }
});
