import { expect, test } from "vitest";
import { testProject } from "../project.fixture.ts";

test.each(["gene.fly", "constructor"])("%s is no operation", async (name) => {
  expect(await testProject().failureOf(name)).toMatchObject({
    reason: "bad-argument",
    message: `there is no operation "${name}"`,
  });
});
