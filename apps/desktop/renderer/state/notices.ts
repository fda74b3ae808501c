import type { Failure } from "@rotifer/engine";
import { createStore } from "./store.ts";

const MOST_SHOWN = 3;

/** What went wrong in the open project and stopped no work, until the user has seen it. */
export const notices = createStore<readonly Failure[]>([]);

export function dismissNotice({ message }: Failure): void {
  notices.set(notices.get().filter((notice) => notice.message !== message));
}

export function addNotice(notice: Failure): void {
  dismissNotice(notice);
  notices.set([...notices.get(), notice].slice(-MOST_SHOWN));
}
