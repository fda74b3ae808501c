import { afterEach, describe, expect, it, vi } from "vitest";
import { testProject } from "../../../project.fixture.ts";
import { phenotypeFile } from "../../../toolchains/toolchains.fixture.ts";
import { networkOf, testServer } from "../../../web-server.fixture.ts";
import { assemble } from "../../wasm/wat.fixture.ts";
import { PINNED_CLOCK } from "../call-gene.ts";
import { directModule, KEY, OUT } from "./direct.fixture.ts";

afterEach(() => vi.unstubAllEnvs());

function withModule(module, phenotype?) {
  const project = testProject({
    ...phenotypeFile("g", phenotype),
    "genes/g/gene.wasm": module,
  });
  return { ...project, g: (input, more?) => project.run("g", input, more) };
}

const fetchInto = (room) =>
  `(call $fetch (local.get $in) (local.get $length) (i32.const ${OUT}) (i32.const ${room}))`;
/** Its first try has too little room. */
const FETCHER = directModule(`(local.set $n ${fetchInto(4)})
  (if (i32.eq (local.get $n) (i32.const -1)) (then (local.set $n ${fetchInto(9000)})))
  (call $json (local.get $n))`);
const base64 = (text) => Buffer.from(text).toString("base64");

describe("the direct ABI", () => {
  it("puts the input where alloc says, or else at 0", async () => {
    const address = `(call $number (i64.extend_i32_u (local.get $in)))`;
    const alloc = (at) =>
      `(func (export "alloc") (param i32) (result i32) (i32.const ${at}))`;
    const run = (extra, input = 1) =>
      withModule(directModule(address, extra)).g(input);
    expect((await run(alloc(512))).output).toBe(512);
    expect((await run("")).output).toBe(0);
    expect((await run("", "x".repeat(2e5))).error.hint).toContain("alloc");
    expect((await run(alloc(0))).error.message).toContain("no address");
  });

  it.each([
    ["(i32.const -8)", "threw", "failure code -8 (quota exceeded)"],
    ["(i32.const 500)", "invalid-output", "not JSON"],
    ["(i32.const 999999)", "invalid-output", "no NUL-terminated text"],
    [
      "(call $log (i32.const 1) (i32.const -9) (i32.const 5)) (i32.const 0)",
      "trap",
      "outside its memory",
    ],
    [
      `(loop (drop (call $put ${KEY} (i32.const 0) (i32.const 65536))) (br 0)) (i32.const 0)`,
      "out-of-fuel",
      "fuel",
    ],
  ])("fails %s as %s", async (body, kind, words) => {
    const { g } = withModule(directModule(body));
    expect((await g("a", { limits: { fuel: 1e7 } })).error).toMatchObject({
      kind,
      message: expect.stringContaining(words),
    });
  });

  it("tells the run's own time and what is left of its fuel", async () => {
    const time = withModule(directModule("(call $number (call $time))"));
    expect((await time.g(1, { seed: 1 })).output).toBe(PINNED_CLOCK);
    const budget = withModule(directModule("(call $number (call $budget))"));
    const { output } = await budget.g(1, { limits: { fuel: 5000 } });
    expect(output).toBeGreaterThan(4990);
    expect(output).toBeLessThanOrEqual(5000);
    const { g } = withModule(
      directModule(
        `(call $json (call $context ${KEY} (i32.const ${OUT}) (i32.const 20)))`,
      ),
    );
    expect((await g("timestamp", { seed: 1 })).output).toBe(PINNED_CLOCK);
    expect((await g("trace_id")).error.message).toContain("buffer too small");
  });

  it("keeps values for one run, up to 256 of them, and charges for each call", async () => {
    const get = `(call $get ${KEY} (i32.const ${OUT}) (i32.const 99))`;
    const { g } = withModule(
      directModule(`(if ${get} (then unreachable))
        (drop (call $put ${KEY} (local.get $in) (local.get $length)))
        (local.set $n ${get})
        (drop (call $del ${KEY}))
        (if ${get} (then unreachable))
        (drop (call $put ${KEY} (local.get $in) (local.get $length)))
        (call $json (local.get $n))`),
    );
    for (const result of [await g("é"), await g("é")]) {
      expect(result.output).toBe("é");
      expect(Math.floor(result.fuel / 1000)).toBe(6);
    }
    const filler = withModule(
      directModule(`(loop $more
          (i32.store (i32.const 64) (local.tee $n (i32.add (local.get $n) (i32.const 1))))
          (br_if $more (i32.eqz (call $put (i32.const 64) (i32.const 4) (i32.const 0) (i32.const 1)))))
        (call $number (i64.extend_i32_u (local.get $n)))`),
    );
    expect((await filler.g(1)).output).toBe(257);
  });

  it("fetches only within a grant, never sees a credential, and is tested on a recording", async () => {
    vi.stubEnv("TOKEN", "planted-7f3a91c2");
    const { url, host, requests } = await testServer((request, response) =>
      response.setHeader("X-Seen", request.headers["x-key"]).end(request.body),
    );
    const { g, grant, call, write } = withModule(FETCHER, {
      ...networkOf([host]),
      externalDependencies: [{ credentials: ["TOKEN"] }],
    });
    const input = {
      method: "POST",
      url,
      headers: { "X-Key": "${env:TOKEN}" },
      bodyBase64: base64("é"),
    };
    expect((await g(input)).error.reason).toBe("not-granted");
    await grant("g");
    const live = await g(input);
    expect(live.output).toMatchObject({ status: 200, bodyBase64: base64("é") });
    expect(live.output.headers["x-seen"]).not.toContain("planted");
    expect(Math.floor(live.fuel / 1e6)).toBe(1);
    expect(requests.map(({ headers }) => headers["x-key"])).toEqual([
      "planted-7f3a91c2",
    ]);

    const other = await testServer();
    const denied = await g({ method: "GET", url: other.url });
    expect(denied.error.reason).toBe("not-declared");
    expect(other.requests).toEqual([]);
    expect((await g({ url })).error.message).toContain(
      "takes JSON with a method",
    );

    write({ "genes/g/testsuite.json": { testCases: [{ input }] } });
    await call("recording.make", { gene: "g" });
    expect(await g(input, { recorded: true })).toMatchObject({
      source: "recorded",
      output: { status: 200 },
    });
    expect(requests).toHaveLength(2);
  });

  it("gives up a request after its timeoutMs", async () => {
    const { url, host } = await testServer(() => {});
    const { g, grant } = withModule(FETCHER, networkOf([host]));
    await grant("g");
    const { error } = await g({ method: "GET", url, timeoutMs: 20 });
    expect(error.reason).toBe("request-timeout");
  });

  it("reads declared variables, and neither credentials nor others", async () => {
    for (const name of ["SITE", "TOKEN", "OTHER"])
      vi.stubEnv(name, `of ${name}`);
    const { g, grant } = withModule(
      directModule(
        `(call $quoted (call $env ${KEY} (i32.const ${OUT + 1}) (i32.const 99)))`,
      ),
      {
        ...networkOf([(await testServer()).host]),
        env: [{ name: "SITE", secret: false }],
        externalDependencies: [{ credentials: ["TOKEN"] }],
      },
    );
    expect((await g("SITE")).error.reason).toBe("not-granted");
    await grant("g");
    expect((await g("SITE")).output).toBe("of SITE");
    expect((await g("OTHER")).output).toBe("");
    expect((await g("TOKEN")).error.message).toContain("permission denied");
  });

  it("loses V(g) for importing what its phenotype does not declare", async () => {
    const scan = (phenotype) =>
      withModule(FETCHER, phenotype).call("safety.scanGene", { gene: "g" });
    expect(await scan({})).toMatchObject({ safety: 0.5, importsOnly: true });
    expect(
      (await scan({ ...networkOf(["example.com"]), env: ["A"] })).safety,
    ).toBe(1);
  });
});

describe("what the sandbox does not run", () => {
  it.each([
    [
      `(import "rotifer" "readMemory" (func))`,
      "rotifer.readMemory",
      "keeps nothing",
    ],
    [
      `(import "gojs" "runtime.wasmExit" (func))`,
      "gojs.runtime.wasmExit",
      "GOOS=wasip1",
    ],
    [
      `(import "wbg" "__wbindgen_throw" (func))`,
      "wbg.__wbindgen_throw",
      "wasm-bindgen",
    ],
    [
      `(import "javy_quickjs_provider_v2" "memory" (memory 0))`,
      "javy_quickjs_provider_v2.memory",
      "statically",
    ],
    [
      `(import "rotifer" "log" (func (param i64)))`,
      "as (i64), but it is (i32, i32, i32)",
      "",
    ],
    [`(memory 1) (func (export "express"))`, "exports express as ()", ""],
    [`(memory 1) (func (export "main"))`, "neither _start nor express", ""],
    [
      `(memory 1) (tag) (func (export "_start"))`,
      "exception handling",
      "-fno-exceptions",
    ],
  ])("%s is refused by name", async (text, words, advice) => {
    const { failureOf } = withModule(assemble(`(module ${text})`));
    const { message, hint } = await failureOf("gene.compile", { gene: "g" });
    expect(message).toContain(words);
    expect(hint).toContain(advice);
  });
});
