/** The story runs on a document of our own, and on Rocket.Chat's where ROCKETCHAT_DOCUMENTS names their folder. */
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  temporaryFolder,
  writeFiles,
} from "../../../packages/engine/project.fixture.ts";
import { strictServer } from "../../../packages/engine/workflows/strict-server.fixture.ts";
import {
  boardDocument,
  flowOf,
} from "../../../packages/engine/workflows/board.fixture.ts";
import { connect } from "../../../packages/mcp-bridge/server.fixture.ts";
import { commandLine, watchProcess } from "../command.fixture.ts";

const REAL = process.env.ROCKETCHAT_DOCUMENTS;
const ODD = 'Say "hi", `now`: ${process.exit(1)} */ </script>';

const workflowsFor = ({
  list,
  post,
  rooms,
  count,
  id,
  room,
}) => `PROJECT Front Desk
DESCRIPTION ${ODD}

WORKFLOW wake_rooms
  DESCRIPTION ${ODD}
  PARAM words : string : ${ODD}
  STEP all : api_call
    OPERATION ${list}
    MAP count = 20
  STEP silent : transform
    LABEL ${ODD}
    EXPRESSION steps.all.${rooms}.filter((one) => !one.${count})
  STEP some : conditional
    CONDITION steps.silent.length > 0
    THEN check
  STEP check : elicitation
    MESSAGE Write in {{steps.silent.length}} rooms?
    SCHEMA {"type":"object","properties":{}}
    ON_DECLINE abort
  STEP write : api_call
    DEPENDS ON check
    OPERATION ${post}
    FOR_EACH {{steps.silent}}
    AS one
    MAP ${room} = {{one.${id}}}
    MAP text = {{params.words}}

WORKFLOW announce
  DESCRIPTION Draft, ask, then post
  PARAM topic : string
  STEP draft : sampling
    PROMPT Announce {{params.topic}}
  STEP review : elicitation
    MESSAGE Post {{steps.draft}}?
    SCHEMA {"type":"object","properties":{"approved":{"type":"boolean"}},"required":["approved"]}
  STEP send : api_call
    OPERATION ${post}
    MAP ${room} = hall
    MAP text = {{steps.draft}}
`;

async function driveGeneratedServer(documents, api, settingsFor) {
  const { rooms, count, id } = api;
  const listed = {
    [rooms]: [
      { [id]: "hall", [count]: 0 },
      { [id]: "lab", [count]: 3 },
      { [id]: "den", [count]: 0 },
    ],
  };
  const web = await strictServer(documents, ({ method }, response) =>
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify(method === "GET" ? listed : { success: true })),
  );
  const { root, home, json } = commandLine();
  writeFiles(root, { "desk.flow": workflowsFor(api) });
  const { value: made } = await json([
    "generate",
    "--dsl",
    "desk.flow",
    "--openapi",
    ...documents,
    "--out",
    "out",
  ]);
  expect(made).toMatchObject({
    path: join(root, "out/front_desk"),
    usesSampling: true,
    usesElicitation: true,
  });
  expect(readdirSync(root).sort()).toEqual(["desk.flow", "out"]);

  const installed = join(temporaryFolder(), "the server");
  renameSync(made.path, installed);
  for (const command of ["npm install --offline --no-audit", "npm test"]) {
    const { code, stdout, stderr } = await watchProcess(command, [], {
      cwd: installed,
      shell: true,
    }).ended;
    expect(code, stdout + stderr).toBe(0);
  }
  const asked = [];
  let answer;
  const { tools, call, refusal } = await connect(
    { home },
    {
      script: join(installed, "server.js"),
      env: settingsFor(web.url),
      answer: ({ message }) => (asked.push(message), answer),
      sample: ({ messages }) => ({
        content: { type: "text", text: `${messages[0].content.text}!` },
      }),
    },
  );
  expect(tools).toMatchObject([
    { name: "announce" },
    {
      name: "wake_rooms",
      description: ODD,
      inputSchema: { properties: { words: { description: ODD } } },
    },
  ]);
  const posts = () =>
    web.requests
      .splice(0)
      .filter(({ method }) => method === "POST")
      .map(({ url, body }) => [
        JSON.parse(body)[api.room] ?? url.split("/")[2],
        JSON.parse(body).text,
      ])
      .sort();
  const words = `${ODD}\n{{params.topic}}`;

  for (answer of [
    { action: "decline" },
    { action: "cancel" },
    { action: "accept", content: { approved: false } },
  ]) {
    expect(await call("announce", { topic: words })).toMatchObject({
      status: "partial",
      completedSteps: ["draft"],
    });
    expect(web.requests).toEqual([]);
    expect((await call("wake_rooms", { words })).status).toBe("aborted");
    expect(posts()).toEqual([]);
  }
  expect(asked.slice(0, 2)).toEqual([
    expect.stringContaining(`Post Announce ${words}!?`),
    expect.stringContaining("Write in 2 rooms?"),
  ]);

  answer = { action: "accept", content: { approved: true } };
  expect((await call("announce", { topic: words })).completedSteps).toEqual([
    "draft",
    "review",
    "send",
  ]);
  expect(posts()).toEqual([["hall", `Announce ${words}!`]]);
  answer = { action: "accept", content: {} };
  expect(await call("wake_rooms", { words })).toMatchObject({
    status: "success",
    stepResults: {
      all: listed[rooms],
      some: true,
      write: [{ success: true }, { success: true }],
    },
  });
  expect(posts()).toEqual([
    ["den", words],
    ["hall", words],
  ]);
  expect(await refusal("wake_rooms", { words: "" })).toMatchObject({
    status: "error",
    error: expect.stringContaining("text is empty"),
  });
  expect(web.faults).toEqual([]);

  // The server does refuse what the document does not allow.
  await fetch(web.url + api.postPath, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: '{"text": 1}',
  });
  expect(web.faults).toContainEqual(expect.stringContaining("the body"));
  return readFileSync(join(installed, "README.md"), "utf8");
}

test("a generated server asks before it posts, and sends nothing after a no", async () => {
  const folder = temporaryFolder();
  writeFiles(folder, { "board.json": boardDocument("https://board.example") });
  await driveGeneratedServer(
    [join(folder, "board.json")],
    {
      list: "listRooms",
      post: "postNote",
      postPath: "/rooms/a/notes",
      rooms: "rooms",
      count: "notes",
      id: "id",
      room: "room",
    },
    (url) => ({ BOARD_URL: url }),
  );
});

test.runIf(REAL)(
  "so does one that is generated from Rocket.Chat's documents",
  async () => {
    const readme = await driveGeneratedServer(
      readdirSync(REAL)
        .filter((file) => file.endsWith(".yaml"))
        .map((file) => join(REAL, file)),
      {
        list: "get-api-v1-channels_list",
        post: "post-api-v1-chat_postMessage",
        postPath: "/api/v1/chat.postMessage",
        rooms: "channels",
        count: "msgs",
        id: "_id",
        room: "roomId",
      },
      (url) => ({
        ROCKETCHAT_URL: url,
        ROCKETCHAT_AUTH_TOKEN: "a-token-for-this-test",
        ROCKETCHAT_USER_ID: "u1",
      }),
    );
    expect(readme).toContain("view-c-room");
  },
);

test("errors are shown at their lines and write nothing, and a mended file imports", async () => {
  const wrong = flowOf(
    "STEP a : api_call\n  OPERATION listRoom\n  MAP count = {{steps.b}}",
  );
  const { root, run } = commandLine({
    "board.json": boardDocument("https://board.example"),
    "wrong.flow": wrong,
    "right.flow": wrong
      .replace("listRoom", "listRooms")
      .replace("{{steps.b}}", "1"),
  });
  const refused = await run([
    "generate",
    "--dsl",
    "wrong.flow",
    "--openapi",
    "board.json",
  ]);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(
    /near names: listRooms[^]*wrong\.flow:6:3[^]*no step "b"[^]*wrong\.flow:7:3/,
  );
  expect(existsSync(join(root, "generated"))).toBe(false);
  const imported = await run([
    "agent",
    "import",
    "right.flow",
    "--openapi",
    "board.json",
  ]);
  expect(imported.stdout).toContain("Wrote agents/flow.json");
});
