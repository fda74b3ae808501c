/** Which project the window shows. */
import type { InputOf } from "@rotifer/engine";
import {
  call,
  failureOf,
  type CallOptions,
  type ShownFailure,
} from "../connection/call.ts";
import { launchedProject } from "../connection/connection.ts";
import { closeDialog } from "../state/dialogs.ts";
import { notices } from "../state/notices.ts";
import { createStore } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";
import { toasts } from "../state/toasts.ts";
import { Session, type ProjectInfo } from "./session.ts";

const OPEN_PROJECT_KEY = "project";

export const currentSession = createStore<Session | undefined>(undefined);

/** Why the window started with no project. */
export const startFailure = createStore<ShownFailure | undefined>(undefined);

let switches = Promise.resolve();

async function enter(project: ProjectInfo): Promise<void> {
  const previous = currentSession.get();
  if (previous?.project.root === project.root) return;
  notices.set([]);
  const session = new Session(project);
  await session.start();
  sessionStorage.setItem(OPEN_PROJECT_KEY, project.root);
  // What they offer, such as to undo, belongs to the other project.
  toasts.set([]);
  closeDialog();
  currentSession.set(session);
  await previous?.close();
}

/** One switch at a time, so that the last asked for is the one that stays. */
function switchTo(
  label: string,
  find: (options: CallOptions) => Promise<ProjectInfo>,
): Promise<void> {
  const done = switches.then(async () => enter(await runTask(label, find)));
  switches = done.catch(() => undefined);
  return done;
}

export function openProject(dir: string): Promise<void> {
  return switchTo("Opening the project", (options) =>
    call("project.open", { dir }, options),
  );
}

export function openSample(): Promise<void> {
  return switchTo("Opening the sample", (options) =>
    call("project.sample", {}, options),
  );
}

export function createProject(request: InputOf<"project.init">): Promise<void> {
  return switchTo("Creating the project", async (options) => {
    const { root } = await call("project.init", request, options);
    return call("project.open", { dir: root }, options);
  });
}

export async function openFirstProject(): Promise<void> {
  await switchTo("Opening the project", async (options) => {
    const dir =
      sessionStorage.getItem(OPEN_PROJECT_KEY) ?? (await launchedProject());
    return dir === undefined
      ? call("project.resume", {}, options)
      : call("project.open", { dir }, options);
  }).catch((thrown: unknown) => startFailure.set(failureOf(thrown)));
}
