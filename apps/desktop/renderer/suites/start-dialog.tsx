import type { OutputOf, Settlements } from "@rotifer/engine";
import { countOf, shorten } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { FormDialog } from "../controls/dialog.tsx";
import { saveFiles } from "../genes/running.ts";
import { useSession, type Session } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { showToast } from "../state/toasts.ts";
import { ConflictList, unsettled, type Rule } from "./conflict-list.tsx";
import { pathOfSuite } from "./suite-files.ts";

type Plan = OutputOf<"suite.planStart">;

async function start(
  session: Session,
  domain: string,
  settlements: Settlements,
): Promise<void> {
  const { path, cases, idle } = await session.call("suite.start", {
    domain,
    settlements,
  });
  showToast({
    text: `Started ${path} with ${countOf(cases, "case")}`,
    detail:
      idle > 0
        ? `Left out for expecting nothing: ${countOf(idle, "case")}.`
        : undefined,
  });
  await session.refresh();
}

function rulesFor({ conflicts }: Plan): Rule[] {
  const genes = new Set(
    conflicts.flatMap(({ choices }) => choices.flatMap(({ from }) => from)),
  );
  return [...genes].map((gene) => ({
    label: `Prefer ${shorten(gene, 30)}`,
    choose({ choices }) {
      const [only, other] = [...choices.keys()].filter((index) =>
        choices[index]?.from.includes(gene),
      );
      return other === undefined ? only : undefined;
    },
  }));
}

function StartDialog({
  domain,
  first,
}: {
  domain: string;
  first: Plan;
}): ReactElement {
  const session = useSession();
  const plan = useOperation("suite.planStart", { domain }).lastOutput ?? first;
  const [settlements, setSettlements] = useState<Settlements>({});
  return (
    <FormDialog
      title={`Start the shared suite of ${domain}`}
      description={`The rivals agree on ${countOf(plan.agreed, "input")}. For those below, choose what is right.`}
      size="roomy"
      action="Start the suite"
      canSubmit={unsettled(plan.conflicts, settlements) === 0}
      onSubmit={() => start(session, domain, settlements)}
    >
      <ConflictList
        conflicts={plan.conflicts}
        rules={rulesFor(plan)}
        none="Leave this input out"
        value={settlements}
        onChange={setSettlements}
      />
    </FormDialog>
  );
}

/** Saves the rivals' own suites, and asks only if they are in conflict. */
export async function startSharedSuite(
  session: Session,
  domain: string,
): Promise<void> {
  for (const gene of session.genes.get().genes)
    if (gene.domain === domain)
      await saveFiles(session, pathOfSuite(session, { gene: gene.name }));
  const plan = await session.call("suite.planStart", { domain });
  if (plan.conflicts.length > 0)
    showDialog(<StartDialog domain={domain} first={plan} />);
  else await start(session, domain, {});
}
