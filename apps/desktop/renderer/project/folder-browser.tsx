import type { OutputOf } from "@rotifer/engine";
import { ArrowUp, Folder, FolderCode } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { call, failureOf } from "../connection/call.ts";
import { IconButton } from "../controls/button.tsx";
import { List } from "../controls/list.tsx";

type Listing = OutputOf<"project.browse">;

interface Props {
  /** As the user typed it, or as the last step through the folders left it. */
  dir: string;
  onChange(dir: string): void;
}

/** A path field over the folders at that path, for where there is no native dialog. */
export function FolderBrowser({ dir, onChange }: Props): ReactElement {
  const [found, setFound] = useState<{ listing?: Listing; problem?: string }>(
    {},
  );
  const [selected, setSelected] = useState<string>();
  useEffect(() => {
    const controller = new AbortController();
    call(
      "project.browse",
      { dir: dir || "~" },
      { signal: controller.signal },
    ).then(
      (listing) => setFound({ listing }),
      (thrown: unknown) => {
        if (!controller.signal.aborted)
          setFound({ problem: failureOf(thrown).message });
      },
    );
    return () => controller.abort();
  }, [dir]);

  const { listing, problem } = found;
  const parent = listing?.parent;
  return (
    <div className="folder-browser">
      <div className="row">
        <input
          className="input mono grow"
          aria-label="Folder"
          spellCheck={false}
          value={dir}
          onChange={(event) => onChange(event.target.value)}
        />
        <IconButton
          icon={ArrowUp}
          label="Parent folder"
          disabled={!parent}
          onClick={() => parent && onChange(parent)}
        />
      </div>
      <div className="folder-list">
        <List
          label="Folders"
          items={listing?.folders ?? []}
          keyOf={({ path }) => path}
          selected={selected}
          onSelect={({ path }) => setSelected(path)}
          onActivate={({ path }) => onChange(path)}
          activatesOnClick
          empty={problem ?? (listing && "No folders in here.")}
        >
          {({ name, isProject }) => (
            <>
              {isProject ? (
                <FolderCode className="accent" />
              ) : (
                <Folder className="muted" />
              )}
              <span className="clip grow">{name}</span>
              {isProject && <span className="chip">project</span>}
            </>
          )}
        </List>
      </div>
    </div>
  );
}
