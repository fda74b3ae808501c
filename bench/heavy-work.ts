import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../packages/engine/runtime/limits.ts";
import { toArtifact } from "../packages/engine/runtime/sandbox/call-gene.ts";
import { CallIo } from "../packages/engine/runtime/sandbox/call-io.ts";
import { GuestMemory } from "../packages/engine/runtime/sandbox/guest-memory.ts";
import { loadProgram } from "../packages/engine/runtime/sandbox/programs.ts";
import { createWasi } from "../packages/engine/runtime/sandbox/wasi.ts";
import { WASI_MODULE } from "../packages/engine/runtime/wasm/interface.ts";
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

/** The artifact as it is on disk. */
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
  { source, input }: Workload,
): Promise<Record<"metered" | "unmetered" | "peer", number>> {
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
      unmetered: round(unmetered(bytes)),
      peer: () => time(() => callPeer(script, input)),
    },
    { warmUps: 25, rounds: 21 },
  );
}

export function heavyWork(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    const rows = [];
    for (const [name, workload] of Object.entries(WORKLOADS)) {
      project.addGene(name, workload.source);
      rows.push({
        name,
        ...(await compare(await project.compile(name), workload)),
      });
    }
    return [
      {
        name: "Heavy work, slower than unmetered",
        detail: rows
          .map(
            (row) =>
              `${row.name} ${ms(row.metered)} against ${ms(row.unmetered)}`,
          )
          .join("; "),
        value: geometricMean(rows.map((row) => row.metered / row.unmetered)),
        unit: "×",
        target: { atMost: 1.7 },
      },
      {
        name: "Heavy work, slower than the peer",
        detail: rows
          .map((row) => `${row.name} against ${ms(row.peer)}`)
          .join("; "),
        value: geometricMean(rows.map((row) => row.metered / row.peer)),
        unit: "×",
      },
    ];
  });
}
