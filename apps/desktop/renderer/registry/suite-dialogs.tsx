/** Pushing a domain's shared suite to the registry, and pulling it. */
import type { OutputOf, Settlements } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { Tick } from "../controls/tick.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { saveFiles } from "../genes/running.ts";
import { useSession, type Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { ConflictList, unsettled } from "../suites/conflict-list.tsx";
import { pathOfSuite } from "../suites/suite-files.ts";
import { catchUp, refreshRegistry, useAddress } from "./use-registry.ts";

export function PushDialog({ domain }: { domain: string }): ReactElement {
  const session = useSession();
  const registry = useAddress();
  const [prune, setPrune] = useState(false);
  const path = pathOfSuite(session, { domain });
  const push = async (): Promise<void> => {
    await saveFiles(session, path);
    const { changed, revision, added, updated, removed } = await runTask(
      `Pushing ${path}`,
      (options) => session.call("suite.push", { domain, prune }, options),
    );
    refreshRegistry();
    showToast(
      changed
        ? {
            text: `Pushed revision ${revision} of ${domain}`,
            detail: `${added} added, ${updated} changed, ${removed} removed`,
          }
        : { text: "The registry has this very suite already" },
    );
  };
  const place =
    registry === "embedded"
      ? "the embedded registry, on this machine"
      : `${registry}, where others can read every case`;
  return (
    <FormDialog
      title={`Push the suite of ${domain}`}
      description={`${path} goes to ${place}. The domain's published genes are then ranked on it.`}
      action="Push"
      onSubmit={push}
    >
      <Tick
        label="Remove the registry's cases that this file lacks"
        value={prune}
        onChange={setPrune}
      />
    </FormDialog>
  );
}

function PullDialog({
  domain,
  plan,
}: {
  domain: string;
  plan: OutputOf<"suite.pull">;
}): ReactElement {
  const session = useSession();
  const [settlements, setSettlements] = useState<Settlements>({});
  const [prune, setPrune] = useState(false);
  const { path, revision, pushedBy, added, updated, dropped, conflicts } = plan;
  const pull = async (): Promise<void> => {
    await session.call("suite.pull", { domain, prune, settlements });
    await catchUp(session);
    showToast({ text: `Pulled revision ${revision} into ${path}` });
  };
  return (
    <FormDialog
      title={`Pull the suite of ${domain}`}
      description={`Revision ${revision}, pushed by ${pushedBy}, adds ${countOf(added, "case")} to ${path} and changes ${updated}. Your own cases stay.`}
      size={conflicts.length > 0 ? "roomy" : "normal"}
      action="Pull"
      canSubmit={unsettled(conflicts, settlements) === 0}
      onSubmit={pull}
    >
      {dropped > 0 && (
        <Tick
          label={`Remove the ${countOf(dropped, "case")} that the registry has removed`}
          value={prune}
          onChange={setPrune}
        />
      )}
      {conflicts.length > 0 && (
        <ConflictList
          conflicts={conflicts}
          rules={[
            { label: "Keep all mine", choose: () => 0 },
            { label: "Take all the registry's", choose: () => 1 },
          ]}
          none="Leave it as it is here"
          value={settlements}
          onChange={setSettlements}
        />
      )}
    </FormDialog>
  );
}

/** Shows what would change, before anything does. */
export async function pullSuite(
  session: Session,
  domain: string,
): Promise<void> {
  await saveFiles(session, pathOfSuite(session, { domain }));
  const plan = await runTask(`Fetching the suite of ${domain}`, (options) =>
    session.call("suite.pull", { domain, dryRun: true }, options),
  );
  showDialog(<PullDialog domain={domain} plan={plan} />);
}
