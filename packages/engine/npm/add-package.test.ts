import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { geneFiles, testProject, writeFiles } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";
import { registryOf } from "./registry.fixture.ts";

const LEAVE_A_MARK = `node -e "require('fs').writeFileSync('mark', '')"`;
const PACKAGES = {
  shout: {
    dependencies: { upper: "^1.0.0" },
    scripts: { postinstall: LEAVE_A_MARK },
    files: { "index.js": `module.exports = (s) => require("upper")(s) + "!";` },
  },
  upper: { files: { "index.js": "module.exports = (s) => s.toUpperCase();" } },
  "@types/shout": {
    files: { "index.d.ts": "export default function (s: string): string;" },
  },
};

afterEach(() => vi.unstubAllEnvs());

async function projectWithRegistry(files) {
  const registry = await testServer(registryOf(PACKAGES));
  const project = testProject(files);
  vi.stubEnv("npm_config_registry", registry.url);
  vi.stubEnv("npm_config_cache", join(project.home, "cache"));
  writeFiles(project.home, {
    ".npmrc": `//${registry.host}/:_authToken=mine\nignore-scripts=false`,
  });
  const read = (path) => readFileSync(join(project.root, path), "utf8");
  return { ...project, registry, read };
}

test("a missing package is named, added with its types and no scripts, and then runs", async () => {
  const project = await projectWithRegistry({
    "package.json": { private: true, scripts: { dependencies: LEAVE_A_MARK } },
    ...geneFiles(
      "g",
      `import shout from "shout"; export const express = (s) => shout(s);`,
    ),
  });
  const { missingPackage: spec } = await project.failureOf("gene.compile", {
    gene: "g",
  });
  expect(await project.call("package.add", { spec })).toEqual({
    name: "shout",
    version: "1.2.0",
    types: "@types/shout",
  });
  expect((await project.run("g", "hi")).output).toBe("HI!");
  expect(JSON.parse(project.read("package.json"))).toMatchObject({
    private: true,
    dependencies: { shout: "^1.2.0" },
    devDependencies: { "@types/shout": "^1.2.0" },
  });
  for (const mark of ["mark", "node_modules/shout/mark"])
    expect(existsSync(join(project.root, mark))).toBe(false);
  expect(project.registry.requests[0].headers.authorization).toBe(
    "Bearer mine",
  );
});

test("a workspace gets the dependency, and its root the lock", async () => {
  const project = await projectWithRegistry({
    "package.json": { name: "my-genes" },
    "../package.json": { workspaces: ["project"] },
  });
  const added = await project.call("package.add", { spec: "upper@1" });
  expect(added.types).toBeNull();
  expect(project.read("package.json")).toContain("upper");
  expect(project.read("../package-lock.json")).toContain("upper");
});

test.each([
  ["nothing-here", {}, "404"],
  ["upper@9", {}, "No matching version"],
  ["../elsewhere", {}, "not a package of a registry"],
  ["two words", {}, "not the name of a package"],
  ["upper", { "pnpm-lock.yaml": "" }, "pnpm manages"],
  ["upper", { ".npmrc": "save-exact=true" }, "not trusted"],
  [
    "upper",
    { "package.json": { dependencies: { other: "git+file:///none" } } },
    "git",
  ],
])("adding %s beside %j changes nothing", async (spec, files, cause) => {
  const project = await projectWithRegistry({ "package.json": {}, ...files });
  const before = project.read("package.json");
  const { message } = await project.failureOf("package.add", { spec });
  expect(message).toContain(cause);
  expect(project.read("package.json")).toBe(before);
  expect(existsSync(join(project.root, "node_modules"))).toBe(false);
});
