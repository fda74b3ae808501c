import { ListChecks } from "lucide-react";
import { useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { ImportDialog } from "../suites/import-dialog.tsx";
import { startSharedSuite } from "../suites/start-dialog.tsx";
import { showSuite } from "../suites/suite-files.ts";

export function SuiteOffer({
  domain,
  gene,
}: {
  domain: string;
  gene: string | undefined;
}): ReactElement {
  const session = useSession();
  const [failure, setFailure] = useState<ShownFailure>();
  const start = (): void =>
    void startSharedSuite(session, domain).catch((thrown: unknown) =>
      setFailure(failureOf(thrown)),
    );
  return (
    <EmptyState
      icon={ListChecks}
      title="No shared suite yet"
      text="Each gene is measured on its own cases, or on generated inputs, so the scores do not compare. A shared suite starts from the cases that the genes have."
    >
      {failure && <FailureNotice failure={failure} />}
      <div className="row wrapping">
        <Button primary onClick={start}>
          Start a shared suite
        </Button>
        <Button onClick={() => showDialog(<ImportDialog suite={{ domain }} />)}>
          Import cases…
        </Button>
        {gene && (
          <Button
            onClick={() => perform(() => showSuite(session, { domain }, gene))}
          >
            Write cases
          </Button>
        )}
      </div>
    </EmptyState>
  );
}
