/** The exact version behind a run, and what has become of it. */
import type { OutputOf } from "@rotifer/engine";
import { diffLines } from "diff";
import { useMemo, useState, type ReactElement } from "react";
import { Button, LinkButton } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { copyText } from "../controls/json-view.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { Tick } from "../controls/tick.tsx";
import { useOperation } from "../project/use-operation.ts";
import { closeDialog, showDialog } from "../state/dialogs.ts";
import { showToast } from "../state/toasts.ts";
import { nameOf, type PastRun } from "./actions.tsx";

const MOST_EDITS = 2000;
const HASH_LENGTH = 12;

type Version = NonNullable<OutputOf<"activity.version">["version"]>;

const STATES: Record<Version["state"], string> = {
  current: "Unchanged since this run",
  changed: "Changed since this run",
  gone: "No longer in the project, or it does not load",
};

function whyNotKept({ sandboxed, kind }: PastRun): string {
  return sandboxed || kind === "agent"
    ? "The history does not hold the version that ran."
    : "No version is kept of a run outside the sandbox.";
}

export function VersionSummary({ run }: { run: PastRun }): ReactElement | null {
  const { output, failure } = useOperation("activity.version", {
    runId: run.runId,
  });
  if (!output) return <p className="muted">{failure?.message ?? "…"}</p>;
  if (!output.version) return <p className="muted">{whyNotKept(run)}</p>;
  const { number, artifactHash, state } = output.version;
  return (
    <div className="row wrapping">
      {number && <span className="wrap">{number}</span>}
      {artifactHash && (
        <span className="mono small muted" title={`SHA-256 ${artifactHash}`}>
          {artifactHash.slice(0, HASH_LENGTH)}
        </span>
      )}
      <span className={state === "current" ? "muted" : "warn"}>
        {STATES[state]}
      </span>
      <LinkButton
        className="trailing small"
        onClick={() => showDialog(<VersionDialog run={run} />)}
      >
        Show the version that ran
      </LinkButton>
    </div>
  );
}

function marked(sign: string, text: string): string {
  return text.replace(/\r?\n$/, "").replace(/^/gm, `${sign} `);
}

function Changes({
  text,
  textNow,
}: {
  text: string;
  textNow: string;
}): ReactElement[] {
  const changes = useMemo(
    () =>
      diffLines(text, textNow, {
        maxEditLength: MOST_EDITS,
        stripTrailingCr: true,
      }) ?? [
        { value: text, removed: true, added: false },
        { value: textNow, removed: false, added: true },
      ],
    [text, textNow],
  );
  return changes.map(({ value, added, removed }, place) => {
    const [Tag, sign] = added
      ? (["ins", "+"] as const)
      : removed
        ? (["del", "-"] as const)
        : (["span", " "] as const);
    return <Tag key={place}>{marked(sign, value)}</Tag>;
  });
}

function Files({ files }: Pick<Version, "files">): ReactElement | null {
  const [chosen, choose] = useState<string>();
  const [showsChanges, setShowsChanges] = useState(true);
  const file =
    files.find(({ path }) => path === chosen) ??
    files.find(({ text, textNow }) => text !== textNow) ??
    files[0];
  if (!file) return null;
  const { path, text, textNow } = file;
  const isChanged = textNow !== null && textNow !== text;
  const copy = (): void => {
    if (copyText(text)) showToast({ text: `Copied ${path} as it ran` });
  };
  return (
    <Tabs
      label="Files"
      tabs={files.map((one) => ({
        id: one.path,
        tooltip: one.path,
        label: `${one.path.split("/").at(-1)}${one.text === one.textNow ? "" : one.textNow === null ? " (gone)" : " (changed)"}`,
      }))}
      selected={path}
      onSelect={choose}
      actions={
        <>
          {isChanged && (
            <Tick
              label="Mark the changes since"
              value={showsChanges}
              onChange={setShowsChanges}
            />
          )}
          <Button onClick={copy}>Copy as it ran</Button>
        </>
      }
    >
      <pre
        className="code-box version-text"
        role="group"
        aria-label={path}
        tabIndex={0}
      >
        {isChanged && showsChanges ? (
          <Changes text={text} textNow={textNow} />
        ) : (
          text
        )}
      </pre>
    </Tabs>
  );
}

export function VersionDialog({ run }: { run: PastRun }): ReactElement {
  const { output, failure } = useOperation("activity.version", {
    runId: run.runId,
  });
  const version = output?.version;
  const packages = version?.packages.length
    ? ` It bundles ${version.packages.join(", ")}.`
    : "";
  return (
    <Dialog
      title={`${nameOf(run)}, as it ran`}
      description={
        version
          ? `${STATES[version.state]}.${packages}`
          : (failure?.message ?? (output ? whyNotKept(run) : "…"))
      }
      size="wide"
    >
      {version && <Files files={version.files} />}
      <div className="dialog-actions">
        <Button onClick={closeDialog}>Close</Button>
      </div>
    </Dialog>
  );
}
