import fc from "fast-check";
import { readFileSync } from "node:fs";
import { afterAll, describe, expect, it } from "vitest";
import { readCoreModules } from "../../../toolchains/components/component-file.ts";
import { buildWith, lacks } from "../../../toolchains/toolchains.fixture.ts";
import { toFailure } from "../../failure.ts";
import { DEFAULT_LIMITS } from "../../limits.ts";
import { HEADER } from "../../wasm/format.ts";
import { Writer } from "../../wasm/writer.ts";
import { callGene, pinnedConditions, toArtifact } from "../call-gene.ts";
import { SandboxPool } from "../pool.ts";
import { directModule, KEY, OUT } from "./direct.fixture.ts";

const pool = new SandboxPool();
afterAll(() => pool.close());

const limits = { ...DEFAULT_LIMITS, fuel: 1e6, memoryMiB: 16 };

/** Mostly single bytes, since those leave the most modules valid, and so get furthest. */
function mutantsOf(original, count) {
  const place = fc.noBias(fc.nat(original.length - 1));
  const edit = fc.tuple(place, fc.noBias(fc.nat(255)), fc.noBias(fc.nat(9)));
  const samples = fc.sample(fc.array(edit, { minLength: 1, maxLength: 2 }), {
    seed: 6,
    numRuns: count,
  });
  return samples.map((edits) => {
    const bytes = [...original];
    for (const [at, value, kind] of edits) {
      if (kind === 0) bytes.length = Math.min(at, bytes.length);
      else if (kind === 1) bytes.splice(at, 0, 0xff, 0xff, 0xff, value);
      else if (kind === 2) bytes.splice(at, 1, value);
      else bytes[at] ^= 1 << (value % 8);
    }
    return Uint8Array.from(bytes);
  });
}

async function expectAllContained(original, count) {
  const run = async (bytes) => {
    const result = await callGene(pool, {
      artifact: toArtifact(bytes),
      input: "geese",
      limits,
      waits: false,
      ...pinnedConditions(1),
    });
    return result.ok ? "ok" : result.error.reason;
  };
  const endings = new Set();
  for (const mutant of mutantsOf(original, count))
    endings.add(await run(mutant));
  // The last three show that mutants got past the checks, and ran.
  expect([...endings]).toEqual(
    expect.arrayContaining(["bad-wasm", "ok", "trap", "invalid-output"]),
  );
  for (const fault of ["internal", "crashed", "timeout"])
    expect(endings).not.toContain(fault);
  expect(await run(original)).toBe("ok");
}

describe("a damaged file neither crashes nor hangs the host", () => {
  const direct = directModule(`
    (call $log (i32.const 1) ${KEY})
    (loop $more
      (drop (call $put ${KEY} (local.get $in) (local.get $length)))
      (memory.fill (i32.const 4000) (i32.const 1) (i32.const 100))
      (br_if $more (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 9))))
    (drop (memory.grow (i32.const 1)))
    (drop (call $env ${KEY} (i32.const 3000) (i32.const 99)))
    (drop (call $fetch ${KEY} (i32.const 3000) (i32.const 99)))
    (drop (call $number (call $budget)))
    (call $json (call $get ${KEY} (i32.const ${OUT}) (i32.const 99)))`);

  it("with the direct ABI", () => expectAllContained(direct, 3000));

  it.skipIf(lacks("clang"))("from a C compiler", () => {
    const source = `#include <stdio.h>
      #include <stdlib.h>
      int main(void) { char *text = malloc(99); fwrite(text, 1, fread(text, 1, 99, stdin), stdout); }`;
    const file = buildWith(
      { "gene.c": source },
      "clang --target=wasm32-wasi -O2 -msimd128 -s gene.c -o out.wasm",
    );
    return expectAllContained(readFileSync(file), 1000);
  });

  it("in the sections of a component", () => {
    const lift = Uint8Array.of(1, 0, 0, 0, 3, 0, 3, 0, 4, 1, 0);
    const component = new Writer().bytes(HEADER).byte(1).sized(HEADER);
    const endings = mutantsOf(component.byte(8).sized(lift).finish(), 2000).map(
      (mutant) => {
        try {
          return typeof readCoreModules(mutant);
        } catch (error) {
          return toFailure(error).reason;
        }
      },
    );
    expect(new Set(endings)).toEqual(new Set(["object", "bad-wasm"]));
  });
});
