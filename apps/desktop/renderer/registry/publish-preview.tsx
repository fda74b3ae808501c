/** The second step of publishing: what would be sent, where, and whether it may. */
import type { OutputOf } from "@rotifer/engine";
import { countOf, formatBytes } from "@rotifer/engine/presentation";
import { Check, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Advice } from "../controls/advice.tsx";
import { Button, LinkButton } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { Tick } from "../controls/tick.tsx";
import { showFile, showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { closeDialog } from "../state/dialogs.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { showFound } from "./place.ts";
import { refreshRegistry } from "./use-registry.ts";

type Preview = OutputOf<"publish.preview">;

function Gates({ preview }: { preview: Preview }): ReactElement {
  const session = useSession();
  const { name, casesPassed, grade, obstacles } = preview;
  const gates = [
    {
      id: "tests",
      title: "Tests",
      passed: `${countOf(casesPassed, "case")} passed`,
    },
    { id: "safety", title: "Safety", passed: `grade ${grade}` },
    { id: "secrets", title: "Secrets", passed: "none found" },
  ];
  const open = (file: string | undefined, line = 1): void => {
    closeDialog();
    if (file) showFile(session, { file, line, column: 1 }, name);
    else showGene(session, name, "tests");
  };
  return (
    <ul className="card" aria-label="Checks">
      {gates.map(({ id, title, passed }) => {
        const found = obstacles.filter(({ gate }) => gate === id);
        return (
          <li key={id}>
            <div className="row">
              {found.length > 0 ? (
                <X className="bad" />
              ) : (
                <Check className="good" />
              )}
              <strong>{title}</strong>
              <span className="muted">
                {found.length > 0 ? "failed" : passed}
              </span>
            </div>
            {found.map(({ message, file, line }, index) => (
              <p key={index} className="wrap">
                {file || id === "tests" ? (
                  <LinkButton onClick={() => open(file, line)}>
                    {message}
                  </LinkButton>
                ) : (
                  message
                )}
              </p>
            ))}
            {found[0] && (
              <p className="small muted wrap">
                <Advice text={found[0].hint} />
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function PublishPreview({
  preview,
  onBack,
}: {
  preview: Preview;
  onBack: () => void;
}): ReactElement {
  const session = useSession();
  const {
    name: gene,
    version,
    registry,
    leavesMachine,
    files,
    packages,
    changelog,
    fingerprint,
  } = preview;
  const [isInsisting, setInsisting] = useState(false);
  const doubted = new Set(preview.obstacles.map(({ gate }) => gate));
  const request = {
    gene,
    changelog: changelog ?? undefined,
    skipVg: isInsisting,
    skipSecurity: isInsisting && doubted.has("secrets"),
  };
  const publish = async (): Promise<void> => {
    const { reference, geneId, notes } = await runTask(
      `Publishing ${gene}`,
      (options) =>
        session.call("publish.gene", { ...request, fingerprint }, options),
    );
    refreshRegistry();
    showToast({
      text: `Published ${reference}`,
      detail: notes.filter((note) => !preview.notes.includes(note)).join(" "),
      action: { label: "Show", run: () => showFound(session, geneId) },
    });
  };
  return (
    <FormDialog
      title={`Publish ${gene} ${version}`}
      description={
        leavesMachine
          ? `This leaves your machine for ${registry}. Whoever can read that registry gets all of it, and a version never changes. It is also entered in the Arena there.`
          : "It goes to the embedded registry, for your other projects. Nothing leaves this machine."
      }
      size="roomy"
      action="Publish"
      canSubmit={preview.publishable || isInsisting}
      onSubmit={publish}
    >
      <Gates preview={preview} />
      {doubted.size > 0 && !doubted.has("tests") && (
        <Tick
          label={
            doubted.has("secrets")
              ? "Publish in spite of these findings: nothing in them is secret"
              : "Publish in spite of these findings"
          }
          value={isInsisting}
          onChange={setInsisting}
        />
      )}
      <div className="section">
        <h3 className="heading">
          What is sent: its artifact with {countOf(files.length, "file")},{" "}
          {formatBytes(preview.wasmSize)}
        </h3>
        <ul
          className="sent-files code-box mono small"
          aria-label="Files that are sent"
          tabIndex={0}
        >
          {files.map(({ path, size }) => (
            <li key={path} className="row">
              <span className="wrap grow">{path}</span>
              <span className="muted">{formatBytes(size)}</span>
            </li>
          ))}
        </ul>
        {packages.length > 0 && (
          <p className="small muted wrap">
            Bundles{" "}
            {packages.map((one) => `${one.name} ${one.version}`).join(", ")}.
          </p>
        )}
      </div>
      {preview.notes.map((note) => (
        <p key={note} className="small warn wrap">
          <Advice text={note} />
        </p>
      ))}
      <div className="row">
        <p className={changelog ? "changelog wrap grow" : "muted grow"}>
          {changelog ? `Changelog: ${changelog}` : "No changelog."}
        </p>
        <Button onClick={onBack}>Change…</Button>
      </div>
    </FormDialog>
  );
}
