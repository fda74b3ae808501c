import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { testServer } from "../../../packages/engine/web-server.fixture.ts";
import { commandLine, ECHO, geneFiles } from "../command.fixture.ts";

const gene = (source, phenotype?) =>
  commandLine(geneFiles("g", source, phenotype));

test("stdout holds the output alone, and logs travel apart", async () => {
  const cli = gene(
    `export function express() { console.log('{"a":0}'); return { a: 1 }; }`,
  );
  const { stdout, stderr } = await cli.run(["run", "g"]);
  expect(JSON.parse(stdout)).toEqual({ a: 1 });
  expect(stderr).toContain('log: {"a":0}');
  expect((await cli.json(["run", "g"])).value).toMatchObject({
    ok: true,
    output: { a: 1 },
    logs: ['{"a":0}'],
    fuel: expect.any(Number),
    memoryBytes: expect.any(Number),
    durationMs: expect.any(Number),
    runId: expect.any(String),
  });
});

test("a throw is shown with its code, its line and its callers", async () => {
  const cli = gene(
    'function refuse(): never {\n  throw new Error("no");\n}\nexport const express = () => [refuse()];',
  );
  const { code, stdout, stderr } = await cli.run(["run", "g"]);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(
    /^error\[E0304\]: .*no\n --> genes.g.index\.ts:2:\d+\n/m,
  );
  expect(stderr).toContain('2 |   throw new Error("no");');
  expect(stderr).toMatch(
    /= note: called from genes.g.index\.ts:4:\d+\n += help: /,
  );
});

test("the caret allows for tabs and wide characters", async () => {
  const { stderr } = await gene("\tconst 名前 = ;").run(["run", "g"]);
  expect(stderr).toContain("1 |     const 名前 = ;\n  |                  ^\n");
});

test("of a very long line, only the part around the caret is shown", async () => {
  const { stderr } = await gene(ECHO).run([
    "run",
    "g",
    "--input",
    `[${"1,".repeat(5000)}oops]`,
  ]);
  const [, line, caret] = stderr.match(/^(1 \| ….*)\n(.*)$/m);
  expect(line.length).toBeLessThan(130);
  expect(line.slice(caret.indexOf("^"))).toBe("oops]");
});

test("two host time zones give the same hour", async () => {
  const cli = gene("export const express = () => new Date(0).getHours();");
  for (const TZ of ["Asia/Tokyo", "America/Los_Angeles"])
    expect((await cli.json(["run", "g"], { env: { TZ } })).value.output).toBe(
      0,
    );
});

test("live runs differ, a seed pins them, and a replay is exact", async () => {
  const cli = gene("export const express = () => [Math.random(), Date.now()];");
  const run = async (...flags) => (await cli.json(["run", ...flags])).value;
  const live = await run("g");
  expect((await run("g")).output).not.toEqual(live.output);
  expect((await run("g", "--seed", "0")).output).toEqual(
    (await run("g", "--seed", "0")).output,
  );
  expect(await run("--replay", live.runId)).toMatchObject({
    output: live.output,
    fuel: live.fuel,
  });
  expect((await run("other", "--replay", live.runId)).error.message).toContain(
    "that run was of g",
  );
});

test.each([
  ["for (;;);", ["--fuel", "1e6"], "out-of-fuel", "1,000,000"],
  ["for (;;);", ["--timeout", "200"], "timeout", "200 ms"],
  [
    "for (const kept = []; ; ) kept.push(new Uint8Array(1e6));",
    ["--memory", "16"],
    "out-of-memory",
    "16 MiB",
  ],
])("%s is stopped by %j", async (body, flags, kind, amount) => {
  expect(
    await gene(`export function express() { ${body} }`).json([
      "run",
      "g",
      ...flags,
    ]),
  ).toMatchObject({
    code: 1,
    value: {
      ok: false,
      error: { kind, message: expect.stringContaining(amount) },
    },
  });
});

test("a default input that the schema refuses is owned up to; --no-validate skips the check", async () => {
  const cli = gene(ECHO, { inputSchema: { required: ["title"] } });
  const { error } = (await cli.json(["run", "g"])).value;
  expect(error).toMatchObject({
    kind: "invalid-input",
    hint: expect.stringContaining("pass --input"),
  });
  expect((await cli.json(["run", "g", "--no-validate"])).value.output).toEqual({
    name: "world",
  });
});

describe("the input", () => {
  test.each([
    "null",
    "false",
    "-1",
    '""',
    '"汉😀\\u0000z\\ud800"',
    "9007199254740992",
    "0.12345678901234567890",
  ])("%s arrives as it is", async (text) => {
    const { value } = await gene(ECHO).json(["run", "g", "--input", text]);
    expect(value.output).toEqual(JSON.parse(text));
  });

  test("may have a byte-order mark and CRLF, in a file or on stdin", async () => {
    const text = '\ufeff{\r\n  "a": "é"\r\n}\r\n';
    const cli = gene(ECHO);
    cli.write({ "in.json": text });
    for (const file of ["in.json", "-"]) {
      const { value } = await cli.json(["run", "g", "--input-file", file], {
        stdin: text,
      });
      expect(value.output).toEqual({ a: "é" });
    }
  });

  test.each([
    ['{\n  "id": 9007199254740993\n}', "would become 9007199254740992", 2, 9],
    ["[1,\r\n 1e999]", "would become Infinity", 2, 2],
    ['{\n  "a": 1\n  "b": 2\n}', "not valid JSON", 3, 3],
    ["", "not valid JSON", 1, 1],
  ])("%j is refused, with its place", async (text, message, line, column) => {
    const cli = gene(ECHO);
    cli.write({ "in.json": text });
    expect(
      await cli.json(["run", "g", "--input-file", "in.json"]),
    ).toMatchObject({
      code: 1,
      value: {
        error: {
          kind: "invalid-input",
          message: expect.stringContaining(message),
          location: { file: "in.json", line, column },
        },
      },
    });
  });

  test("is named when its file is missing", async () => {
    const { value } = await gene(ECHO).json([
      "run",
      "g",
      "--input-file",
      "gone.json",
    ]);
    expect(value.error).toMatchObject({
      kind: "not-found",
      message: "there is no file gone.json",
    });
  });
});

test("a gene that loops outside the sandbox goes when the command is killed", async () => {
  const { server, port } = await testServer();
  // Only the gene's death may close its connection.
  server.headersTimeout = server.requestTimeout = 0;
  const source = `import { connect } from "node:net";
    export const express = () => new Promise(() => connect(${port}, "127.0.0.1", () => { for (;;); }));`;
  const cli = commandLine(geneFiles("g", source));
  const { child } = cli.start(["run", "g", "--no-sandbox"], {
    env: { TMPDIR: cli.home },
  });
  const [socket] = await once(server, "connection");
  child.kill("SIGKILL");
  await expect.poll(() => socket.closed).toBe(true);
});
