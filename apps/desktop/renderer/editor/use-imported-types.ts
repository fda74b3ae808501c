import { useEffect } from "react";
import { useSession } from "../project/session.ts";
import { POLL_MS } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { completePackageNames } from "./package-completion.ts";

const TYPING_PAUSE_MS = 300;

/** Keeps the types of all that these files import up with edits and with the disk. */
export function useImportedTypes(paths: readonly string[]): void {
  const session = useSession();
  const { files: revision } = useStore(session.revisions);
  const files = useStore(session.documents.files);
  const key = [...new Set(paths)].join("\0");

  useEffect(() => completePackageNames(session), [session]);

  useEffect(() => {
    if (key === "") return;
    const code = [...files.values()].flatMap(({ document }) =>
      document?.isCode ? document : [],
    );
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isOver = false;
    const loadIn = (delay: number): void => {
      clearTimeout(timer);
      if (!isOver) timer = setTimeout(load, delay);
    };
    const load = (): void => {
      timer = undefined;
      const edits = code
        .filter(({ isDirty, model }) => isDirty && !model.isDisposed())
        .map(({ path, model }) => ({ path, text: model.getValue() }));
      void session.documents.types
        .load(key.split("\0"), edits)
        // A lost connection has its own notice, and the next round tries again.
        .catch(() => undefined)
        // No watch sees into packages, or into files that only types come from.
        .then(() => timer ?? loadIn(POLL_MS));
    };
    loadIn(0);
    const listeners = code.map(({ model }) =>
      model.onDidChangeContent(() => loadIn(TYPING_PAUSE_MS)),
    );
    return () => {
      isOver = true;
      clearTimeout(timer);
      for (const listener of listeners) listener.dispose();
    };
  }, [session, key, files, revision]);
}
