import type { InputOf, Settlements } from "@rotifer/engine";
import {
  countOf,
  formatBytes,
  MOST_IMPORT_MIB,
  parseTolerance,
} from "@rotifer/engine/presentation";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { useRef, useState, type ReactElement } from "react";
import { failureOf } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { saveFiles } from "../genes/running.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { useStore } from "../state/store.ts";
import { showToast } from "../state/toasts.ts";
import { refuse } from "./cells.ts";
import { unsettled } from "./conflict-list.tsx";
import { useFileDrop } from "./file-drop.ts";
import { ImportPreview } from "./import-preview.tsx";
import { FIRST_SETTINGS, ImportSettings } from "./import-settings.tsx";
import { pathOfSuite, type SuiteRef } from "./suite-files.ts";

type Upload = InputOf<"suite.import">["file"];

interface Picked {
  id: number;
  file: File;
  /** Read once, so that what is imported is what was shown. */
  upload(): Promise<Upload>;
}

/** The engine gets the bytes and no path: it may be on another machine. */
async function read(file: File): Promise<Upload> {
  if (file.size > MOST_IMPORT_MIB * 2 ** 20)
    refuse(
      `${file.name} has more than the ${MOST_IMPORT_MIB} MiB that an import may have`,
      "import a part of it",
    );
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  }).catch(() =>
    refuse(`${file.name} cannot be read`, "choose a file, not a folder"),
  );
  return { name: file.name, base64: url.split(";base64,")[1] ?? "" };
}

let picks = 0;

function pickOf(file: File): Picked {
  let reading: Promise<Upload> | undefined;
  return { id: ++picks, file, upload: () => (reading ??= read(file)) };
}

export function ImportDialog({
  suite,
  dropped,
}: {
  suite: SuiteRef;
  dropped?: File;
}): ReactElement {
  const session = useSession();
  const path = pathOfSuite(session, suite);
  const { files: revision } = useStore(session.revisions);
  const shapes = useOperation("suite.shapes", { suite }).lastOutput;
  const [picked, setPicked] = useState(() => dropped && pickOf(dropped));
  const [settings, setSettings] = useState(FIRST_SETTINGS);
  const [settlements, setSettlements] = useState<Settlements>({});
  const picker = useRef<HTMLInputElement>(null);
  const pick = (file: File | undefined): void => {
    if (!file) return;
    // The same file again has been mended, and its choices still hold.
    if (file.name !== picked?.file.name) setSettings(FIRST_SETTINGS);
    setPicked(pickOf(file));
  };
  const drop = useFileDrop(pick);

  const { toleranceText, ...chosen } = settings;
  const tolerance = parseTolerance(toleranceText);
  const request = { suite, ...chosen, ...tolerance };
  const query = useQuery({
    queryKey: ["suite.planImport", picked?.id, request, revision],
    async queryFn({ signal }) {
      if (!picked) return null;
      const { document, isDirty } =
        session.documents.files.get().get(path) ?? {};
      const suiteText = isDirty ? document?.model.getValue() : undefined;
      return session.call(
        "suite.planImport",
        { ...request, file: await picked.upload(), suiteText },
        { signal },
      );
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const plan = (query.error ? undefined : query.data) ?? undefined;
  const isReady =
    plan &&
    tolerance &&
    !query.isFetching &&
    !plan.missing &&
    plan.problemCount === 0 &&
    unsettled(plan.conflicts, settlements) === 0;

  const submit = async (): Promise<void> => {
    if (!picked) return;
    await saveFiles(session, path);
    const { added, replaced } = await session.call("suite.import", {
      ...request,
      file: await picked.upload(),
      settlements,
    });
    await session.documents.catchUp([path]);
    showToast({
      text: `Added ${countOf(added, "case")} to ${path}`,
      detail:
        replaced > 0
          ? `Changed what is expected in ${countOf(replaced, "case")}.`
          : undefined,
    });
    await session.refresh();
  };
  const choose = (
    <Button primary={!picked} onClick={() => picker.current?.click()}>
      {picked ? "Choose again…" : "Choose a file…"}
    </Button>
  );
  return (
    <FormDialog
      title="Import cases"
      description={`Into ${path}`}
      size="wide"
      action="Import"
      canSubmit={isReady === true}
      onSubmit={submit}
    >
      <div className="case-import" {...drop}>
        <input
          ref={picker}
          type="file"
          hidden
          accept=".csv,.tsv,.txt,.json,.jsonc,.jsonl,.ndjson"
          onChange={({ target }) => {
            pick(target.files?.[0]);
            target.value = "";
          }}
        />
        {picked ? (
          <>
            <div className="row">
              <strong className="clip">{picked.file.name}</strong>
              <span className="muted grow">
                {query.isFetching ? "Reading…" : formatBytes(picked.file.size)}
              </span>
              {choose}
            </div>
            <div className="import-panes">
              <ImportSettings
                plan={plan}
                shapes={shapes}
                value={settings}
                onChange={setSettings}
              />
              <div
                className="import-preview stack"
                role="group"
                aria-label="Preview"
                tabIndex={0}
                data-outdated={query.isFetching}
              >
                {query.error && (
                  <FailureNotice failure={failureOf(query.error)} />
                )}
                {plan && (
                  <ImportPreview
                    plan={plan}
                    settlements={settlements}
                    onSettle={setSettlements}
                  />
                )}
              </div>
            </div>
          </>
        ) : (
          <EmptyState
            icon={FileUp}
            title="Drop a file here"
            text={`CSV from a spreadsheet, JSON or JSON Lines, of up to ${MOST_IMPORT_MIB} MiB. You choose the columns next.`}
          >
            {choose}
          </EmptyState>
        )}
      </div>
    </FormDialog>
  );
}
