import { Ajv } from "ajv";
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { geneFiles, testProject } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";

async function schemasOf(phenotype) {
  const project = testProject(geneFiles("g", "", phenotype));
  const schemas = await project.call("editor.schemas", { gene: "g" });
  const accepts = (name, value) =>
    new Ajv({ strict: false }).validate(
      JSON.parse(JSON.stringify(schemas[name])),
      value,
    );
  return { ...schemas, accepts };
}

test("a suite's schema holds the gene's, except for a case that expects a refusal", async () => {
  const { accepts } = await schemasOf({
    inputSchema: {
      properties: { title: { $ref: "#/$defs/text" } },
      required: ["title"],
      $defs: { text: { type: "string" } },
    },
    outputSchema: { type: "number" },
  });
  const cases = [
    [{ input: { title: "a" }, expectedOutput: 1 }, true],
    [{ input: { title: 1 } }, false],
    [{ input: { title: "a" }, expectedOutput: "1" }, false],
    [{ input: { title: "a" }, expected: 1 }, false],
    [{ input: { title: "a" }, expectedSchema: { type: "text" } }, false],
    [{ input: {}, expectedRefusal: true }, true],
    [{ input: {}, expectedOutput: { __rotifer_error: "no" } }, true],
  ];
  expect(
    cases.map(([one]) => [one, accepts("suite", { testCases: [one] })]),
  ).toEqual(cases);
});

test("a broken gene has a phenotype's schema, which accepts the genes that ship", async () => {
  const { accepts } = await schemasOf({ version: "one" });
  const shipped = new URL("../assets/genes/", import.meta.url);
  const phenotypes = readdirSync(shipped, { recursive: true })
    .filter((path) => /genesis-.*phenotype\.json$/.test(path))
    .map((path) => parse(readFileSync(new URL(path, shipped), "utf8")));
  expect(phenotypes.filter((one) => !accepts("phenotype", one))).toEqual([]);
  for (const fidelity of ["native", "HYBRID"])
    expect(accepts("phenotype", { ...phenotypes[0], fidelity })).toBe(true);
  for (const fault of [
    { version: "one" },
    { fidelity: "natives" },
    { inputSchema: { required: "a" } },
  ])
    expect(accepts("phenotype", { ...phenotypes[0], ...fault })).toBe(false);
});

test("a hostile schema reaches the editor small, without patterns or references, and no stricter", async () => {
  const { url, requests } = await testServer();
  const self = { $ref: "#/$defs/bomb" };
  const { input, accepts } = await schemasOf({
    inputSchema: {
      $schema: `${url}/draft`,
      properties: {
        slow: {
          type: "string",
          pattern: "^(a+)+$",
          markdownDescription: "![](x)",
        },
        remote: { $ref: `${url}/schema.json` },
        bomb: self,
        either: { oneOf: [{ pattern: "^a" }, { pattern: "^b" }] },
        map: {
          patternProperties: { "^(x+)+$": {} },
          additionalProperties: false,
        },
      },
      $defs: {
        bomb: { description: "x".repeat(9000), anyOf: Array(50).fill(self) },
      },
    },
  });
  const text = JSON.stringify(input);
  expect(text).not.toMatch(/"(\$ref|\$schema|pattern\w*|markdown\w*)"|http:/);
  expect(requests).toEqual([]);
  expect(text.length).toBeLessThan(600_000);
  expect(input.properties.slow.description).toBe("Must match ^(a+)+$");
  expect(accepts("input", { either: "a", map: { x: 1 }, remote: 1 })).toBe(
    true,
  );
  expect(accepts("input", { slow: 1 })).toBe(false);
});
