import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testRegistry } from "../../registry/registry.fixture.ts";
import { signInAt } from "../account/account.fixture.ts";
import { doubling, SUITE } from "../arena/arena.fixture.ts";
import { testProject } from "../project.fixture.ts";
import { parseJson } from "../project/json-files.ts";

const domain = "test";
const [ONE, TWO, THREE, FOUR] = doubling(4);

/** Two maintainers, who both have the registry's suite of two cases. */
async function colleagues() {
  const registry = await testRegistry();
  const url = await registry.listen();
  async function member(name, isAdmin = true) {
    const project = testProject();
    signInAt(project.home, url, (await registry.user(name, { isAdmin })).token);
    const text = () => readFileSync(join(project.root, SUITE), "utf8");
    return {
      ...project,
      text,
      suite: () =>
        parseJson({ file: SUITE, text: text().replace("\ufeff", "") }),
      edit: (testCases, config?) =>
        project.write({ [SUITE]: { testCases, config } }),
      push: (more?) => project.call("suite.push", { domain, ...more }),
      pull: (more?) => project.call("suite.pull", { domain, ...more }),
    };
  }
  const [first, second] = [await member("first"), await member("second")];
  first.edit([ONE, TWO]);
  await first.push();
  await second.pull();
  return { first, second, member };
}

test("a push does not replace a colleague's, and a pull keeps local cases and comments", async () => {
  const { first, second, member } = await colleagues();
  first.edit([{ ...ONE, expectedOutput: 7 }, TWO, THREE], { seed: 9 });
  expect(await first.push()).toMatchObject({
    revision: 2,
    added: 1,
    updated: 1,
  });
  const lines = [ONE, TWO, FOUR].map((one) => `    ${JSON.stringify(one)},`);
  second.write({
    [SUITE]: [
      "\ufeff{",
      "  // Ours",
      '  "testCases": [',
      ...lines,
      "  ]",
      "}",
      "",
    ].join("\r\n"),
  });
  expect(
    await second.failureOf("suite.push", { domain, prune: true }),
  ).toMatchObject({
    reason: "suite-behind",
    message: expect.stringContaining("first pushed revision 2"),
  });

  expect(await second.pull()).toMatchObject({
    added: 1,
    updated: 1,
    unpushed: 1,
  });
  expect(second.suite()).toMatchObject({
    testCases: [{ expectedOutput: 7 }, TWO, FOUR, THREE],
    config: { seed: 9 },
  });
  expect(second.text()).toMatch(/^\ufeff\{\r\n {2}\/\/ Ours/);
  expect(await second.push()).toMatchObject({ revision: 3, added: 1 });
  expect(await second.push()).toMatchObject({ revision: 3, changed: false });
  await first.pull();
  expect(first.text()).toContain("{\n  // Ours");

  const reader = await member("reader", false);
  await reader.pull();
  expect(await reader.failureOf("suite.push", { domain })).toMatchObject({
    reason: "registry-refused",
  });
});

test("a case is removed, on either side, only when asked", async () => {
  const { first, second } = await colleagues();
  first.edit([ONE]);
  expect((await first.failureOf("suite.push", { domain })).message).toContain(
    "lacks 1 case",
  );
  expect(await first.push({ prune: true })).toMatchObject({ removed: 1 });
  expect(await second.pull()).toMatchObject({ dropped: 1 });
  expect(second.suite().testCases).toEqual([ONE, TWO]);

  second.edit([ONE, TWO, THREE]);
  await second.pull({ prune: true });
  expect(second.suite().testCases).toEqual([ONE, THREE]);
});

test("a case that both have changed waits for a choice", async () => {
  const { first, second } = await colleagues();
  first.edit([{ ...ONE, expectedOutput: 7 }, TWO, THREE]);
  await first.push();
  second.edit([{ ...ONE, expectedOutput: 8 }, TWO]);
  const before = second.text();
  expect(await second.failureOf("suite.pull", { domain })).toMatchObject({
    reason: "conflicting-cases",
  });
  const { conflicts } = await second.pull({ dryRun: true });
  expect(second.text()).toBe(before);
  expect((await second.failureOf("suite.push", { domain })).reason).toBe(
    "suite-behind",
  );
  await second.pull({ settlements: { [conflicts[0].id]: 1 } });
  expect(second.suite().testCases).toEqual(first.suite().testCases);
});
