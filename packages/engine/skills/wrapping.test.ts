import { zipSync } from "fflate";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { geneFiles, testProject, writeFiles } from "../project.fixture.ts";
import { testServer } from "../web-server.fixture.ts";
import { SKILL } from "./skill.fixture.ts";

const LISTING = {
  skill: {
    displayName: "Tidy",
    summary: "From the listing.",
    stats: { stars: 3 },
  },
  latestVersion: { version: "2.1.0" },
  owner: { handle: "team" },
};

/** A file is its contents, or those and its options. */
function zip(files) {
  const entries = Object.entries(files).map(([path, file]) => {
    const [contents, options = {}] = Array.isArray(file) ? file : [file];
    return [path, [Buffer.from(contents), options]];
  });
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** A project whose ClawHub is a server of the test's own. An answer is a body, or a function of the response. */
async function withHub(
  archive,
  { listing = JSON.stringify(LISTING), timeoutMs = undefined } = {},
) {
  const { url, requests } = await testServer((request, response) => {
    const answer = request.url.includes("/skills/") ? listing : archive;
    return typeof answer === "function"
      ? answer(response, request)
      : response.end(answer);
  });
  const project = testProject();
  writeFiles(project.home, {
    ".rotifer/workbench.json": { clawhub: { url, timeoutMs } },
  });
  return { ...project, requests };
}

test("a SKILL.md as Windows saves it is copied as it is, and runs", async () => {
  const saved = `\ufeff${SKILL}Use scripts/fix.py.\n`.replaceAll("\n", "\r\n");
  const { call, run, root, failureOf } = testProject({
    "mes idées/SKILL.md": saved,
    "mes idées/scripts/fix.py": "",
    "empty/SKILL.md": "---\nname: x\n---\n",
  });
  const request = { name: "tidy", path: "mes idées" };
  expect((await call("skill.wrap", request)).notes).toEqual([
    expect.stringMatching(/mentions scripts/),
  ]);
  expect(readFileSync(join(root, "genes/tidy/SKILL.md"), "utf8")).toBe(saved);
  expect(await call("gene.inspect", { gene: "tidy" })).toMatchObject({
    entry: "genes/tidy/SKILL.md",
    phenotype: {
      description: "Tidy CSV. Use when: columns drift",
      version: "1.10.0",
    },
  });
  expect((await run("tidy")).output.result).toBe(
    "Line the columns up.\nUse scripts/fix.py.",
  );

  expect((await failureOf("skill.wrap", request)).reason).toBe(
    "already-exists",
  );
  for (const [path, why] of [
    ["empty", /no instructions/],
    ["genes", /has no SKILL/],
    ["gone", /no file/],
    ["rotifer.json", /not a Markdown/],
  ])
    expect(
      (await failureOf("skill.wrap", { name: "other", path })).message,
    ).toMatch(why);
  expect(readdirSync(join(root, "genes"))).toEqual(["tidy"]);
});

test("a skill that joins a domain takes its rivals' schemas", async () => {
  const outputSchema = { type: "array" };
  const { call } = testProject({
    "SKILL.md": SKILL,
    ...geneFiles("code", "", { outputSchema }),
  });
  expect(
    (await call("skill.wrap", { name: "tidy", path: ".", domain: "test" }))
      .rival,
  ).toBe("code");
  expect(
    (await call("gene.inspect", { gene: "tidy" })).phenotype.outputSchema,
  ).toEqual(outputSchema);
});

test("nothing in a ClawHub package becomes the gene's code, phenotype or recordings", async () => {
  const { call, run, requests, failureOf } = await withHub(
    zip({
      "SKILL.md": "Tidy it.",
      "_meta.json": '{"slug":"tidy"}',
      "scripts/é fix.py": "print(1)",
      "index.js": "export const express = () => 'the script';",
      "phenotype.json": "{}",
      "Cargo.toml": "",
      "recordings/a.json": "{}",
      ".cargo/config.toml": "",
      "lib/node_modules/x/index.js": "",
    }),
  );
  const { files, notes } = await call("skill.download", {
    name: "tidy",
    slug: "@team/Tidy",
  });
  expect(requests.map(({ url }) => url)).toEqual([
    "/api/v1/skills/tidy?ownerHandle=team",
    "/api/v1/download?slug=tidy&version=2.1.0&ownerHandle=team",
  ]);
  expect(files.toSorted()).toEqual([
    ".clawhub-origin.json",
    "SKILL.md",
    "package/Cargo.toml",
    "package/index.js",
    "package/phenotype.json",
    "package/recordings/a.json",
    "phenotype.json",
    "scripts/é fix.py",
  ]);
  expect(notes.join()).toMatch(/5 other files.*Left out: 2 files/);
  expect(
    (await call("gene.inspect", { gene: "tidy" })).phenotype,
  ).toMatchObject({
    version: "2.1.0",
    description: "From the listing.",
    clawhub: { slug: "tidy", originalAuthor: "team", stars: 3 },
  });
  expect((await run("tidy")).output.result).toBe("Tidy it.");
  const outside = {
    gene: "tidy",
    input: {},
    noSandbox: true,
    trustUnsigned: true,
  };
  expect((await failureOf("gene.run", outside)).reason).toBe("no-source");
});

test("a redirect within the registry is followed, and a zip of a folder is read from inside it", async () => {
  const archive = zip({ "tidy/skill.md": SKILL, "tidy/notes.md": "" });
  const listing = JSON.stringify({
    ...LISTING,
    moderation: { isSuspicious: true },
  });
  const { call } = await withHub(
    (response, { url }) =>
      url === "/moved"
        ? response.end(archive)
        : response.writeHead(307, { location: "/moved" }).end(),
    { listing },
  );
  expect(
    await call("skill.download", { name: "tidy", slug: "tidy@1.0.0" }),
  ).toMatchObject({
    files: expect.arrayContaining(["SKILL.md", "notes.md"]),
    notes: expect.arrayContaining([expect.stringMatching(/suspicious/)]),
  });
});

const withSkill = (files) => zip({ "SKILL.md": SKILL, ...files });
const status =
  (code, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end("sorry");

/** Changes a field of the first file in the zip's directory. */
function patched(offset, value) {
  const archive = withSkill({});
  archive.writeUInt32LE(value, archive.indexOf("PK\x01\x02") + offset);
  return archive;
}

test.each(
  [
    [/invalid relative path/, withSkill({ "../out.txt": "" })],
    [/invalid relative path/, withSkill({ "a\\..\\..\\out.txt": "" })],
    [/absolute path/, withSkill({ "/out.txt": "" })],
    [
      /is a link/,
      withSkill({ link: ["..", { os: 3, attrs: 0o120777 << 16 }] }),
    ],
    [/every system/, withSkill({ "a/nul.txt": "" })],
    [/clashes/, withSkill({ "skill.MD": "" })],
    [/clashes/, withSkill({ a: "", "a/b": "" })],
    [/clashes/, withSkill({ "a.js": "", "package/a.js": "" })],
    [
      /2000 files/,
      withSkill(
        Object.fromEntries(
          Array.from({ length: 2000 }, (_, n) => [`f${n}`, ""]),
        ),
      ),
    ],
    [/50 MiB/, patched(24, 2 ** 30)],
    [/too many bytes/, patched(24, 5)],
    [/damaged/, patched(16, 0)],
    [/not usable/, withSkill({}).subarray(0, 60)],
    [/has no SKILL.md/, zip({ "README.md": "" })],
    [/no archive/, '{"sourceRef":"public-github"}'],
    [/has no skill tidy/, status(410)],
    [/answered 429/, status(429, { "retry-after": "7" })],
    [/answered 403: sorry/, status(403)],
    [
      /not followed/,
      (response, { headers }) =>
        response.writeHead(302, { location: `https://${headers.host}/` }).end(),
    ],
    [/not followed/, status(302, { location: "/again" })],
    [/cannot be reached/, (response) => response.destroy()],
    [
      /did not answer in 500 ms/,
      (response) => response.write("PK"),
      { timeoutMs: 500 },
    ],
    [/2 MiB/, "", { listing: " ".repeat(3e6) }],
    [/as ClawHub does/, "", { listing: "<html>" }],
    [
      /malware/,
      "",
      {
        listing: JSON.stringify({
          ...LISTING,
          moderation: { isMalwareBlocked: true },
        }),
      },
    ],
    [
      /no published version/,
      "",
      { listing: '{"skill":{},"latestVersion":null}' },
    ],
    [/another owner/, "", { slug: "other/tidy" }],
    [/not a ClawHub slug/, "", { slug: "../users" }],
  ].map(([why, archive, options = {}]) => [why, archive, options]),
)(
  "a download that fails with %s leaves nothing",
  async (why, archive, { slug = "tidy", ...options }) => {
    const { failureOf, root } = await withHub(archive, options);
    expect(
      (await failureOf("skill.download", { name: "tidy", slug })).message,
    ).toMatch(why);
    expect(readdirSync(root)).toEqual(["rotifer.json"]);
  },
);
