import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { commandLine, ECHO, geneFiles } from "./command.fixture.ts";

const hasSignals = process.platform !== "win32";

describe("wrong usage", () => {
  test.each([
    [[], "needs one of its commands"],
    [["arena"], "rotifer arena needs one of its commands"],
    [["lst"], "Did you mean list?"],
    [["run", "echo", "--no-sandbox", "--seed", "1"], "cannot be used with"],
    [["run", "echo", "--fuel", "1.5"], "a whole number"],
    [["run", "echo", "--memory", "64MB"], "with no unit"],
    [
      ["run", "echo", "--input", "1", "--input-file", "-"],
      "cannot be used with",
    ],
    [["run", "echo", "extra"], "too many arguments"],
    [["list", "--project", ""], "must name a folder"],
    [["test", "--scaffold"], "no gene was named"],
    [["init", "--domain", "Not A Domain"], "lower-case words"],
  ])("%j exits with 2 and one JSON value", async (args, message) => {
    const { code, value } = await commandLine(geneFiles("echo", ECHO)).json(
      args,
    );
    expect(value).toMatchObject({
      ok: false,
      error: {
        kind: "invalid-input",
        message: expect.stringContaining(message),
      },
    });
    expect(code).toBe(2);
  });

  test("is explained on stderr, with the help of that very command", async () => {
    const { code, stdout, stderr } = await commandLine().run([
      "arena",
      "list",
      "--nope",
    ]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain("error[E0103]: unknown option '--nope'");
    expect(stderr).toContain("rotifer arena list --help");
  });
});

test("help and the version succeed, as text and as JSON", async () => {
  const cli = commandLine();
  expect(await cli.run(["help", "run"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("--input-file"),
  });
  expect((await cli.json(["run", "--help"])).value.help).toContain("--fuel");
  expect((await cli.json(["--version"])).value.version).toMatch(
    /^\d+\.\d+\.\d+/,
  );
});

test("--project and --json work before and after the command", async () => {
  const cli = commandLine(geneFiles("echo", ECHO));
  const flags = ["--project", cli.root, "--json"];
  const outputs = await Promise.all(
    [
      [...flags, "arena", "list"],
      ["arena", ...flags, "list"],
      ["arena", "list", ...flags],
    ].map((args) => cli.run(args, { cwd: cli.home })),
  );
  for (const { stdout } of outputs)
    expect(JSON.parse(stdout).rankings).toMatchObject([{ geneName: "echo" }]);
});

test("outside a project, the error names a page of the manual that exists", async () => {
  const { code, stderr } = await commandLine().run(["list"]);
  expect(code).toBe(1);
  const [, page, section] = stderr.match(/docs: (.+) \(section (\w+)\)/);
  expect(existsSync(page)).toBe(true);
  expect(readFileSync(page, "utf8")).toContain(section);
});

test("a broken rotifer.json is shown with its line", async () => {
  const cli = commandLine({ "rotifer.json": '{\r\n  "name": oops\r\n}' });
  const { code, stderr } = await cli.run(["list"]);
  expect(code).toBe(1);
  expect(stderr).toContain(
    [
      " --> rotifer.json:2:11",
      "  |",
      '2 |   "name": oops',
      "  |           ^",
    ].join("\n"),
  );
});

describe("a pipe", () => {
  const LARGE = geneFiles(
    "large",
    'export const express = () => "x".repeat(5e6);',
  );

  test("gets all of a large output", async () => {
    const { value } = await commandLine(LARGE).json(["run", "large"]);
    expect(value.output).toHaveLength(5e6);
  });

  test("whose reader leaves early causes no complaint", async () => {
    const { child, ended } = commandLine(LARGE).start([
      "run",
      "large",
      "--json",
    ]);
    child.stdout.once("data", () => child.stdout.destroy());
    const { code, stderr } = await ended;
    expect(code).toBe(0);
    expect(stderr).not.toMatch(/EPIPE|error/i);
  });
});

test.runIf(hasSignals)(
  "long work shows progress on stderr, and Ctrl-C cancels it",
  async () => {
    const cli = commandLine(
      geneFiles("spin", "export function express() { for (;;); }"),
    );
    const { child, ended, printed } = cli.start([
      "run",
      "spin",
      "--fuel",
      "9e15",
      "--timeout",
      "1e9",
      "--json",
    ]);
    await printed("stderr", /Running spin \(\d+ s\)/);
    child.kill("SIGINT");
    const { code, stdout } = await ended;
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      error: { kind: "cancelled" },
    });
    expect(code).toBe(1);
  },
);

test("several processes use one new project at once", async () => {
  const cli = commandLine({
    ...geneFiles("one", ECHO),
    ...geneFiles("two", ECHO),
    "arena/test.json": { testCases: [{ input: 1, expectedOutput: 1 }] },
  });
  const runs = [1, 2, 3, 4].map((n) =>
    cli.json(["run", "one", "--input", `${n}`]),
  );
  const contests = [1, 2].map(() => cli.json(["arena", "run"]));
  const tested = cli.json(["test", "two"]);

  expect(
    (await Promise.all(runs)).map(({ value }) => value.output ?? value),
  ).toEqual([1, 2, 3, 4]);
  for (const { value } of [
    ...(await Promise.all(contests)),
    await cli.json(["arena", "list"]),
  ]) {
    expect(value.rankings).toMatchObject([
      { rank: 1, geneName: "one", passed: 1 },
      { rank: 2, geneName: "two", passed: 1 },
    ]);
  }
  expect((await tested).value).toMatchObject({ failed: 0 });
});

test("no text of a project reaches the terminal as a control sequence", async () => {
  const hostile = "\u001b[2J\u009b31m\u0007\r\u202e";
  const cli = commandLine({
    ...geneFiles(
      "loud",
      `export function express({ fail }) { // \u001b[31m
        console.log(${JSON.stringify(hostile)});
        if (fail) throw new Error(eval(${JSON.stringify(JSON.stringify(hostile))})); /* \u001b[5m */
        return ${JSON.stringify(hostile)};
      }`,
      { description: hostile },
    ),
    "genes/loud/testsuite.json": {
      testCases: [{ name: hostile, input: { fail: true }, expectedOutput: 1 }],
    },
  });
  for (const args of [
    ["list"],
    ["run", "loud"],
    ["run", "loud", "--json"],
    ["run", "loud", "--input", '{"fail":true}'],
    ["test", "loud", "--verbose"],
    ["vg", "loud"],
    ["run", hostile],
    [hostile],
  ]) {
    const { stdout, stderr } = await cli.run(args);
    expect(stdout + stderr, args.join(" ")).toContain("\\u001b");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(
      /[\p{Cc}\u202e]/u,
    );
  }
  expect(JSON.parse((await cli.run(["run", "loud"])).stdout)).toBe(hostile);
});
