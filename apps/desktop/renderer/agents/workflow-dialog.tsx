/** Importing workflows as agents, with the genes that they call. */
import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { onDemand } from "../controls/on-demand.tsx";
import { Tick } from "../controls/tick.tsx";
import type { ShownFailure } from "../connection/call.ts";
import { Button, LinkButton } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Field } from "../controls/field.tsx";
import { useSession, type Session } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { showToast } from "../state/toasts.ts";
import { useFileDrop } from "../suites/file-drop.ts";
import { arrive, shownDocument } from "./agent-actions.ts";
import type { WorkflowEditor } from "./workflow-field.tsx";

const WorkflowField = onDemand(
  async () => (await import("./workflow-field.tsx")).WorkflowField,
);

const PAUSE_MS = 300;
const MOST_BYTES = 2 ** 20;

type Check = OutputOf<"workflow.check">;

async function textOf(file: File): Promise<string | ShownFailure> {
  if (file.size > MOST_BYTES)
    return {
      message: `${file.name} is larger than the 1 MiB allowed`,
      hint: "split it into several projects",
    };
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(
      await file.arrayBuffer(),
    );
  } catch {
    return {
      message: `${file.name} is not UTF-8 text`,
      hint: "save it with the encoding UTF-8",
    };
  }
}

function Findings({
  check,
  onShow,
}: {
  check: Check;
  onShow(line: number): void;
}): ReactElement {
  const { errors, advice, warnings, agents, genes } = check;
  const hasErrors = errors.length > 0;
  const listed = hasErrors
    ? errors.map((one) => ({ ...one, isRoutine: false }))
    : advice;
  return (
    <>
      <p role="status" className={hasErrors ? "bad" : "wrap"}>
        {hasErrors
          ? countOf(errors.length, "error")
          : `${countOf(agents.length, "agent")} (${agents.join(", ")}), calling ${countOf(genes.length, "operation")}`}
      </p>
      {listed.map(({ line, message, isRoutine }) => (
        <p
          key={`${line} ${message}`}
          className={isRoutine ? "small wrap muted" : "small wrap"}
        >
          <LinkButton onClick={() => onShow(line)}>Line {line}</LinkButton>:{" "}
          {message}
        </p>
      ))}
      {warnings.map((warning) => (
        <p key={warning} className="small wrap muted">
          {warning}
        </p>
      ))}
    </>
  );
}

function WorkflowDialog({ sources }: { sources: string[] }): ReactElement {
  const session = useSession();
  const editorRef = useRef<WorkflowEditor>(undefined);
  const picker = useRef<HTMLInputElement>(null);
  const [dsl, setDsl] = useState("");
  const [named, setNamed] = useState(sources.join(", "));
  const [replace, setReplace] = useState(false);
  const [unread, setUnread] = useState<ShownFailure>();
  const [settled, setSettled] = useState({ dsl, named });
  useEffect(() => {
    const timer = setTimeout(
      () => setSettled((old) => ({ ...old, dsl })),
      PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [dsl]);
  // Not while it is typed, or half an address would be fetched.
  const settleNamed = (): void => setSettled((old) => ({ ...old, named }));

  const documents = settled.named
    .split(/,\s+/)
    .map((one) => one.trim())
    .filter(Boolean);
  const request = { dsl: settled.dsl, documents };
  const isBlank = settled.dsl.trim() === "";
  const { output, failure, isOutdated } = useOperation(
    "workflow.check",
    request,
    { enabled: !isBlank },
  );
  const check = isBlank || failure ? undefined : output;
  const isCurrent =
    !isOutdated && settled.dsl === dsl && settled.named === named;
  const taken = check?.taken ?? [];
  const shownFailure = unread ?? (isBlank ? undefined : failure);

  const pick = (file: File | undefined): void => {
    if (!file) return;
    void textOf(file).then((text) => {
      if (typeof text !== "string") setUnread(text);
      else if (editorRef.current) editorRef.current.setValue(text);
      else setDsl(text);
    });
  };
  const drop = useFileDrop(pick);
  const show = (lineNumber: number): void => {
    editorRef.current?.setPosition({ lineNumber, column: 1 });
    editorRef.current?.revealLineInCenter(lineNumber);
    editorRef.current?.focus();
  };
  const submit = async (): Promise<void> => {
    const { agents, genes } = await session.call("workflow.import", {
      ...request,
      replace,
    });
    await session.refresh();
    if (agents[0]) await arrive(session, agents[0].name);
    shownDocument(session)?.cue("fit");
    const kept = genes
      .filter(({ status }) => status === "kept")
      .map(({ name }) => name);
    showToast({
      text: `Imported ${countOf(agents.length, "agent")} and ${countOf(genes.length, "gene")}`,
      detail:
        kept.length > 0 ? `Kept as they were: ${kept.join(", ")}` : undefined,
    });
  };
  return (
    <FormDialog
      title="Import workflows"
      description="Each workflow becomes an agent, and each operation that it calls a gene."
      size="wide"
      action="Import"
      canSubmit={
        isCurrent &&
        check?.errors.length === 0 &&
        (replace || taken.length === 0)
      }
      onSubmit={submit}
    >
      <div className="workflow-import" {...drop}>
        <WorkflowField
          editorRef={editorRef}
          firstText={dsl}
          errors={check?.errors}
          onChange={(text) => {
            setDsl(text);
            setUnread(undefined);
          }}
        />
        <div className="stack workflow-side">
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ target }) => {
              pick(target.files?.[0]);
              target.value = "";
            }}
          />
          <div className="row">
            <Button onClick={() => picker.current?.click()}>
              Choose a file…
            </Button>
          </div>
          <div
            onBlur={settleNamed}
            onKeyDown={({ key }) => key === "Enter" && settleNamed()}
          >
            <Field
              label="OpenAPI documents"
              hint="Paths or addresses, with a comma and a space between. Blank is Rocket.Chat's."
              suggestions={[...new Set([...sources, "rocketchat"])]}
              value={named}
              onChange={setNamed}
            />
          </div>
          {taken.length > 0 && (
            <Tick
              label={`Replace ${taken.join(", ")}`}
              value={replace}
              onChange={setReplace}
            />
          )}
          <div
            className="stack workflow-findings"
            role="group"
            aria-label="Findings"
            tabIndex={0}
            data-outdated={!isBlank && !isCurrent}
          >
            {shownFailure && <FailureNotice failure={shownFailure} />}
            {check && <Findings check={check} onShow={show} />}
          </div>
        </div>
      </div>
    </FormDialog>
  );
}

/** It starts with the documents that the user has added. */
export async function askForWorkflows({ call }: Session): Promise<void> {
  const { added } = await call("api.list", {});
  showDialog(<WorkflowDialog sources={added.map(({ source }) => source)} />);
}
