import { expect, test } from "vitest";
import { boardProject, ROOMS } from "./workflow.fixture.ts";

const ODD = 'a "quote", a `tick`, ${x}, {{params.y}}, \\ and a\nbreak';

test("MAP builds a request of literals and templates, in which values stay text", async () => {
  const { load, posted, server } = await boardProject();
  const run = await load(`
    PARAM text : string
    PARAM user : object
    PARAM pin : boolean
    PARAM n : number
    STEP list : api_call
      OPERATION list_rooms
      MAP count = 5
      MAP filter = {"name": "{{params.text}}", "n": {{n}}}
    STEP post : api_call
      OPERATION postNote
      MAP body.room = 007
      MAP body.text = "{{ steps.list.rooms[0].id }}" \`\${a}\` {{{text}}}{{user.nick}}\\n{{user}} = {{ open
      MAP body.pinned = params.pin
      MAP body.tags = ["{{params.text}}", {"n": "{{n}}"}, null, "{{ open"]
      MAP body.more = {"a": {"b": 1}, "x.y": true}
      MAP body.more.a.c = null
      MAP body.more.d = {{ steps.list.rooms.map(({ id }) => ({ id: { id }})).length }}
      MAP body.more.e = {{#each steps.list.rooms}}<{{this.id}}>{{/each}}{{#if n > 1}}many{{else}}one{{/if}}
      MAP body.more.f = {{params.text.replace(/"/g, "")[2]}}{{[params.n]}}`);
  const report = await run({ text: ODD, n: 2 });
  expect(report).toEqual({
    status: "success",
    completedSteps: ["list", "post"],
    stepResults: { list: ROOMS, post: { result: { id: "n1" } } },
  });
  const { searchParams } = new URL(server.requests[0].url, server.url);
  expect(searchParams.get("count")).toBe("5");
  expect(JSON.parse(searchParams.get("filter"))).toEqual({ name: ODD, n: 2 });
  expect(posted()).toEqual([
    [
      "007",
      {
        text: `"hall" \`\${a}\` ${ODD}\n = {{ open`,
        tags: [ODD, { n: 2 }, null, "{{ open"],
        more: {
          a: { b: 1, c: "null" },
          "x.y": true,
          d: 3,
          e: "<hall><lab><a/b>many",
          f: "q2",
        },
      },
    ],
  ]);
  await run({ text: "abc", n: 1, pin: false, user: { nick: "N" } });
  expect(posted()[0][1]).toMatchObject({
    pinned: false,
    text: expect.stringContaining('abcN\n{"nick":"N"}'),
  });
});

test("an empty value or a placeholder that throws fails its step, and nothing is sent", async () => {
  const { load, posted } = await boardProject();
  const run = await load(`
    PARAM room : string
    STEP found : transform
      EXPRESSION [{ id: "hall" }, { id: "lab", topic: "Tests" }].find((r) => r.id === params.room)
    STEP absent : transform
      EXPRESSION steps.found === undefined
    STEP post : api_call
      DEPENDS ON absent
      OPERATION postNote
      MAP room = hall
      MAP text = {{steps.found.topic}}`);
  expect(await run({ room: "hall" })).toMatchObject({
    status: "error",
    error: expect.stringContaining("text is empty"),
  });
  expect(await run({ room: "none" })).toMatchObject({
    status: "error",
    stepResults: { found: null, absent: true },
    stepErrors: { post: expect.stringContaining("TypeError") },
  });
  expect(posted()).toEqual([]);
});

test("a loop tries every item, and CONTINUE_ON_ERROR leaves null, also outside a loop", async () => {
  const { load, posted } = await boardProject();
  const loop = `
    PARAM rooms : array
    STEP each-room : api_call
      OPERATION postNote
      FOR_EACH {{params.rooms}}
      AS room
      OUTPUT_PATH result.id
      MAP room = {{room}}
      MAP text = {{[1].map((item) => item + steps.room).join()}}`;
  const rooms = ["locked", ..."abcdefgh"];
  const strict = await load(loop);
  expect(await strict({ rooms })).toMatchObject({
    status: "error",
    error: expect.stringContaining("item 0"),
  });
  expect(
    posted()
      .map(([, { text }]) => text)
      .sort(),
  ).toEqual(rooms.map((room) => `1${room}`).sort());
  expect(await strict({})).toMatchObject({
    status: "success",
    stepResults: { "each-room": [] },
    notes: { "each-room": expect.any(String) },
  });
  expect((await strict({ rooms: Array(501).fill("a") })).error).toContain(
    "at most 500",
  );
  expect(posted()).toEqual([]);

  const lenient = await load(`${loop}
      CONTINUE_ON_ERROR
    STEP one : api_call
      OPERATION postNote
      MAP room = locked
      MAP text = {{steps["each-room"].length}}
      CONTINUE_ON_ERROR
    STEP after : api_call
      OPERATION postNote
      MAP room = hall
      MAP text = id: {{steps.one?.result.id}}`);
  expect(await lenient({ rooms: ["a", "locked"] })).toMatchObject({
    status: "partial",
    completedSteps: ["each-room", "after"],
    stepResults: { "each-room": ["n1", null], one: null },
    stepErrors: {
      "each-room": expect.stringMatching(/item 1.*403/),
      one: expect.stringContaining("403"),
    },
  });
  expect(posted().slice(2)).toEqual([
    ["locked", { text: "2" }],
    ["hall", { text: "id: " }],
  ]);
});

test("a conditional skips what depends on the other branch, except at a join", async () => {
  const { load } = await boardProject();
  const run = await load(`
    STEP join : transform
      EXPRESSION <<<
        const errors = [];
        const taken = errors.at(0) ?? steps.yes ?? steps.no;
        // A } in a comment.
        { taken, first: steps.input, skipped: steps.yes === null, test: steps.test }
      >>>
    STEP input : transform
      EXPRESSION if (params.list) return params.list[0]
    STEP test : conditional
      CONDITION params.list.length > 1
      THEN yes
      ELSE no
    STEP yes : transform
      EXPRESSION "yes " + steps.input
    STEP no : transform
      EXPRESSION "no"
    STEP always : transform
      DEPENDS ON test
      EXPRESSION "always"
    STEP behind : transform
      DEPENDS ON test always yes
      EXPRESSION steps.always`);
  expect((await run({ list: [7, 8] })).stepResults).toEqual({
    input: 7,
    test: true,
    yes: "yes 7",
    no: null,
    always: "always",
    behind: "always",
    join: { taken: "yes 7", first: 7, skipped: false, test: true },
  });
  expect((await run({ list: [7] })).stepResults).toEqual({
    input: 7,
    test: false,
    yes: null,
    no: "no",
    always: "always",
    behind: null,
    join: { taken: "no", first: 7, skipped: true, test: false },
  });
  expect(await run({})).toMatchObject({
    status: "success",
    stepResults: { input: null, test: false },
    notes: { test: expect.stringContaining("TypeError") },
  });
});

test("a field named result is read where it is real, and passed over where it is not", async () => {
  const { load } = await boardProject();
  const run = await load(`
    STEP post : api_call
      OPERATION postNote
      MAP room = hall
      MAP text = x
    STEP list : api_call
      OPERATION listRooms
      OUTPUT_PATH rooms
    STEP given : transform
      EXPRESSION params.value
    STEP all : transform
      EXPRESSION [steps.post.result.id, steps.list.result.rooms[1].id, steps.list.length, steps.given.result.n]`);
  expect((await run({ value: { n: 1 } })).stepResults.all).toEqual([
    "n1",
    "lab",
    3,
    1,
  ]);
  expect(
    (await run({ value: { n: 1, result: { n: 2 } } })).stepResults.all[3],
  ).toBe(2);
});

test("a model gets the prompt with its content and images, and is told which fields are read", async () => {
  const { load, server } = await boardProject();
  const run = await load(`
    PARAM topic : string
    STEP look : sampling
      SYSTEM_PROMPT Be brief about {{topic}}
      PROMPT <<<
  Look:

# {{params.topic}}
>>>
      CONTENT_IMAGE ${server.url}/{{params.topic}}.png
      CONTENT_TEXT and
      CONTENT_IMAGE data:image/gif;base64,R0lG
      MAX_TOKENS 50
    STEP judge : sampling
      PROMPT Judge {{steps.look}}
      CONTENT_TEXT Kindly.
      RESPONSE_FORMAT json
    STEP read : transform
      EXPRESSION [steps.judge.good === true, steps.judge.tags.join("+"), steps.judge.why]`);
  const asked = [];
  const replies = [
    "Seen [1].",
    'Well {so}: {"good": true, "tags": ["a", "}"], "why": "w"} and {"not": 1}',
  ];
  const report = await run(
    { topic: "cat" },
    { reply: (question) => replies[asked.push(question) - 1] },
  );
  expect(report.completedSteps).toEqual(["look", "judge", "read"]);
  expect(report.stepResults).toMatchObject({
    look: "Seen [1].",
    read: [true, "a+}", "w"],
  });
  expect(asked[0]).toMatchObject({
    prompt: "  Look:\n\n# cat",
    system: "Be brief about cat",
    maxTokens: 50,
    content: [
      { type: "image", mimeType: "image/png", data: btoa("PNG") },
      { type: "text", text: "and" },
      { type: "image", mimeType: "image/gif", data: "R0lG" },
    ],
  });
  expect(asked[1].prompt).toMatch(
    /^Judge Seen \[1\]\.\n\nKindly\.\n\n.*\n- good \(boolean\)\n- tags \(array\)\n- why \(string\)$/,
  );
});

test("a field of a call that failed is not sent as nothing, nor a field that was not given as empty", async () => {
  const { load, posted } = await boardProject();
  const failing = await load(`
    STEP one : api_call
      OPERATION postNote
      MAP room = locked
      MAP text = x
      CONTINUE_ON_ERROR
    STEP after : api_call
      OPERATION postNote
      MAP room = team-{{steps.one.result.id}}
      MAP text = x`);
  expect((await failing()).status).toBe("error");
  expect(posted().map(([room]) => room)).toEqual(["locked"]);

  const run = await load(`
    PARAM name : string
    PARAM desk : number
    STEP post : api_call
      OPERATION postNote
      MAP room = hall
      MAP text = x
      MAP author.team = a
      MAP author.name = {{params.name}}
      MAP author.desk = {{params.desk}}
      MAP more.id = 1234567890123456789`);
  await run();
  await run({ name: "", desk: 0 });
  const more = { id: "1234567890123456789" };
  expect(posted().map(([, body]) => body)).toEqual([
    { text: "x", more, author: { team: "a" } },
    { text: "x", more, author: { team: "a", name: "", desk: "0" } },
  ]);
});

test('a field that is only tested is asked for as a boolean, since "false" is true', async () => {
  const { load } = await boardProject();
  const run = await load(`
    STEP judge : sampling
      PROMPT Is it spam or urgent, and what is the reply?
      RESPONSE_FORMAT json
    STEP gate : conditional
      CONDITION !steps.judge.spam && steps.judge.urgent && steps.judge.reply
      THEN say
    STEP say : transform
      EXPRESSION "Re: " + steps.judge.reply`);
  const asked = [];
  await run({}, { reply: ({ prompt }) => asked.push(prompt) && "{}" });
  expect(asked[0]).toContain(
    "- spam (boolean)\n- urgent (boolean)\n- reply (string)",
  );
});
