/** Real artifacts and suites, for tests of judging. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { doubling, source } from "../../engine/arena/arena.fixture.ts";
import { geneFiles, testProject } from "../../engine/project.fixture.ts";
import { attachSource } from "../../engine/registry/source-section.ts";
import { testRegistry } from "../registry.fixture.ts";
import { workOff } from "./worker.ts";

export const RIGHT = "return 2 * n;";
export const WASTEFUL = "for (let i = 0; i < 1000; i++); return 2 * n;";
export const HALF_RIGHT = "return n < 3 ? 2 * n : 0;";

const compiled = new Map();

/** The artifact of a function of `n` with this body, carrying its source and `files`. */
export async function artifactFor(body, files = {}) {
  if (!compiled.has(body)) {
    const { root, call } = testProject(geneFiles("g", source(body)));
    await call("gene.compile", { gene: "g" });
    compiled.set(body, readFileSync(join(root, "genes/g/gene.ir.wasm")));
  }
  const all = Object.entries({ "index.ts": source(body), ...files });
  return attachSource(compiled.get(body), {
    dir: "genes/g",
    files: new Map(
      all.map(([name, text]) => [`genes/g/${name}`, Buffer.from(text)]),
    ),
    packages: [],
  });
}

export function suiteText(testCases = doubling(4), config?) {
  return JSON.stringify({ testCases, config });
}

/** A registry with an administrator and two publishers, in the domain "test". Nothing is measured before `work`. */
export async function testArena(dialect, settings?) {
  const registry = await testRegistry(dialect, settings);
  const admin = await registry.user("admin", { isAdmin: true });
  const put = (user, text, replaces?) =>
    user.send(
      "PUT",
      `/storage/v1/suites/test${replaces ? `?replaces=${replaces}` : ""}`,
      Buffer.from(text),
    );
  const suite = () => registry.get("/storage/v1/suites/test");
  const board = () =>
    registry.rpc("get_arena_leaderboard", { p_domain: "test" });
  return {
    ...registry,
    admin,
    one: await registry.user("one"),
    two: await registry.user("two"),
    put,
    suite,
    board,
    push: async (text = suiteText()) =>
      (await put(admin, text, (await suite())?.hash)).body,
    publish: async (user, name, body, more = {}) =>
      user.publish({
        name,
        domain: "test",
        artifact: await artifactFor(body),
        ...more,
      }),
    work: () => workOff(registry.service),
    places: async () =>
      (await board()).map((row) => [row.gene_name, row.tier, row.tier_rank]),
    /** As if every lease and pause had run out. */
    expire: () =>
      registry.service.db
        .updateTable("entries")
        .set({ due_at: 0 })
        .where("due_at", "is not", null)
        .execute(),
  };
}
