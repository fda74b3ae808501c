import type { InputOf } from "@rotifer/engine";
import { previewJson } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import {
  draftOf,
  ExpectationField,
  expectationOf,
  isComplete,
} from "../cases/expectation-field.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { RecordingsDialog } from "../permissions/recordings-dialog.tsx";
import { domainOf } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch } from "../state/store.ts";
import { showToast } from "../state/toasts.ts";
import { saveSuite } from "../suites/suite-files.ts";
import type { ShownRun } from "./running.ts";

type Suite = InputOf<"case.add">["suite"];

export interface SavedCase {
  gene: string;
  suite: Suite;
  path: string;
  index: number;
}

interface Props {
  gene: string;
  run: ShownRun;
  wasRefused: boolean;
  /** Without it, the shared suite if there is one. */
  firstSuite?: Suite;
  /** In place of showing the gene's tests. */
  onSaved?(saved: SavedCase): void;
}

/** Whether the gene, or its schema, turned the input down on purpose. */
export function isRefusal(failure: { kind?: string } | undefined): boolean {
  return failure?.kind === "refused" || failure?.kind === "invalid-input";
}

export function SaveCaseDialog({
  gene,
  run,
  wasRefused,
  firstSuite,
  onSaved,
}: Props): ReactElement {
  const session = useSession();
  const domain = domainOf(session, gene);
  const schemas = useOperation("editor.schemas", { gene }).lastOutput;
  const hasSharedSuite = Boolean(
    session.ranking.state
      .get()
      .standings?.domains.find((one) => one.domain === domain)?.sharedCases,
  );
  const [name, setName] = useState("");
  const [suite, setSuite] = useState<Suite>(
    firstSuite ?? (hasSharedSuite ? "shared" : "own"),
  );
  const [expected, setExpected] = useState(() =>
    draftOf(
      wasRefused ? { expectedRefusal: true } : { expectedOutput: run.output },
    ),
  );

  const save = async (): Promise<void> => {
    const expectation = expectationOf(expected);
    const named = name.trim() ? { name: name.trim() } : {};
    await saveSuite(
      session,
      suite === "shared" && domain ? { domain } : { gene },
    );
    const { path, index, recording } = await session.call("case.add", {
      gene,
      suite,
      runId: run.runId,
      case: { ...named, input: run.input, ...expectation },
    });
    const text = `Saved as case ${index + 1} of ${path}`;
    // Whoever takes the news shows it, but knows nothing of recordings.
    if (recording || !onSaved)
      showToast(
        recording?.shared === false
          ? {
              text,
              detail:
                "Its recording used a secret or a file, so it stays private: Git does not see it.",
              stays: true,
              action: {
                label: "Review",
                run: () => showDialog(<RecordingsDialog gene={gene} />),
              },
            }
          : {
              text,
              detail: recording
                ? "Its recording is kept with the gene."
                : undefined,
            },
      );
    if (onSaved) onSaved({ gene, suite, path, index });
    else patch(session.view, { panel: "tests" });
    await session.refresh();
  };
  const choices: [Suite, string, string][] = [
    [
      "shared",
      `The shared suite of ${domain}`,
      hasSharedSuite
        ? "Every rival is ranked on it."
        : "This case starts it, and every rival is then ranked on it.",
    ],
    ["own", `The own suite of ${gene}`, "Only this gene is tested on it."],
  ];
  return (
    <FormDialog
      title="Save as a case"
      description={`For the input ${previewJson(run.input, 100)}`}
      action="Save case"
      canSubmit={isComplete(expected)}
      onSubmit={save}
    >
      <Field
        label="Name"
        value={name}
        onChange={setName}
        hint="What it checks, such as “trailing punctuation”. Optional."
      />
      <ExpectationField
        outputSchema={schemas?.output}
        value={expected}
        onChange={setExpected}
        hint={
          run.output === undefined
            ? "The gene gave no answer. Write the right one, as JSON."
            : "If the gene answered wrongly, correct it here."
        }
      />
      <fieldset className="field">
        <legend>Add it to</legend>
        {choices.map(([id, title, note]) => (
          <label key={id} className="choice">
            <input
              type="radio"
              name="suite"
              checked={suite === id}
              onChange={() => setSuite(id)}
            />
            <span className="wrap">
              {title}. <span className="muted">{note}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {run.source !== "local" && run.fuel !== null && (
        <p className="small muted">
          What this run fetched and read becomes the case&apos;s recording,
          which tests and the Arena replay.
        </p>
      )}
    </FormDialog>
  );
}
