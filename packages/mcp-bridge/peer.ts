import type { Askers, Failure, OperationEvent } from "@rotifer/engine";

/** The client, as one of its requests sees it. From a terminal, only the name is there. */
export interface Peer extends Askers {
  name: string;
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
  onNotice?: (notice: Failure) => void;
  /** The folders that the client has open. */
  roots?: () => Promise<string[]>;
  /** Puts a yes-or-no question to the person. Undefined if they gave no answer. */
  confirm?: (message: string, label: string) => Promise<boolean | undefined>;
}

export function progressOf(peer: Peer): (event: OperationEvent) => void {
  return (event) => {
    if (
      event.type === "step" &&
      event.step.status === "running" &&
      event.step.item === undefined
    )
      peer.onProgress?.(`Running ${event.step.node}`);
    if (event.type === "notice") peer.onNotice?.(event.notice);
    if (event.type !== "progress") return;
    const { label, done, total } = event;
    peer.onProgress?.(total > 0 ? `${label} (${done} of ${total})` : label);
  };
}
