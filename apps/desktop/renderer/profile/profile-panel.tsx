import type { ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { runGene } from "../genes/running.ts";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { ProfileView } from "./profile-view.tsx";

/** The profile of the run that is shown beside the editor. */
export function ProfilePanel({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const runId = useStore(session.benches).get(gene)?.run?.runId;
  if (runId) return <ProfileView key={runId} gene={gene} runId={runId} />;
  return (
    <div className="list-empty">
      <p>
        Run the gene to see which of its functions use the fuel.{" "}
        <Button onClick={() => void runGene(session, gene)}>Run it</Button>
      </p>
    </div>
  );
}
