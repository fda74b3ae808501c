import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { Check, LoaderCircle } from "lucide-react";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { closeDialog } from "../state/dialogs.ts";
import { ChoiceFields, type Choices } from "./choices.tsx";
import { EntryDiff } from "./entry-diff.tsx";

export type Connection = OutputOf<"connect.list">["clients"][number];
type Connected = OutputOf<"connect.apply">;

const SCOPE_NAMES = {
  user: "Your own settings",
  project: "This project's folder",
};

const CHANGES = {
  "create-file": "Creates this file, with",
  add: "Backs up this file, and adds",
  replace: "Backs up this file, and changes",
  none: "This file already has",
};

export function describeHandshake({
  serverName,
  version,
  tools,
}: Connected["handshake"]): string {
  return `${serverName} ${version} answered, with ${countOf(tools.length, "tool")}.`;
}

function choicesIn({ state, tools, project }: Connection): Choices {
  return { tools, anyProject: state === "connected" && project === null };
}

function Outcome({ handshake, nextStep, backup }: Connected): ReactElement {
  return (
    <div className="stack">
      <p className="row good" role="status">
        <Check /> Connected. {describeHandshake(handshake)}
      </p>
      <p>{nextStep}</p>
      {backup && (
        <p className="small muted wrap">
          The file as it was: <span className="mono">{backup}</span>
        </p>
      )}
      <div className="dialog-actions">
        <Button primary autoFocus onClick={closeDialog}>
          Done
        </Button>
      </div>
    </div>
  );
}

interface Props {
  first: Connection;
  /** The client's files, one for each scope. */
  places: Connection[];
}

/** Shows the change to a client's config, then makes it and proves it. */
export function ConnectDialog({ first, places }: Props): ReactElement {
  const session = useSession();
  const [place, setPlace] = useState(first);
  const [choices, setChoices] = useState(choicesIn(first));
  const [connected, setConnected] = useState<Connected>();
  const [failure, setFailure] = useState<ShownFailure>();
  const [isBusy, setBusy] = useState(false);
  const work = useRef<AbortController>(undefined);
  const actions = useRef<HTMLDivElement>(null);
  const input = { client: place.client, scope: place.scope, ...choices };
  // A preview that was kept from an earlier dialog may be of another file by now.
  const [opened] = useState(() => Date.now());
  const preview = useOperation("connect.preview", input, { revision: opened });
  const shown = preview.failure ? undefined : preview.output;
  const problem = preview.failure ?? failure;
  // Closing the dialog midway stops the handshake, which puts the file back.
  useEffect(() => () => work.current?.abort(), []);

  useEffect(() => {
    if (failure) actions.current?.scrollIntoView({ block: "nearest" });
  }, [failure]);

  const connect = async (): Promise<void> => {
    if (!shown || isBusy) return;
    const { signal } = (work.current = new AbortController());
    const { fingerprint } = shown;
    setBusy(true);
    setFailure(undefined);
    try {
      setConnected(
        await session.call(
          "connect.apply",
          { ...input, fingerprint },
          { signal },
        ),
      );
    } catch (thrown) {
      setFailure(failureOf(thrown));
      preview.retry();
    }
    setBusy(false);
    await session.queries.invalidateQueries({ queryKey: ["connect.list"] });
  };
  return (
    <Dialog
      size="roomy"
      title={`Connect ${place.title}`}
      description="Its config gets one entry, and the server is started from that entry to prove it."
    >
      {connected ? (
        <Outcome {...connected} />
      ) : (
        <div className="stack">
          {places.length > 1 && (
            <fieldset className="row wrapping scopes">
              <legend className="unseen">Which config</legend>
              {places.map((one) => (
                <label key={one.scope} className="choice">
                  <input
                    type="radio"
                    name="scope"
                    checked={one.scope === place.scope}
                    onChange={() => {
                      setPlace(one);
                      setChoices(choicesIn(one));
                    }}
                  />
                  {SCOPE_NAMES[one.scope]}
                </label>
              ))}
            </fieldset>
          )}
          {shown && (
            <div className="field">
              <p className="mono small wrap">{shown.path}</p>
              <p className="small muted">
                {CHANGES[shown.change]} <code>{shown.key}</code>.{" "}
                {shown.kept.length > 0 && `It keeps ${shown.kept.join(", ")}. `}
                {shown.scope === "project" &&
                  "These paths are this machine's, so keep the entry out of Git."}
              </p>
              <EntryDiff preview={shown} />
            </div>
          )}
          <ChoiceFields choices={choices} onChange={setChoices} />
          {problem && (
            <FailureNotice failure={problem}>
              {preview.failure && (
                <Button onClick={preview.retry}>Look again</Button>
              )}
            </FailureNotice>
          )}
          <div ref={actions} className="dialog-actions">
            {isBusy && (
              <span className="row grow muted" role="status">
                <LoaderCircle className="spinner" /> Starting the server…
              </span>
            )}
            <Button onClick={closeDialog}>Cancel</Button>
            <Button
              primary
              aria-disabled={!shown || isBusy || preview.isOutdated}
              onClick={() => !preview.isOutdated && void connect()}
            >
              Connect
            </Button>
          </div>
        </div>
      )}
    </Dialog>
  );
}
