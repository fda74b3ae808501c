/** What `rotifer doctor` checks of the installation, with or without a project. */
import {
  accessSync,
  constants,
  existsSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { askerFor, readEndpoint } from "../agents/model-endpoint.ts";
import { bundleGene } from "../compiler/bundle.ts";
import { SourceReader } from "../compiler/source-reader.ts";
import { listConnections, type Surroundings } from "../connect/places.ts";
import { formatFuel } from "../presentation/amounts.ts";
import type { Check, Finding } from "../project/check.ts";
import { nearestExisting } from "../project/paths.ts";
import { readCeilings, type User } from "../project/user.ts";
import { fail, RotiferError, toFailure } from "../runtime/failure.ts";
import { DEFAULT_LIMITS } from "../runtime/limits.ts";
import {
  callGene,
  pinnedConditions,
  toArtifact,
  type CallResult,
} from "../runtime/sandbox/call-gene.ts";
import type { SandboxPool } from "../runtime/sandbox/pool.ts";
import { inScratchFolder } from "../toolchains/run-tool.ts";

const LEAST_NODE = "20.19";
const PROBE_FUEL = 1e7;
const PROBE = `export function express({ n, loops }: { n: number; loops?: boolean }) {
  while (loops);
  return n * 2;
}`;
const REINSTALL =
  "install Rotifer Workbench again; in a checkout, run `npm ci`";

/** Whatever a check throws is its finding. */
export async function attempt(
  id: string,
  name: string,
  look: () => Finding | Promise<Finding>,
): Promise<Check> {
  try {
    return { id, name, ...(await look()) };
  } catch (error) {
    const { reason, message, hint } = toFailure(error);
    if (reason === "cancelled") throw error;
    // Here, what we did not foresee is most likely a missing file or addon.
    return {
      id,
      name,
      status: "failed",
      message,
      hint: reason === "internal" ? REINSTALL : hint,
    };
  }
}

export function checkNode(version: string): Finding {
  return version.localeCompare(LEAST_NODE, "en", { numeric: true }) >= 0
    ? { status: "passed", message: version }
    : {
        status: "failed",
        message: `${version} is too old`,
        hint: `install Node ${LEAST_NODE} or later`,
      };
}

/** Compiles a gene of our own, runs it, and has the meter stop it. */
export function checkSandbox(
  pool: SandboxPool,
  signal: AbortSignal | undefined,
): Promise<Finding> {
  return inScratchFolder(async (pathOf): Promise<Finding> => {
    writeFileSync(pathOf("index.ts"), PROBE);
    const root = realpathSync.native(pathOf("."));
    const { code, sourceMap } = await bundleGene(
      root,
      "index.ts",
      new SourceReader(root),
    );
    const declared = { variables: [], credentials: [] };
    const module = await pool.submit(
      {
        type: "snapshot",
        bundle: code,
        sourceMap,
        declared,
        limits: DEFAULT_LIMITS,
      },
      { signal },
    );
    const artifact = toArtifact(module);
    const limits = { ...DEFAULT_LIMITS, fuel: PROBE_FUEL };
    const run = (input: object): Promise<CallResult> =>
      callGene(
        pool,
        { artifact, input, limits, waits: false, ...pinnedConditions(1) },
        { signal },
      );
    const doubled = await run({ n: 21 });
    if (!doubled.ok) throw new RotiferError(doubled.error);
    const endless = await run({ loops: true });
    signal?.throwIfAborted();
    if (doubled.output !== 42)
      return {
        status: "failed",
        message: "a gene gave a wrong answer",
        hint: REINSTALL,
      };
    if (endless.ok || endless.error.kind !== "out-of-fuel")
      return {
        status: "failed",
        message: "the meter did not stop an endless loop",
        hint: REINSTALL,
      };
    return {
      status: "passed",
      message: `compiled and ran a gene (${formatFuel(doubled.fuel)} fuel), and stopped an endless one`,
    };
  });
}

/** Fails unless we could write in the folder, making it if need be. Writes nothing. */
export function requireWritable(folder: string): void {
  const existing = nearestExisting(folder);
  if (!statSync(existing).isDirectory()) {
    fail("file-system", `${existing} is a file, where a folder is needed`, {
      hint: "rename or remove that file",
    });
  }
  try {
    accessSync(existing, constants.W_OK);
  } catch {
    fail("file-system", `${existing} cannot be written to`, {
      hint: "make it yours, and writable; a run with sudo may have left it to root",
    });
  }
}

export function checkUserFolder(user: User): Finding {
  requireWritable(user.stateDir);
  readCeilings(user);
  return { status: "passed", message: user.stateDir };
}

/** It sends nothing: a question could cost money. */
export function checkModel(user: User): Finding {
  const endpoint = readEndpoint(user);
  if (!endpoint) {
    return {
      status: "skipped",
      message: "none is named; skills and agents can ask one",
      hint: "run `rotifer agent model --url <address> --model <name>`",
    };
  }
  askerFor(user, endpoint);
  return {
    status: "passed",
    message: `${endpoint.model} at ${new URL(endpoint.url).origin}, not contacted`,
  };
}

/** Configs are read, and nothing that they name is started. */
export function checkClients(around: Surroundings): Check[] {
  const checks = listConnections(around).flatMap(
    ({
      client,
      scope,
      title,
      path,
      state,
      project,
      missing,
      error,
    }): Check[] => {
      const about = {
        id: `client:${client}:${scope}`,
        name: `${title} (${scope})`,
      };
      const hint = `run \`rotifer connect ${client} --scope ${scope}\``;
      if (state === "not-connected") return [];
      if (error)
        return [
          {
            ...about,
            status: "warning",
            message: error.message,
            hint: error.hint,
          },
        ];
      if (state === "other-command")
        return [
          {
            ...about,
            status: "warning",
            message: missing
              ? `${path} starts ${missing}, which is gone`
              : `${path} starts another installation`,
            hint,
          },
        ];
      if (project !== null && !existsSync(project))
        return [
          {
            ...about,
            status: "failed",
            message: `${path} names the project ${project}, which is gone`,
            hint,
          },
        ];
      return [
        {
          ...about,
          status: "passed",
          message:
            state === "connected" ? "connected" : `connected to ${project}`,
        },
      ];
    },
  );
  return checks.length > 0
    ? checks
    : [
        {
          id: "clients",
          name: "MCP clients",
          status: "skipped",
          message: "none is connected",
          hint: "run `rotifer connect`",
        },
      ];
}
