/** Starts the child process, holds it to the run's limits, and leaves nothing of it running. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { assetPath } from "../../runtime/assets.ts";
import {
  cancelled,
  failure,
  toFailure,
  type Failure,
} from "../../runtime/failure.ts";
import type { GuestReport } from "../../runtime/guest/contract.ts";
import { tryParseAs } from "../../runtime/json.ts";
import { MIB, outOfTime, tooLarge, type Limits } from "../../runtime/limits.ts";
import { endGroupOnExit, killTree, OWN_GROUP } from "../process-group.ts";
import { ChildMessage, MESSAGE_FD, type ChildTask } from "./messages.ts";

export type Ending =
  { output: string } | { report: GuestReport } | { error: Failure };

export interface ChildOutcome {
  ending: Ending;
  log: string;
  requests: number;
  sent: number;
}

interface Setting {
  cwd: string;
  env: NodeJS.ProcessEnv;
  limits: Limits;
  signal: AbortSignal | undefined;
}

function died(how: string): Failure {
  return failure("crashed", `the gene's process ended with ${how}`, {
    hint: "its log may say why",
  });
}

export function supervise(
  task: ChildTask,
  { cwd, env, limits, signal }: Setting,
): Promise<ChildOutcome> {
  signal?.throwIfAborted();
  const child = spawn(process.execPath, [assetPath("unsandboxed.js")], {
    cwd,
    // Under Electron, this is what makes its binary behave as Node.
    env: { ...env, ELECTRON_RUN_AS_NODE: "1" },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    ...OWN_GROUP,
  });

  let ending: Ending | undefined;
  const end = (found: Ending): void => {
    if (!ending) killTree(child);
    ending ??= found;
  };
  const cancel = (): void => end({ error: cancelled() });
  signal?.addEventListener("abort", cancel);
  const deadline = setTimeout(
    () => end({ error: outOfTime(limits) }),
    limits.timeoutMs,
  );

  let log = "";
  let logBytes = 0;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      logBytes += Buffer.byteLength(text);
      if (logBytes <= limits.logMiB * MIB) return void (log += text);
      // The cut may have split a secret, which could then not be recognised.
      log = log.slice(0, log.lastIndexOf("\n") + 1);
      end({ error: tooLarge("log", limits) });
      // The output may have overtaken the log, which has a pipe of its own.
      ending = { error: tooLarge("log", limits) };
    });
  }

  const counts = { requests: 0, sent: 0 };
  const input = child.stdio[MESSAGE_FD];
  if (input instanceof Readable) {
    createInterface({ input }).on("line", (line) => {
      const message = tryParseAs(ChildMessage, line);
      if (!message) return;
      if ("count" in message) counts[message.count]++;
      else if ("tooLarge" in message)
        end({ error: tooLarge("output", limits) });
      else end(message);
    });
  }

  // A child that dies early is reported as that, and not as a broken pipe.
  child.stdin.on("error", () => {}).end(JSON.stringify(task));
  child.on("error", (error) => end({ error: toFailure(error) }));
  endGroupOnExit(child);
  return new Promise((resolve) => {
    child.on("close", (status, signalName) => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", cancel);
      ending ??= { error: died(signalName ?? `status ${status}`) };
      resolve({ ending, log, ...counts });
    });
  });
}
