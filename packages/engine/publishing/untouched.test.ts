import { expect, test } from "vitest";
import { testProject } from "../project.fixture.ts";
import { loudGene } from "./publishing.fixture.ts";

test("publishing all skips samples and starters until their code is edited", async () => {
  const { call, write } = testProject(loudGene());
  await call("install.gene", { reference: "hello-world" });
  await call("gene.create", { name: "fresh", domain: "text" });
  const statuses = async () =>
    (await call("publish.all", { dryRun: true })).results.map(
      ({ name, status }) => `${name} ${status}`,
    );
  expect(await statuses()).toEqual([
    "fresh skipped",
    "hello-world skipped",
    "loud previewed",
  ]);
  write({
    "genes/fresh/index.ts": "export const express = (text: string) => text;",
    "genes/hello-world/index.ts": "export const express = () => ({});",
  });
  expect((await statuses()).join()).not.toContain("skipped");
});
