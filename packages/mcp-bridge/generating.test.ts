import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { boardDocument, flowOf } from "../engine/workflows/board.fixture.ts";
import {
  connect,
  temporaryFolder,
  testProject,
  writeFiles,
} from "./server.fixture.ts";
import { connectTo } from "./standalone/exported.fixture.ts";

const dsl = flowOf("STEP a : api_call\nOPERATION list_rooms");
const DOCUMENT = { "board.json": boardDocument("https://board.example") };

test("generate writes into the client's folder, keeps edits, and asks before a server reaches further", async () => {
  const folder = temporaryFolder();
  writeFiles(folder, {
    ...DOCUMENT,
    "moved.json": boardDocument("https://elsewhere.example"),
  });
  const questions = [];
  const answer = ({ message }) => ({
    action: "accept",
    content: { allow: questions.push(message) > 1 },
  });
  const { call, refusal } = await connect(
    { home: temporaryFolder() },
    { roots: [folder], answer },
  );
  const request = { dsl, openapi: "board.json" };
  const path = join(folder, "generated/board");
  expect(await call("generate", request)).toMatchObject({
    path,
    workflows: 1,
    endpoints: 1,
    writeMode: "additive",
    correctedOperationIds: { list_rooms: "listRooms" },
  });

  const read = (file) => readFileSync(join(path, file), "utf8");
  appendFileSync(join(path, "README.md"), "Mine.");
  expect((await call("generate", request)).conflicts).toEqual(["README.md"]);
  expect(read("README.md")).toContain("Mine.");

  const moved = { dsl, openapi: "moved.json", writeMode: "overwrite" };
  expect((await refusal("generate", moved)).error.reason).toBe("not-granted");
  expect(read("README.md")).toContain("Mine.");
  await call("generate", moved);
  expect(questions).toEqual([
    expect.stringContaining("elsewhere.example"),
    questions[0],
  ]);
  expect(read("README.md")).not.toContain("Mine.");
});

test("generate writes nothing on an error, or outside the server's folders", async () => {
  const project = testProject(DOCUMENT);
  const outside = temporaryFolder();
  mkdirSync(join(project.root, "linked"));
  symlinkSync(outside, join(project.root, "linked/board"), "junction");
  const { refusal } = await connect(project);
  const reasonOf = async (more) =>
    (await refusal("generate", { dsl, openapi: "board.json", ...more })).error
      .reason;
  expect(await reasonOf({ outputDir: outside })).toBe("outside-project");
  expect(await reasonOf({ outputDir: "linked" })).toBe("outside-project");
  expect(await reasonOf({ outputDir: "genes" })).toBe("bad-argument");
  expect(await reasonOf({ openapi: join(outside, "api.json") })).toBe(
    "outside-project",
  );
  expect(
    await refusal("generate", {
      dsl: dsl.replace("list_rooms", "listRoom"),
      openapi: "board.json",
    }),
  ).toMatchObject({
    error: { message: expect.stringMatching(/^DSL error: Line 6/) },
    errors: [
      { line: 6, message: expect.stringContaining("near names: listRooms") },
    ],
  });
  expect(readdirSync(outside)).toEqual([]);
  expect(
    ["generated", "genes"].filter((one) => existsSync(join(project.root, one))),
  ).toEqual([]);
});

test("once a server has been started, only the person can take an approval out, or add an operation", async () => {
  const project = testProject(DOCUMENT);
  const questions = [];
  const answer = ({ message }) => ({
    action: "accept",
    content: { allow: questions.push(message) > 2 },
  });
  const { call, refusal } = await connect(project, { answer });
  const post =
    "STEP post : api_call\nOPERATION postNote\nMAP room = a\nMAP text = b";
  const asking = flowOf(`STEP ask : elicitation\nMESSAGE Go?\n${post}`);
  const of = (dsl) => ({ dsl, openapi: "board.json" });
  await call("generate", of(dsl));
  const { path } = await call("generate", of(asking));
  await connectTo(path);
  await call("generate", of(asking));
  expect(questions).toEqual([]);

  const agent = () => readFileSync(join(path, "agents/flow.json"), "utf8");
  const more = `${asking}WORKFLOW more\nDESCRIPTION x\nSTEP a : api_call\nOPERATION listRooms`;
  for (const text of [flowOf(post), more])
    expect((await refusal("generate", of(text))).error.reason).toBe(
      "not-granted",
    );
  expect(agent()).toContain("ask-user");
  expect(questions.map((text) => text.split("\n").slice(1))).toEqual([
    [
      "- flow: a changed tool that calls POST /rooms/{room}/notes, with no approval",
    ],
    ["- more: a new tool that calls GET /rooms, with no approval"],
  ]);
  await call("generate", of(flowOf(post)));
  expect(agent()).not.toContain("ask-user");
});

test("the user's own address for an API goes neither into the server nor to the assistant", async () => {
  const project = testProject(DOCUMENT);
  const value = "https://inner.example/hooks/a-private-key";
  await project.call("secret.set", { name: "BOARD_URL", value });
  const { call } = await connect(project);
  const report = await call("generate", { dsl, openapi: "board.json" });
  expect(report.warnings).toContainEqual(
    expect.stringContaining("your BOARD_URL is not written"),
  );
  const texts = readdirSync(report.path, {
    recursive: true,
    withFileTypes: true,
  })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name)));
  expect(
    [JSON.stringify(report), ...texts].filter((text) =>
      text.includes("inner.example"),
    ),
  ).toHaveLength(0);
});
