import type { ExportReport, InputOf } from "@rotifer/engine";
import { LoaderCircle } from "lucide-react";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { electronShell } from "../connection/connection.ts";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Field } from "../controls/field.tsx";
import { unsavedPaths } from "../editor/documents.ts";
import { perform } from "../frame/command.ts";
import { useSession, type Session } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { closeDialog, showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { ExportOutcome } from "./export-outcome.tsx";
import { ReachList } from "./reach-list.tsx";
import { ToolPicker, type Tool } from "./tool-picker.tsx";

type Request = InputOf<"export.server">;
type Choices = Pick<Request, "out" | "description" | "transport"> & {
  tools?: Tool[];
};

const TRANSPORTS = [
  ["stdio", "Started by the client (stdio)"],
  ["http", "Over HTTP, with a token"],
] as const;

/** So that exporting again takes no typing. Overwriting is never remembered. */
const lastChoices = new WeakMap<Session, Choices>();

function ExportDialog({ first }: { first: Choices }): ReactElement {
  const session = useSession();
  const [choices, setChoices] = useState(first);
  const [report, setReport] = useState<ExportReport>();
  const [failure, setFailure] = useState<ShownFailure>();
  const [doing, setDoing] = useState<string>();
  const work = useRef<AbortController>(undefined);
  const actions = useRef<HTMLDivElement>(null);
  useEffect(() => () => work.current?.abort(), []);
  useEffect(() => {
    if (failure) actions.current?.scrollIntoView({ block: "nearest" });
  }, [failure]);

  const offers = useOperation("offer.candidates", {});
  const candidates = offers.lastOutput?.candidates;
  const tools = (candidates ?? [])
    .filter(({ kind, name, offered }) =>
      choices.tools
        ? choices.tools.some((one) => one.kind === kind && one.name === name)
        : offered,
    )
    .map(({ kind, name }) => ({ kind, name }));
  const preview = useOperation(
    "export.preview",
    { tools },
    { enabled: tools.length > 0 },
  );
  const unsavedFiles = unsavedPaths(useStore(session.documents.files));
  const unsavedAgents = useStore(session.agents.unsaved);
  const problem =
    offers.failure ??
    (tools.length > 0 ? preview.failure : undefined) ??
    failure;
  const isReady =
    tools.length > 0 &&
    choices.out.trim() !== "" &&
    !preview.failure &&
    !preview.isOutdated &&
    !doing;
  const change = (more: Partial<Choices>): void => {
    setChoices({ ...choices, ...more });
    setFailure(undefined);
  };

  const write = async (mode: Request["mode"]): Promise<void> => {
    if (doing) return;
    const { signal } = (work.current = new AbortController());
    setDoing("Exporting");
    setFailure(undefined);
    try {
      const request = { ...choices, out: choices.out.trim(), tools };
      setReport(
        await session.call(
          "export.server",
          { ...request, mode },
          {
            signal,
            onEvent: (event) =>
              event.type === "progress" && setDoing(event.label),
          },
        ),
      );
      lastChoices.set(session, request);
    } catch (thrown) {
      setReport(undefined);
      setFailure(failureOf(thrown));
    }
    setDoing(undefined);
  };
  const shell = electronShell();
  const browse = async (): Promise<void> => {
    const out = await shell?.chooseFolder({
      title: "Choose the server's folder",
    });
    if (out) change({ out });
  };
  const busy = doing && (
    <span className="row grow muted clip" role="status">
      <LoaderCircle className="spinner" /> {doing}…
    </span>
  );
  return (
    <Dialog
      size="roomy"
      title="Export a server"
      description="An MCP server with one tool for each choice. It needs only Node, and its genes stay sandboxed."
    >
      {report ? (
        <ExportOutcome
          report={report}
          busy={busy}
          onOverwrite={() => void write("overwrite")}
        />
      ) : (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            if (isReady) void write("additive");
          }}
        >
          <ToolPicker
            candidates={candidates}
            chosen={tools}
            onChange={(tools) => change({ tools })}
          />
          {tools.length > 0 && !preview.failure && (
            <ReachList
              preview={preview.output}
              isOutdated={preview.isOutdated}
            />
          )}
          <div className="export-place">
            <Field
              label="Folder"
              value={choices.out}
              onChange={(out) => change({ out })}
              hint="It names the server. Your edits there are kept."
            />
            <Field
              label="Description"
              value={choices.description ?? ""}
              onChange={(description) => change({ description })}
              hint="What clients are told it is for."
            />
          </div>
          <fieldset className="row wrapping scopes">
            <legend className="unseen">How it serves</legend>
            {TRANSPORTS.map(([transport, title]) => (
              <label key={transport} className="choice">
                <input
                  type="radio"
                  name="transport"
                  checked={transport === choices.transport}
                  onChange={() => change({ transport })}
                />
                {title}
              </label>
            ))}
          </fieldset>
          {unsavedFiles.length + unsavedAgents.length > 0 && (
            <p className="small warn">
              Unsaved edits are left out: an export has the files as they were
              saved.
            </p>
          )}
          {problem && <FailureNotice failure={problem} />}
          <div ref={actions} className="dialog-actions">
            {busy}
            {shell && (
              <Button onClick={() => perform(browse)}>Choose a folder…</Button>
            )}
            <Button onClick={closeDialog}>Cancel</Button>
            <Button primary type="submit" aria-disabled={!isReady}>
              Export
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}

/** Without `tools`, it starts with those of the last export, or else those that are offered. */
export function askToExport(session: Session, tools?: Tool[]): void {
  const last = lastChoices.get(session) ?? {
    out: `${session.project.root}-server`,
    transport: "stdio",
  };
  showDialog(<ExportDialog first={{ ...last, ...(tools && { tools }) }} />);
}
