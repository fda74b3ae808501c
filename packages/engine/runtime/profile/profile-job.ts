/**
 * Runs a gene on a second copy of the engine, whose meter also stops now and
 * then to let the host look at the stack. Ordinary runs never load it, and the
 * fuel is the same on both.
 */
import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";
import { ReplayLink } from "../capabilities/replay-link.ts";
import { fail, RotiferError } from "../failure.ts";
import { outOfTime } from "../limits.ts";
import { CallIo } from "../sandbox/call-io.ts";
import { Phase, type Deadline } from "../sandbox/deadline.ts";
import type { ProfileJob } from "../sandbox/jobs.ts";
import type { Machine } from "../sandbox/machine.ts";
import type { Program } from "../sandbox/programs.ts";
import { Section } from "../wasm/format.ts";
import { meter, MeterExport } from "../wasm/meter.ts";
import { asTableElement, SamplingExport } from "../wasm/sampling.ts";
import { joinSections, splitSections } from "../wasm/sections.ts";
import { CallTree } from "./call-tree.ts";
import { OUTSIDE_ANY_CALL, stackNamer } from "./name-functions.ts";
import type { Profile } from "./profile.ts";
import { StackReader } from "./quickjs-stack.ts";

/** The gap between samples grows with the run, so that any length has enough. */
const LEAST_GAP = 100;
const GAP_SHARE = 1 / 2000;
/** Its multiples never repeat, so the gaps cannot keep step with a loop. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** The thread is ended this much later than the run, which keeps its profile. */
const GRACE_MS = 10_000;

let compiled: WebAssembly.Module | undefined;

function samplingEngine(): WebAssembly.Module {
  if (compiled) return compiled;
  const engine = new Uint8Array(readFileSync(assetPath("engine.wasm")));
  const sections = splitSections(
    meter(engine, { isOurEngine: true, isSampled: true }),
  );
  sections.known.delete(Section.data);
  return (compiled = new WebAssembly.Module(joinSections(sections)));
}

/** Calls `sample` with the fuel used since the last time. */
function startSampling(
  machine: Machine,
  limit: number,
  sample: (fuel: number) => void,
): void {
  const counter = machine.global(MeterExport.fuel);
  const mark = machine.global(SamplingExport.mark);
  let used = 0;
  let count = 0;
  const moveMark = (): void => {
    const gap = Math.max(LEAST_GAP, used * GAP_SHARE);
    const spread = 0.5 + ((++count * GOLDEN_RATIO) % 1);
    mark.value = BigInt(Math.round(limit - used - gap * spread));
  };
  const onMark = (): void => {
    const before = used;
    used = Math.min(limit - Number(counter.value), limit);
    moveMark();
    sample(used - before);
  };
  machine.table(SamplingExport.table).set(0, asTableElement(onMark));
  moveMark();
}

export function profileJob(
  job: ProfileJob,
  program: Program,
  deadline: Deadline,
): Profile {
  const { limits } = job;
  const machine =
    program.machineOn?.(samplingEngine(), limits) ??
    fail("bad-argument", "only a JavaScript or TypeScript gene has a profile", {
      hint: "profile a module from another toolchain with that language's own tools",
    });
  const reader = new StackReader();
  const name = stackNamer(program.sourceMap());
  const tree = new CallTree();
  const ends = performance.now() + limits.timeoutMs;
  let sampled = 0;
  startSampling(machine, limits.fuel, (fuel) => {
    sampled += fuel;
    tree.add(name(reader.read(machine.memory.all)), fuel);
    if (performance.now() > ends) throw new RotiferError(outOfTime(limits));
  });
  const io = new CallIo(job, { link: new ReplayLink(job.world) });
  const { fuel } = deadline.within(
    Phase.running,
    limits.timeoutMs + GRACE_MS,
    () => machine.execute(io, limits, () => machine.call("_start")),
  );
  tree.add([OUTSIDE_ANY_CALL], fuel - sampled);
  return tree.finish();
}
