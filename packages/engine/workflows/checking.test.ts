import fc from "fast-check";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkStructure } from "../agents/check-structure.ts";
import { AgentGraph } from "../runtime/graph/model.ts";
import { Topology } from "../runtime/graph/topology.ts";
import { Findings } from "./findings.ts";
import { lowerWorkflow } from "./lower.ts";
import { folderNameOf, parseProject } from "./parse.ts";
import { boardProject, flowOf } from "./workflow.fixture.ts";

/** The text has an error on each line with a ✗, whose message has the words after it. */
async function expectErrors(check, marked) {
  const { errors } = await check(marked.replace(/ *✗.*/g, ""));
  const expected = marked.split("\n").flatMap((text, at) =>
    text
      .split("✗ ")
      .slice(1)
      .map((words) => ({
        line: at + 1,
        message: expect.stringContaining(words.trim()),
      })),
  );
  expect(errors).toEqual(expected);
}

const SAMPLE = flowOf(`
  PARAM text : string : What to say: anything
  STEP list : api_call
    OPERATION listRooms
    MAP filter = {"a": {{params.text}}, "b": ["x"]}
  STEP quiet : transform
    EXPRESSION <<<
      const rooms = steps.list.rooms.filter((room) => room.notes === 0);
      { rooms }
    >>>
  STEP any : conditional
    CONDITION steps.quiet.rooms.length > 0
    THEN draft
  STEP draft : sampling
    PROMPT {{#each steps.quiet.rooms}}{{this.id}}{{/each}} {{#if text}}a{{else}}b{{/if}}
    RESPONSE_FORMAT json
  STEP ask : elicitation
    MESSAGE Say {{steps.draft.words}}?
    SCHEMA {"type":"object","properties":{"ok":{"type":"boolean"}}}
  STEP post : api_call
    DEPENDS ON any
    OPERATION postNote
    FOR_EACH {{steps.quiet.rooms}}
    AS room
    MAP room = {{room.id}}
    MAP text = {{text}}`);

test("every error is reported at its line, in one go", async () => {
  const { check } = await boardProject();
  await expectErrors(
    check,
    `PROJECT a ✗ needs a DESCRIPTION
    PROJECT b ✗ already has a PROJECT
    hello ✗ does not belong here
    WEBHOOK /in
      METHODS GET put ✗ takes get and post
    WORKFLOW Not-Snake ✗ snake case ✗ needs a STEP ✗ needs a DESCRIPTION
    WORKFLOW flow
      DESCRIPTION d
      PARAM n : integer ✗ no type of parameter
      PARAM who : string
      PARAM who : string ✗ already a parameter
      STEP a : api_call ✗ FOR_EACH and AS together
        OPERATION postNotes ✗ near names: postNote
        FOR_EACH params.n
        MAP a..b = 1 ✗ empty part
        MAP x = {"__proto__": 1} ✗ cannot set __proto__
        MAP y ✗ MAP <path> = <value>
        MAP z = {{params.nope}} ✗ no parameter "nope"
        PROMPT p ✗ belongs in sampling
        DEPENDS ON ghost ✗ no such step
      STEP a : transform ✗ already a step
        EXPRESSION 1
      STEP odd : teleport ✗ no type of step
      STEP s : sampling
        MAX_TOKENS 0 ✗ whole number
        PROMPT <<<
          {{steps.odd}} and
          {{steps.missing}} ✗ no step "missing"
          {{#with x}}{{/with}} ✗ is no block
          {{ it's }} ✗ not JavaScript
        >>>
        loose words ✗ is no keyword
      STEP t : transform
        EXPRESSION <<<
          const a = who; ✗ write params.who
          params.who = steps.s.field; ✗ cannot change params ✗ is text
          return process.env.constructor; ✗ cannot use constructor ✗ "process" is not defined
        >>>
      STEP c : conditional ✗ needs THEN, since no other ✗ cycle: c, e
        CONDITION steps.e && steps.c.x ✗ true or false
        ELSE e
      STEP e : elicitation
        SCHEMA {oops} ✗ JSON object
        MESSAGE <<< ✗ never closed
          Go?`,
  );
});

test("a mapping that the operation cannot take is an error at its line", async () => {
  const { check } = await boardProject();
  await expectErrors(
    check,
    flowOf(`
    STEP a : api_call ✗ text is required
      OPERATION postNote
      MAP room = hall
      MAP pinned = yes ✗ must be boolean
    STEP b : elicitation
      MESSAGE Go?
      SCHEMA {"type": "thing"} ✗ the schema of b`),
  );
});

test("warnings name what was rewritten, and what looks unmeant", async () => {
  const { check } = await boardProject();
  const chain = [..."123456789"]
    .map((n) => `STEP t${n} : transform\nEXPRESSION steps.t${n - 1}`)
    .join("\n");
  const { errors, advice, corrected } = await check(
    `${SAMPLE}STEP t0 : transform\nEXPRESSION let a = 1;\nAS x\n${chain}
    STEP idle : sampling\nPROMPT {{text.length}}
    STEP one : api_call\nOPERATION LIST-ROOMS\nMAP body.count = params.text
    STEP two : api_call\nOPERATION listRooms\nMAP body.count = params.text`,
  );
  expect(errors).toEqual([]);
  expect(corrected).toEqual({ "LIST-ROOMS": "listRooms" });
  expect([...new Set(advice.map(({ code }) => code))].sort().join(" ")).toBe(
    "APPROVAL_FIELD APPROVAL_MAY_BE_SKIPPED AS_VAR_REWRITTEN DEEP_CHAIN DUPLICATE_API_CALL EVENT_PARAM_REWRITTEN EVENT_PARAM_SHORTHAND FIELD_STRIPPED IMPLICIT_DEP_ADDED MULTIPLE_ROOTS NO_RETURN ORPHANED_STEP OUTPUT_PATH_INFERRED REQUEST_BODY_UNWRAPPED SAMPLING_SCHEMA_MISMATCH STRINGIFIED_JSON_PARSED TEMPLATE_AUTO_WRAPPED UNUSED_SAMPLING",
  );
});

test("an import gives the same agent however the text was saved, and replaces one only when asked", async () => {
  const { call, failureOf, root, documents } = await boardProject();
  const wrong = await failureOf("workflow.import", {
    dsl: SAMPLE.replace("postNote", "postNode"),
    documents,
  });
  expect(wrong.message).toMatch(
    /^DSL error: Line 25: there is no operation "postNode"; near names: postNote/,
  );
  expect(
    ["genes", "agents"].filter((folder) => existsSync(join(root, folder))),
  ).toEqual([]);

  await call("workflow.import", { dsl: SAMPLE, documents });
  const other = { dsl: SAMPLE.replace("Say", "Tell"), documents };
  expect((await failureOf("workflow.import", other)).reason).toBe(
    "already-exists",
  );
  const tabbed = SAMPLE.replace(/^ +([A-Z_]+) /gm, "\t$1\t").replace(
    "DEPENDS\tON",
    "DEPENDS  ON",
  );
  for (const dsl of [
    `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`,
    SAMPLE.replaceAll("\n", "\r").trim(),
    tabbed,
  ]) {
    const { agents } = await call("workflow.import", { dsl, documents });
    expect(agents).toEqual([
      { name: "flow", path: "agents/flow.json", replaced: null },
    ]);
  }
  const { agents } = await call("workflow.import", { ...other, replace: true });
  expect(readFileSync(join(root, agents[0].replaced), "utf8")).toContain("Say");
});

test("text past a limit is refused", async () => {
  const { check, failureOf } = await boardProject();
  expect(
    (await failureOf("workflow.check", { dsl: "#".repeat(2 ** 20 + 1) }))
      .message,
  ).toContain("1 MiB");
  const messageOf = async (body) =>
    (await check(flowOf(body))).errors.at(-1).message;
  expect(await messageOf("STEP a : transform\n".repeat(201))).toContain(
    "at most 200 steps",
  );
  for (const code of [
    "(".repeat(9000) + ")".repeat(9000),
    "1" + "+1".repeat(9000),
  ])
    expect(await messageOf(`STEP a : transform\nEXPRESSION ${code}`)).toMatch(
      /nested|stack/,
    );
  expect(
    await messageOf(`STEP a : sampling\nPROMPT ${"{{ ".repeat(300_000)}}}`),
  ).toContain("not closed");
  expect(
    await messageOf(`STEP a : transform\nEXPRESSION 1\n${"x\n".repeat(9000)}`),
  ).toContain("more errors");
});

test("the manual's example has no error, and a project's name becomes a folder's", () => {
  const manual = readFileSync(
    join(import.meta.dirname, "../../../docs/reference/workflows.md"),
    "utf8",
  );
  const findings = new Findings();
  const { name, workflows } = parseProject(manual.split("```")[1], findings);
  lowerWorkflow(workflows[0], () => undefined, findings);
  expect(findings.errors).toEqual([]);
  expect([name, "../2 Fast!", "日本"].map(folderNameOf)).toEqual([
    "release_desk",
    "mcp_2_fast",
    "server",
  ]);
});

test("mutated text gives errors at its own lines, or else a sound graph", () => {
  const pieces = [
    ..."{}[]()\"'`\\\n:=.#,;/ \0\ue000",
    "{{",
    "}}",
    "<<<",
    ">>>",
    "${",
    "__proto__",
    "steps.",
    "this",
    "?.",
    "\ud800",
    ...SAMPLE.split(/(?<=\n)/),
    ...SAMPLE.split(/\b/),
  ];
  const edit = fc.tuple(
    fc.nat(SAMPLE.length),
    fc.nat(12),
    fc.constantFrom("", ...pieces),
  );
  let sound = 0;
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
      const text = edits.reduce(
        (old, [at, cut, added]) =>
          old.slice(0, at) + added + old.slice(at + cut),
        SAMPLE,
      );
      const findings = new Findings();
      const lowered = parseProject(text, findings).workflows.map((one) =>
        lowerWorkflow(one, () => undefined, findings),
      );
      const lines = text.split("\n").length;
      expect(
        findings.errors.filter(({ line }) => line < 1 || line > lines),
      ).toEqual([]);
      if (findings.errorCount > 0) return;
      sound++;
      for (const graph of lowered.map((one) => AgentGraph.parse(one.graph)))
        expect(checkStructure(graph, new Topology(graph))).toEqual([]);
    }),
    { seed: 9, numRuns: 1500 },
  );
  expect(sound).toBeGreaterThan(30);
});

test("a template's field that the reply does not list gets a warning", async () => {
  const { check } = await boardProject();
  const { advice } = await check(
    flowOf(`
    STEP list : api_call
      OPERATION listRooms
    STEP say : sampling
      PROMPT {{steps.list.totl}} {{steps.list.rooms[0].nots}} {{steps.list.rooms[0].id.length}} {{steps.list.rooms.length}}`),
  );
  expect(advice.filter(({ code }) => code === "CHECK")).toMatchObject([
    { line: 8, message: expect.stringContaining("no field totl") },
    { line: 8, message: expect.stringContaining("no field nots") },
  ]);
});
