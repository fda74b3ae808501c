/** What the pool and its workers say to each other. */
import type { Access } from "../capabilities/access.ts";
import type { HostMessage, Mailbox } from "../capabilities/live-link.ts";
import type { Provenance } from "../capabilities/provenance.ts";
import type { Replay } from "../capabilities/replay-link.ts";
import type { Failure } from "../failure.ts";
import type { Limits } from "../limits.ts";
import type { Profile } from "../profile/profile.ts";

/** A compiled gene. Its bytes are shared, so a job carries them for free. */
export interface Artifact {
  /** The SHA-256 of the whole file. */
  hash: string;
  bytes: Uint8Array<SharedArrayBuffer>;
}

/** With the artifact and the input, these decide everything that a run does. */
export interface RunConditions {
  seed: string;
  /** The time at which the run starts, in epoch milliseconds. */
  clock: number;
}

/** A JSON Schema as text, which is also its key in a worker's cache. */
export interface SchemaText {
  /** What to call it in a message, such as "inputSchema". */
  name: string;
  json: string;
}

export interface RunJob extends RunConditions {
  type: "run";
  artifact: Artifact;
  /** JSON text. */
  input: string;
  limits: Limits;
  /** Whether timers really wait. Otherwise the clock jumps to each. */
  waits: boolean;
  /** What answers its host calls. Without one, each is denied. */
  world?: Replay | "live";
  /** What the gene declares. Our own engine has its names built in. */
  access?: Access;
  inputSchema?: SchemaText;
  outputSchema?: SchemaText;
}

/** Repeats a run, and tells where its fuel went. */
export interface ProfileJob extends Omit<RunJob, "type"> {
  type: "profile";
  world: Replay;
}

/** The names that `process.env` will have. Their values are never in an artifact. */
export interface DeclaredNames {
  variables: string[];
  credentials: string[];
}

export interface SnapshotJob {
  type: "snapshot";
  /** A script whose value is the gene's module-level code, as a function. */
  bundle: string;
  sourceMap: string;
  declared: DeclaredNames;
  limits: Limits;
}

/** Fails if the sandbox could not run the artifact. */
interface InspectJob {
  type: "inspect";
  artifact: Artifact;
}

interface CheckJob {
  type: "check";
  schema: SchemaText;
  /** JSON texts. With none, only the schema itself is checked. */
  values: string[];
}

export interface RunCost {
  fuel: number;
  /** The real size of the sandbox's memory when the run ended. */
  memoryBytes: number;
  durationMs: number;
}

export interface RunReply extends RunCost {
  /** JSON text. A refusal, and an output that its schema rejects, have both. */
  output?: string;
  error?: Failure;
  /** Set if it was answered from a recording. */
  provenance?: Provenance;
}

export interface Replies {
  run: RunReply;
  profile: Profile;
  /** The engine with the gene in its memory. */
  snapshot: Uint8Array<ArrayBuffer>;
  inspect: null;
  /** For each value, why the schema rejects it, or null. */
  check: (string | null)[];
}

export type Job = RunJob | ProfileJob | SnapshotJob | InspectJob | CheckJob;

/**
 * A job, or what differs between a run and the worker's last. Copying a whole
 * job to another thread takes about as long as a small gene's own work.
 */
export type PoolMessage =
  Job | ({ type?: undefined } & Partial<Omit<RunJob, "type">>);

export interface WorkerSetting {
  deadline: Uint32Array<SharedArrayBuffer>;
  mailbox: Mailbox;
  /** Whether the process ends after one call. */
  isBrief: boolean;
  /** 1 if someone waits for the latest job, and so may soon send another. */
  isAwaited: Uint8Array<SharedArrayBuffer>;
}

export type WorkerMessage =
  | { log: string }
  | { host: HostMessage }
  | { reply: Replies[keyof Replies] }
  | { failure: Failure };
