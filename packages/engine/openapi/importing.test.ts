import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testProject } from "../project.fixture.ts";
import { apiProject, bodyOf, documentOf, STRING } from "./openapi.fixture.ts";

const get = (operationId, more = {}) => ({ get: { operationId, ...more } });
const read = ({ root }, path) =>
  readFileSync(join(root, "genes", path), "utf8");
const phenotypeOf = (project, gene) =>
  JSON.parse(read(project, `${gene}/phenotype.json`));

test("ids are corrected only in case and separators, and no two operations are rivals", async () => {
  const project = await apiProject(
    documentOf({
      "/a": get("getUser"),
      "/b": get("get_user"),
      "/c": get("post-chat.pinMessage"),
      "/d": get("post-chat.pinMessage"),
      "/e/{id}": { get: {} },
      "/f": get("listNotes"),
    }),
  );
  const found = await project.call("api.schemas", {
    documents: ["api.json"],
    operations: ["LIST-notes", "get_user", "GETUSER", "post-chat_unpinMessage"],
  });
  expect(found.corrected).toEqual({ "LIST-notes": "listNotes" });
  expect(found.endpoints.get_user.path).toBe("/b");
  expect(found.unmatched).toEqual([
    { asked: "GETUSER", near: ["getUser", "get_user"] },
    {
      asked: "post-chat_unpinMessage",
      near: ["post-chat_pinMessage", "post-chat_pinMessage_1"],
    },
  ]);

  await expect(
    project.importing(["listNotes", "listNote"]),
  ).rejects.toMatchObject({
    failure: {
      reason: "not-found",
      hint: expect.stringContaining("listNotes"),
    },
  });
  expect(existsSync(join(project.root, "genes"))).toBe(false);
  const { genes } = await project.importing("all");
  expect(genes[4].operation).toBe("get__e__id_");
  expect(
    new Set(genes.map(({ gene }) => phenotypeOf(project, gene).domain)).size,
  ).toBe(6);
});

test("an operation that cannot be imported is listed with the reason, and the others still are", async () => {
  const ref = (n) => ({ $ref: `#/components/schemas/s${n}` });
  const schemas = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [
      `s${n}`,
      n < 29 ? { allOf: [ref(n + 1), ref(n + 1)] } : STRING,
    ]),
  );
  const post = (operationId, requestBody) => ({
    post: { operationId, requestBody },
  });
  const project = await apiProject(
    documentOf(
      {
        "/bomb": post("bomb", bodyOf(ref(0))),
        "/wide": post(
          "wide",
          bodyOf({ anyOf: Array(100).fill({ $ref: "#/x-long" }) }),
        ),
        "/lost": post("lost", bodyOf(ref(99))),
        "/mixed": post("mixed", bodyOf({}, "multipart/mixed")),
        "/tls": get("tls", { security: [{ tls: [] }] }),
        "/header": get("header", {
          parameters: [{ in: "header", name: "a\nb" }],
        }),
        "/../up": get("up"),
        "/fine": get("fine", { responses: { 200: bodyOf(ref(0)) } }),
      },
      {
        "x-long": { enum: ["a".repeat(100_000)] },
        components: {
          schemas,
          securitySchemes: { tls: { type: "mutualTLS" } },
        },
      },
    ),
  );
  const { genes, skipped } = await project.importing("all");
  expect(genes).toMatchObject([{ gene: "notes-fine" }]);
  expect(skipped.map(({ reason }) => reason)).toEqual(
    [
      "more than 20000 parts",
      "million characters",
      "leads to nothing",
      "multipart/mixed",
      "scheme tls",
      "is no name",
      ". or ..",
    ].map((text) => expect.stringContaining(text)),
  );
});

test("importing again refreshes a gene, unless it was edited or does another job", async () => {
  const project = await apiProject(documentOf({ "/notes": get("list") }));
  const status = async (more?) =>
    (await project.importing(["list"], more)).genes[0].status;
  const edit = (file, change) =>
    project.write({
      [`genes/notes-list/${file}`]: change(read(project, `notes-list/${file}`)),
    });
  expect([await status(), await status()]).toEqual(["added", "unchanged"]);
  edit("index.ts", (text) => text.replaceAll("\n", "\r\n"));
  project.write({ "genes/notes-list/testsuite.json": "mine" });
  expect(await status({ server: "https://other.example" })).toBe("refreshed");
  expect(phenotypeOf(project, "notes-list").network.allowedDomains).toEqual([
    "other.example",
  ]);
  expect(read(project, "notes-list/testsuite.json")).toBe("mine");

  for (const file of ["index.ts", "send.ts", "phenotype.json"]) {
    edit(file, (text) => `// mine\n${text}`);
    expect(await status(), file).toBe("kept");
    edit(file, (text) => text.replace("// mine\n", ""));
  }
  edit("phenotype.json", (text) => text.replace("600", "5"));
  expect(await status()).toBe("kept");
  project.write({ "api.json": documentOf({ "/others": get("list") }) });
  await expect(status()).rejects.toMatchObject({
    failure: { reason: "already-exists" },
  });
});

test("the address is the one chosen, else its variable's, else the document's", async () => {
  const servers = [
    {
      url: "https://{region}.notes.example/v1/",
      variables: { region: { default: "us", enum: ["us", "eu"] } },
    },
  ];
  const paths = {
    "/notes": get("list"),
    "/up": get("upload", { servers: [{ url: "https://up.example" }] }),
  };
  const project = testProject({
    "api.json": documentOf(paths, { servers }),
    "bare.json": documentOf(paths, {
      servers: [{ url: "/v2" }],
      info: { title: "Bare" },
    }),
  });
  const importing = (more?) =>
    project.call("api.import", {
      documents: ["api.json"],
      operations: "all",
      ...more,
    });
  const address = async (more?) => (await importing(more)).addresses[0].address;
  expect((await importing()).addresses).toEqual([
    { variable: "NOTES_URL", address: "https://us.notes.example/v1" },
    { variable: "NOTES_UP_EXAMPLE_URL", address: "https://up.example" },
  ]);
  expect(await address({ variables: { region: "eu" } })).toBe(
    "https://eu.notes.example/v1",
  );
  await expect(address({ variables: { region: "xx" } })).rejects.toThrow(
    'cannot be "xx"',
  );
  await expect(address({ server: "https://*.example" })).rejects.toThrow(
    "not a base address",
  );
  await project.call("secret.set", {
    name: "NOTES_URL",
    value: "http://localhost:81/",
  });
  await importing();
  expect(phenotypeOf(project, "notes-list")).toMatchObject({
    network: { allowedDomains: ["localhost:81"] },
    api: { addressVariable: "NOTES_URL", address: "http://localhost:81" },
  });

  await expect(address({ documents: ["bare.json"] })).rejects.toThrow(
    "does not say where",
  );
  await project.call("api.add", {
    source: "bare.json",
    server: "https://bare.example",
  });
  expect(await address({ documents: ["bare.json"] })).toBe(
    "https://bare.example",
  );
  expect(read(project, "bare-list/index.ts")).toContain('"/v2/notes"');
});
