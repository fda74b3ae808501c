import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { accept, boardProject, flowOf } from "./workflow.fixture.ts";

const post = (id, more = "") => `
    STEP ${id} : api_call
      OPERATION postNote
      MAP room = ${id}
      MAP text = x
      ${more}`;
const ask = (properties, more = "") => `
    STEP ask : elicitation
      MESSAGE Go?
      SCHEMA ${JSON.stringify({ type: "object", properties })}
      ${more}`;
const FLAG = { type: "boolean" };
const roomsOf = (posted) =>
  posted()
    .map(([room]) => room)
    .sort();

test("no call acts ahead of an approval that waits for a slower step, or after any kind of no", async () => {
  const { load, posted, server } = await boardProject();
  const run = await load(`${post("before")}
    STEP draft : sampling
      PROMPT Write
    ${ask({ approved: FLAG, note: { type: "string" } }, "DEPENDS ON draft\nON_DECLINE abort")}
    ${post("after")}
    ${post("drafted", "MAP text = {{steps.draft}}")}
    STEP read : api_call
      OPERATION listRooms`);
  const reply = () => setTimeout(200, "Slow.");
  const noes = [
    { action: "decline" },
    { action: "cancel" },
    accept({ approved: false })(),
    accept({ note: "n" })(),
    accept()(),
  ];
  for (const no of noes) {
    expect(await run({}, { reply, answer: () => no })).toEqual({
      status: "aborted",
      completedSteps: ["draft"],
      stepResults: { draft: "Slow." },
      error: expect.stringMatching(/^at ask: the question was/),
    });
  }
  expect(server.requests).toEqual([]);
  expect((await run({}, { answer: accept({ approved: true }) })).status).toBe(
    "success",
  );
  expect(roomsOf(posted)).toEqual(["after", "before", "drafted"]);
});

test("a no is left to a conditional only if that decides all that acts", async () => {
  const { load, posted } = await boardProject();
  const tested = `${ask({ approved: FLAG })}
    STEP answer : transform
      EXPRESSION { ok: steps.ask.approved }
    STEP gate : conditional
      CONDITION steps.answer.ok
      THEN yes
      ELSE no
    ${post("yes")}${post("no")}`;
  const answer = accept({ approved: false });
  expect((await (await load(tested))({}, { answer })).status).toBe("success");
  expect(roomsOf(posted)).toEqual(["no"]);
  for (const more of ["", "DEPENDS ON gate"]) {
    const run = await load(tested + post("unguarded", more));
    expect((await run({}, { answer })).status).toBe("partial");
  }
  expect(posted()).toEqual([]);
});

test("an option that is read may be false, but a choice of no or an unread box stops the run", async () => {
  const { load, posted, check } = await boardProject();
  const run = await load(
    ask({
      pin: FLAG,
      publish: FLAG,
      verdict: { enum: ["Yes", "No, thanks"] },
    }) + post("a", "MAP pinned = {{steps.ask.pin}}"),
  );
  const statusOf = async (content) =>
    (await run({}, { answer: accept(content) })).status;
  expect(await statusOf({ pin: true, publish: false, verdict: "Yes" })).toBe(
    "partial",
  );
  expect(
    await statusOf({ pin: true, publish: true, verdict: "No, thanks" }),
  ).toBe("partial");
  expect(await statusOf({ pin: false, publish: true, verdict: "Yes" })).toBe(
    "success",
  );
  expect(posted()).toEqual([["a", { text: "x", pinned: false }]]);

  const bare = await load(ask({}) + post("a"));
  expect((await bare({}, { answer: accept({ approved: false }) })).status).toBe(
    "partial",
  );
  expect(posted()).toEqual([]);
  const { errors } = await check(flowOf(ask({ cancel: FLAG }) + post("a")));
  expect(errors).toEqual([
    { line: 7, message: expect.stringContaining("nothing reads cancel") },
  ]);
});

test("a call waits for a question that may be skipped, and one that the question needs goes first", async () => {
  const { load, posted, check } = await boardProject();
  const body = `${post("first")}
    STEP big : conditional
      CONDITION params.n > 1 && steps.first !== null
      THEN ask
    ${ask({})}${post("last")}`;
  const run = await load(body);
  const answer = () => ({ action: "decline" });
  expect((await run({ n: 2 }, { answer })).status).toBe("partial");
  expect(roomsOf(posted)).toEqual(["first"]);
  expect((await run({ n: 1 }, { answer })).status).toBe("success");
  expect(roomsOf(posted)).toEqual(["first", "last"]);
  const { advice } = await check(flowOf(body));
  expect(advice.map(({ code }) => code)).toContain("APPROVAL_MAY_BE_SKIPPED");
});

test("in words, only a plain yes approves", async () => {
  const { load, posted, check } = await boardProject();
  const titled = ["go", "wait"].map((one) => ({ const: one, title: one }));
  const gate = "STEP gate : conditional\nCONDITION steps.ask.ok\nTHEN a";
  for (const [key, field, yes, noes, more] of [
    ["verdict", { enum: ["yes", "no", "later"] }, "yes", ["later"]],
    ["decision", { enum: ["approve", "revise"] }, "approve", ["revise"]],
    ["action", { enum: ["Ship it", "Not now"] }, "Ship it", ["Not now"]],
    ["next", { type: "string", oneOf: titled }, "go", ["wait"]],
    ["confirm", { type: "string" }, "Yes!", ["no", "nein", "yes, but later"]],
    ["ok", { enum: ["yes", "no"] }, "yes", ["no"], gate],
  ]) {
    const run = await load(ask({ [key]: field }, more) + post("a"));
    for (const no of noes) await run({}, { answer: accept({ [key]: no }) });
    expect(posted(), key).toEqual([]);
    await run({}, { answer: accept({ [key]: yes }) });
    expect(roomsOf(posted), key).toEqual(["a"]);
  }
  const unclear = ask({ decision: { enum: ["ship", "hold"] } }) + post("a");
  expect((await check(flowOf(unclear))).errors).toEqual([
    { line: 7, message: expect.stringContaining("plainly a yes") },
  ]);
});
