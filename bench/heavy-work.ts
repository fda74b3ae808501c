import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writeFunctions } from "../packages/engine/build/tuning/code.ts";
import { tune } from "../packages/engine/build/tuning/tune.ts";
import { assetPath } from "../packages/engine/runtime/assets.ts";
import { DEFAULT_LIMITS } from "../packages/engine/runtime/limits.ts";
import { toArtifact } from "../packages/engine/runtime/sandbox/call-gene.ts";
import { CallIo } from "../packages/engine/runtime/sandbox/call-io.ts";
import { GuestMemory } from "../packages/engine/runtime/sandbox/guest-memory.ts";
import { loadProgram } from "../packages/engine/runtime/sandbox/programs.ts";
import { createWasi } from "../packages/engine/runtime/sandbox/wasi.ts";
import { Section } from "../packages/engine/runtime/wasm/format.ts";
import { WASI_MODULE } from "../packages/engine/runtime/wasm/interface.ts";
import {
  joinSections,
  splitSections,
} from "../packages/engine/runtime/wasm/sections.ts";
import { bundleScript, callPeer } from "./peer.ts";
import { inScratchProject } from "./scratch-project.ts";
import {
  geometricMean,
  ms,
  sideBySide,
  time,
  type Figure,
  type Round,
} from "./timing.ts";
import { WORKLOADS, type Workload } from "./workloads.ts";

type Bytes = Uint8Array<ArrayBuffer>;

type Times = Record<"metered" | "unmetered" | "onDisk" | "peer", number>;

/** Readies fresh state, and gives the call to time. */
type Prepare = (io: CallIo) => () => unknown;

function metered(bytes: Bytes): Prepare {
  const program = loadProgram(toArtifact(bytes));
  return (io) => {
    const machine = program.machine(DEFAULT_LIMITS);
    return () =>
      machine.execute(io, DEFAULT_LIMITS, () => machine.call("_start"));
  };
}

/** Gives an artifact the code that the sandbox runs, but for the meter. */
function tuner(): (artifact: Bytes) => Bytes {
  const engine = splitSections(readFileSync(assetPath("engine.wasm")));
  writeFunctions(engine, tune(engine));
  const changed: number[] = [Section.type, Section.function, Section.code];
  const code = [...engine.known].filter(([id]) => changed.includes(id));
  return (artifact) => {
    const { known, custom } = splitSections(artifact);
    return joinSections({ known: new Map([...known, ...code]), custom });
  };
}

function unmetered(bytes: Bytes): Prepare {
  const module = new WebAssembly.Module(bytes);
  return (io) => {
    // Every artifact exports its memory and `_start`.
    const memory = new GuestMemory(
      (): ArrayBuffer => (exports.memory as WebAssembly.Memory).buffer,
    );
    const { exports } = new WebAssembly.Instance(module, {
      [WASI_MODULE]: createWasi(memory, () => io),
    });
    return exports._start as () => void;
  };
}

async function compare(
  bytes: Bytes,
  tuned: Bytes,
  { source, input }: Workload,
): Promise<Times> {
  const script = await bundleScript(source);
  const expected = callPeer(script, input);
  const round =
    (prepare: Prepare): Round =>
    async () => {
      const io = new CallIo({
        input: JSON.stringify(input),
        seed: "",
        clock: 0,
        waits: false,
        limits: DEFAULT_LIMITS,
      });
      const milliseconds = await time(prepare(io));
      assert.deepEqual(JSON.parse(io.output), expected);
      return milliseconds;
    };
  return sideBySide(
    {
      metered: round(metered(bytes)),
      unmetered: round(unmetered(tuned)),
      onDisk: round(unmetered(bytes)),
      peer: () => time(() => callPeer(script, input)),
    },
    { warmUps: 25, rounds: 21 },
  );
}

export function heavyWork(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    const withTuning = tuner();
    const rows: (Times & { name: string })[] = [];
    for (const [name, workload] of Object.entries(WORKLOADS)) {
      project.addGene(name, workload.source);
      const bytes = await project.compile(name);
      rows.push({
        name,
        ...(await compare(bytes, withTuning(bytes), workload)),
      });
    }
    const against = (side: keyof Times, name: string): Figure => ({
      name: `Heavy work, time against ${name}`,
      detail: rows
        .map((row) => `${row.name} ${ms(row.metered)} against ${ms(row[side])}`)
        .join("; "),
      value: geometricMean(rows.map((row) => row.metered / row[side])),
      unit: "×",
    });
    return [
      {
        ...against("unmetered", "the same engine unmetered"),
        target: { atMost: 1.3 },
      },
      against("onDisk", "the artifact as it is on disk"),
      { ...against("peer", "the peer"), target: { atMost: 1.5 } },
    ];
  });
}
